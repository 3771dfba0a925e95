"""Requests to an OpenAI-compatible service: credentials, deadlines, waiting, and failures in plain words."""

import asyncio
import os
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

from catchup.models import errors
from catchup.models.errors import Interrupted, ModelUnavailable, Rejected
from catchup.text.urls import host_of, is_local

if TYPE_CHECKING:
    import openai

T = TypeVar("T")
Request = Callable[["openai.AsyncOpenAI"], Awaitable[T]]

RETRY_PAUSES = {errors.RATE_LIMITED: (1, 2, 4, 8, 15, 30), errors.FAILED: (0.5, 2)}
LONGEST_PAUSE = 90
_OUT_OF_CREDIT = re.compile(r"insufficient_quota|credit balance|insufficient credit", re.IGNORECASE)


@dataclass(frozen=True)
class Endpoint:
    base_url: str
    api_key: str | None = field(default=None, repr=False)
    timeout: float = 30

    @property
    def host(self) -> str:
        return host_of(self.base_url)

    @property
    def is_openai(self) -> bool:
        return self.host == "api.openai.com"

    @property
    def is_local(self) -> bool:
        """On this machine or network, where tokens cost nothing."""
        return is_local(self.host) or self.host.endswith(".ts.net")  # Tailscale

    def call(self, request: Request[T], still_wanted: Callable[[], bool] = lambda: True) -> T:
        """Makes one request, which is dropped within a moment of `still_wanted` turning false."""

        async def watch() -> T:
            async with self._client() as client:
                task = asyncio.create_task(self._persist(request, client))
                while not (await asyncio.wait([task], timeout=0.2))[0]:
                    if not still_wanted():
                        task.cancel()
                        await asyncio.wait([task])
                        raise Interrupted
                return task.result()

        return asyncio.run(watch())

    async def _persist(self, request: Request[T], client: "openai.AsyncOpenAI") -> T:
        import openai

        pauses = {message: iter(seconds) for message, seconds in RETRY_PAUSES.items()}
        while True:
            try:
                # The SDK's own time-out is for each read, so an answer that trickles would never meet it.
                async with asyncio.timeout(self.timeout):
                    return await request(client)
            except TimeoutError:
                raise ModelUnavailable(errors.TOO_SLOW, self.host) from None
            except openai.APIStatusError as error:
                failure, asked = self._explain(error), error.response.headers.get("retry-after", "")
                pause = next(pauses.get(failure.message, iter(())), None)
                if pause is None or isinstance(failure, Rejected):
                    raise failure from None
                await asyncio.sleep(min(int(asked), LONGEST_PAUSE) if asked.isdecimal() else pause)
            except openai.APIConnectionError:
                raise ModelUnavailable(errors.UNREACHABLE, self.host) from None
            except (openai.OpenAIError, ValueError) as error:
                raise self.failure(errors.FAILED, error) from None

    def _explain(self, error: "openai.APIStatusError") -> ModelUnavailable:
        said = error.body.get("message", error.body) if isinstance(error.body, dict) else error.body
        if error.status_code == 402 or _OUT_OF_CREDIT.search(str(error.body)):
            return ModelUnavailable(errors.NO_CREDIT, self.host)
        if error.status_code in (401, 403):
            return ModelUnavailable(errors.BAD_KEY, self.host)
        if error.status_code in (400, 413, 422):
            return self.failure(errors.FAILED, said, Rejected)
        return self.failure(
            {404: errors.UNKNOWN_MODEL, 429: errors.RATE_LIMITED}.get(error.status_code, errors.FAILED), said
        )

    def failure(self, message: str, said: object, kind: type[ModelUnavailable] = ModelUnavailable) -> ModelUnavailable:
        """An error that quotes the service, less the key that some services repeat."""
        text = " ".join(str(said or "no details").split())
        return kind(message, f"{self.host}: {(text.replace(self.api_key, '…') if self.api_key else text)[:240]}")

    def _client(self) -> "openai.AsyncOpenAI":
        import openai

        key = self.api_key or (self.is_openai and os.environ.get("OPENAI_API_KEY")) or "none"
        headers: dict[str, Any] = {}
        if not self.is_openai:
            # Left to itself, the SDK sends OpenAI's credentials from the environment to any address.
            ambient = re.findall(r"(?m)^\s*([^:\n]+?)\s*:", os.environ.get("OPENAI_CUSTOM_HEADERS", ""))
            headers = dict.fromkeys([*ambient, "OpenAI-Organization", "OpenAI-Project"], openai.omit)
            headers["Authorization"] = f"Bearer {key}"
        timeout = openai.Timeout(None, connect=10)
        return openai.AsyncOpenAI(
            base_url=self.base_url, api_key=key, default_headers=headers, max_retries=0, timeout=timeout
        )
