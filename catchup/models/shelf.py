"""The models that the settings name, each loaded once and replaced when the settings change."""

import logging
import threading
from collections.abc import Callable, Hashable
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from catchup.clock import Clock
from catchup.errors import CatchUpError
from catchup.home import Home
from catchup.models.endpoint import Endpoint
from catchup.models.hub import LocalModel
from catchup.records import Notice, Progress, no_progress
from catchup.settings.schema import LLM, Settings
from catchup.store import Store

if TYPE_CHECKING:
    from catchup.models.chat import Chat
    from catchup.models.embedding import Embedder
    from catchup.models.entailment import Entailment

T = TypeVar("T")

OFF = "none"
IDLE = timedelta(minutes=1)
DOWNLOADING = {
    "embeddings": "The embedding model is downloading. Until it is here, search and grouping use words alone.",
    "entailment": "The entailment model is downloading. Until it is here, the fact check uses words alone.",
}
MISSING = {
    "embeddings": "The embedding model is not available, so search and grouping use words alone.",
    "entailment": "The entailment model is not available, so the fact check uses words alone.",
}

log = logging.getLogger(__name__)


class Shelf:
    def __init__(
        self, home: Home, settings: Callable[[], Settings], store: Store, clock: Clock, stopping: threading.Event
    ) -> None:
        self._home, self._settings, self._store, self._clock, self._stopping = home, settings, store, clock, stopping
        self._held: dict[str, tuple[Hashable, Any]] = {}
        self._loading = {role: threading.Lock() for role in ("chat", *MISSING)}
        self._last_check = clock()

    def chat(self) -> "Chat | None":
        llm = self._settings().llm
        return self._hold("chat", llm.model_dump_json(), lambda: self._new_chat(llm)) if llm else None

    def embedder(self) -> "Embedder | None":
        """None when embeddings are off, or the model is not here yet."""
        from catchup.models.embedding import LocalEmbedder, RemoteEmbedder

        chosen = self._settings().embeddings
        if chosen.base_url:
            endpoint = Endpoint(chosen.base_url, chosen.api_key)
            remote = partial(RemoteEmbedder, chosen.model, endpoint, self._store.notices, self._still_wanted)
            return self._hold("embeddings", chosen, remote)
        return self._load("embeddings", chosen.model, partial(LocalEmbedder, chosen.model))

    def entailment(self) -> "Entailment | None":
        from catchup.models.entailment import Entailment

        self._last_check = self._clock()
        return self._load("entailment", self._settings().entailment, Entailment)

    def rest(self) -> None:
        """Lets go of an idle entailment model, which takes more memory than all else and loads again in a second."""
        if abs(self._clock() - self._last_check) >= IDLE:
            with self._loading["entailment"]:
                self._held.pop("entailment", None)

    def download(self, progress: Progress = no_progress, *, entailment: bool = False) -> None:
        """Fetches the local models that are needed and not here. A failure leaves a notice, and work goes on.

        Only a language model's words, or the user's own, need the entailment model.
        """
        settings = self._settings()
        wanted = {
            "embeddings": OFF if settings.embeddings.base_url else settings.embeddings.model,
            "entailment": settings.entailment if entailment or settings.llm else OFF,
        }
        for role, name in wanted.items():
            key = f"download-{role}"
            try:
                if name != OFF and not (model := self._local(role, name)).folder():
                    model.download(partial(self._report, key, role, name, progress))
            except CatchUpError as error:
                if self._store.notices.post(Notice(key, MISSING[role], str(error))):
                    log.warning("%s %s.", MISSING[role], error)
            else:
                self._store.notices.clear(key)

    def drop_old_notices(self) -> None:
        """A model that has left the settings will never succeed, and so clear its own."""
        settings = self._settings()
        in_use = {"embeddings": settings.embeddings.model != OFF, "entailment": settings.entailment != OFF}
        for key, used in (in_use | dict.fromkeys(("model", "budget"), settings.llm is not None)).items():
            if not used:
                self._store.notices.clear(key)

    def _still_wanted(self) -> bool:
        return not self._stopping.is_set()

    def _report(self, key: str, role: str, name: str, progress: Progress, done: int, total: int) -> None:
        progress(f"Downloading {name}", done, total)
        self._store.notices.post(Notice(key, DOWNLOADING[role], f"{done / 1e6:.0f} / {total / 1e6:.0f} MB"))

    def _local(self, role: str, name: str) -> LocalModel:
        if role == "embeddings":
            from catchup.models.embedding import LAYOUTS

            return LocalModel(name, LAYOUTS, self._home.path)
        from catchup.models.entailment import FILES

        return LocalModel(name, [FILES], self._home.path)

    def _load(self, role: str, name: str, load: Callable[[Path], T]) -> T | None:
        def attempt() -> T | None:
            folder = self._local(role, name).folder()
            if folder is None:
                raise _NotHereYet
            try:
                model = load(folder)
            except Exception as error:  # onnxruntime and tokenizers have no common error class
                cause = f"{name} could not be loaded: {error}"[:300]
                log.warning("%s %s", MISSING[role], cause)
                self._store.notices.post(Notice(role, MISSING[role], cause))
                return None
            self._store.notices.clear(role)
            return model

        try:
            return None if name == OFF else self._hold(role, name, attempt)
        except _NotHereYet:
            return None

    def _hold(self, role: str, choice: Hashable, make: Callable[[], T]) -> T:
        with self._loading[role]:
            if role not in self._held or self._held[role][0] != choice:
                self._held[role] = choice, make()
            held: T = self._held[role][1]
            return held

    def _new_chat(self, llm: LLM) -> "Chat":
        from catchup.models.chat import Chat, concurrency_of, endpoint_of
        from catchup.models.completions import Completions
        from catchup.models.prompts import Prompts
        from catchup.models.turns import Turns

        return Chat(
            llm,
            Completions(endpoint_of(llm)),
            Prompts(self._home.templates("prompts")),
            Turns(concurrency_of(llm), self._home.locks / "user-waiting"),
            self._store,
            lambda: self._clock().astimezone(self._settings().zone),
            self._stopping.is_set,
        )


class _NotHereYet(Exception):
    """Unlike a model that fails to load, one that is missing is looked for again next time."""
