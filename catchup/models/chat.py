"""Asking the configured model: each call is rendered from a prompt, cached, budgeted and logged."""

import hashlib
import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime

from catchup.models import errors
from catchup.models.completions import Completions
from catchup.models.endpoint import Endpoint
from catchup.models.errors import Interrupted, ModelUnavailable
from catchup.models.prompts import Prompts
from catchup.models.tokens import estimate_tokens
from catchup.models.turns import Turns
from catchup.settings.schema import LLM
from catchup.store import Store
from catchup.store.calls import Call

HOSTED_DAILY_TOKENS = 500_000
BACKGROUND_SHARE = 0.8  # the rest of a day's budget is kept for digests, posts and questions

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class RunScope:
    """The workflow run that calls are made for."""

    id: int
    attempt: int  # running a step again should give fresh words, where resuming must not pay twice
    token_limit: int
    still_wanted: Callable[[], bool]


@dataclass(frozen=True)
class Chat:
    llm: LLM
    completions: Completions
    prompts: Prompts
    turns: Turns
    store: Store
    local_time: Callable[[], datetime]
    stopping: Callable[[], bool]
    in_background: bool = False
    run: RunScope | None = None

    def background(self) -> "Chat":
        return replace(self, in_background=True)

    def within(self, run: RunScope) -> "Chat":
        return replace(self, run=run)

    @property
    def concurrency(self) -> int:
        return concurrency_of(self.llm)

    def model_for(self, step: str) -> str:
        return self.llm.models.get(step, self.llm.model)

    def ask(self, step: str, values: Mapping[str, object], *, max_tokens: int) -> str:
        """The answer to templates/prompts/STEP.md, which may be empty."""
        prompt, model = self.prompts.render(step, values), self.model_for(step)
        attempt = self.run.attempt if self.run else 0
        key = hashlib.sha256(repr((model, prompt, attempt)).encode()).digest()
        if (answer := self.store.calls.answer(key)) is not None:
            return answer
        with self.turns.take(background=self.in_background, still_wanted=self._still_wanted) as heartbeat:
            self._afford(estimate_tokens(prompt) + max_tokens)
            try:
                completion = self.completions.complete(model, prompt, max_tokens, heartbeat)
            except Interrupted:
                raise
            except ModelUnavailable as failure:
                raise self._announce("model", failure) from None
            run_id, now = self.run.id if self.run else None, self.local_time()
            self.store.calls.record(
                Call(key, step, model, run_id, attempt, now, completion.tokens, completion.seconds, completion.text)
            )
        self.store.notices.clear("model")
        return completion.text

    def _still_wanted(self) -> bool:
        return not self.stopping() and (self.run is None or self.run.still_wanted())

    def _afford(self, tokens: int) -> None:
        if self.run and self.store.calls.usage(self.run.id, self.run.attempt).tokens + tokens > self.run.token_limit:
            raise ModelUnavailable(f"This run reached its limit of {self.run.token_limit:,} tokens.")
        budget = daily_budget(self.llm)
        needed = self.store.calls.tokens_on(self.local_time().date()) + tokens
        if not budget or needed <= budget * BACKGROUND_SHARE:
            self.store.notices.clear("budget")
        elif self.in_background or needed > budget:
            raise self._announce("budget", ModelUnavailable(errors.BUDGET_SPENT, f"llm.daily_tokens: {budget}"))

    def _announce(self, key: str, failure: ModelUnavailable) -> ModelUnavailable:
        if self.store.notices.post(failure.notice(key)):
            log.warning("%s", failure)
        return failure


def endpoint_of(llm: LLM) -> Endpoint:
    return Endpoint(llm.base_url, llm.api_key, llm.timeout)


def concurrency_of(llm: LLM) -> int:
    return llm.concurrency or (1 if endpoint_of(llm).is_local else 4)


def daily_budget(llm: LLM) -> int:
    """0 means no limit."""
    if llm.daily_tokens is None:
        return 0 if endpoint_of(llm).is_local else HOSTED_DAILY_TOKENS
    return llm.daily_tokens
