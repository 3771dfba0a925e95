"""One chat completion, in the dialect that this service and model turn out to speak."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from catchup.models import errors
from catchup.models.endpoint import Endpoint
from catchup.models.errors import Rejected
from catchup.models.tokens import estimate_tokens
from catchup.text.sentences import split_sentences

ROOM_TO_REASON = 2000
MOST_TOKENS = 10_000_000  # a count past this is the service's mistake
_ABOUT_THE_PROMPT = re.compile(r"context|too (long|large)|content.?(filter|policy|management)|safety", re.IGNORECASE)


@dataclass(frozen=True)
class Completion:
    text: str
    tokens: int
    seconds: float


@dataclass(frozen=True)
class Dialect:
    limit_name: str
    takes_temperature: bool = True
    reasons: bool = False

    def parameters(self, max_tokens: int) -> dict[str, Any]:
        limit = {self.limit_name: max_tokens + ROOM_TO_REASON * self.reasons}
        return {**limit, "temperature": 0.2} if self.takes_temperature else limit

    def after_complaint(self, complaint: str) -> "Dialect":
        if "temperature" in complaint:
            return replace(self, takes_temperature=False)
        if "max_completion_tokens" in complaint:
            return replace(self, limit_name="max_completion_tokens")
        return self


class Completions:
    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint
        self._usual = Dialect("max_completion_tokens" if endpoint.is_openai else "max_tokens")
        self._learned: dict[str, Dialect] = {}

    def complete(
        self, model: str, prompt: str, max_tokens: int, still_wanted: Callable[[], bool] = lambda: True
    ) -> Completion:
        started, tokens = time.monotonic(), 0
        while True:
            dialect = self._learned.get(model, self._usual)
            try:
                text, cut_off, spent = self._request(model, prompt, dialect.parameters(max_tokens), still_wanted)
            except Rejected as rejection:
                text, better = "", dialect.after_complaint(rejection.detail)
                if better == dialect and not _ABOUT_THE_PROMPT.search(rejection.detail):
                    raise
            else:
                tokens += spent
                # Reasoning can use up the whole allowance before the answer starts.
                better = replace(dialect, reasons=True) if cut_off and not text else dialect
                text = without_unfinished_sentence(text) if cut_off else text
            if better == dialect:
                return Completion(text, tokens, time.monotonic() - started)
            self._learned[model] = better

    def _request(
        self, model: str, prompt: str, parameters: dict[str, Any], still_wanted: Callable[[], bool]
    ) -> tuple[str, bool, int]:
        # One user message: some local models have no system role.
        response: Any = self.endpoint.call(
            lambda client: client.chat.completions.create(
                model=model, messages=[{"role": "user", "content": prompt}], **parameters
            ),
            still_wanted,
        )
        # OpenRouter and LM Studio report some errors with status 200.
        if not (isinstance(choices := getattr(response, "choices", None), list) and choices):
            raise self.endpoint.failure(errors.FAILED, getattr(response, "error", response))
        content = getattr(getattr(choices[0], "message", None), "content", None)
        content = content if isinstance(content, str) else ""
        tokens = getattr(response.usage, "total_tokens", None)
        tokens = tokens if isinstance(tokens, int) and 0 < tokens < MOST_TOKENS else estimate_tokens(prompt + content)
        return without_reasoning(content), getattr(choices[0], "finish_reason", None) == "length", tokens


def without_reasoning(content: str) -> str:
    """Either tag may be missing: the opening one can be part of the prompt, and the closing one cut off."""
    after_reasoning = re.split(r"</think(?:ing)?>", content)[-1]
    return re.split(r"<think(?:ing)?>", after_reasoning)[0].encode(errors="ignore").decode().strip()


def without_unfinished_sentence(text: str) -> str:
    sentences = split_sentences(text)
    if not sentences or re.search(r"""[.!?。！？]["”’」)\]\d\[ ]*$""", text):
        return text
    return text[: sentences[-1].start].strip()
