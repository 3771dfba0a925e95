"""What feeds.yaml may hold."""

from datetime import time
from typing import Literal
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ConfigDict, Field

FullText = Literal["auto", "always", "never"]
Weekday = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, coerce_numbers_to_str=True)


class Subscription(Section):
    url: str
    title: str | None = None
    folder: str | None = None
    full_text: FullText | None = None


class Rule(Section):
    """Applies to an article that meets every condition given."""

    action: Literal["mute", "star", "read"]
    word: str | None = None
    tag: str | None = None
    author: str | None = None
    feed: str | None = None


class LLM(Section):
    model: str
    base_url: str = "https://api.openai.com/v1"
    api_key: str | None = Field(None, repr=False)
    models: dict[str, str] = {}  # another model for one step
    daily_tokens: int | None = Field(None, ge=0)  # None: the default for where the endpoint is; 0: no limit
    concurrency: int | None = Field(None, ge=1, le=64)  # None: the default for where the endpoint is
    timeout: float = Field(300, gt=0)  # seconds for one whole call


class Embeddings(Section):
    """A hub name or a folder; with `base_url`, a model at an /embeddings endpoint. `none` turns them off."""

    model: str = "Xenova/all-MiniLM-L6-v2"
    base_url: str | None = None
    api_key: str | None = Field(None, repr=False)


class Digest(Section):
    at: time = time(7)
    stories: int = Field(12, ge=1, le=50)
    deliver: tuple[str, ...] = Field((), repr=False)  # Apprise addresses


class Publish(Section):
    folder: str
    format: Literal["hugo", "jekyll"] = "hugo"


class Schedule(Section):
    workflow: str
    request: str = ""
    day: Weekday | None = None  # None: every day
    at: time = time(8)


class Settings(Section):
    language: str = "en"
    timezone: str | None = None
    full_text: FullText = "auto"
    refresh_minutes: int = Field(30, ge=1)  # the shortest time between two polls of a feed
    keep_days: int | None = Field(None, ge=1)
    base_url: str | None = None
    persona: str = ""
    topics: dict[str, str] = {}  # name to description, which may be empty; none: the default list
    llm: LLM | None = None
    embeddings: Embeddings = Embeddings()
    entailment: str = "cross-encoder/nli-deberta-v3-xsmall"  # a hub name, a folder or `none`
    digest: Digest = Digest()
    publish: Publish | None = None
    schedules: tuple[Schedule, ...] = ()
    rules: tuple[Rule, ...] = ()
    feeds: tuple[Subscription, ...] = ()

    @property
    def zone(self) -> ZoneInfo:
        import tzlocal

        return ZoneInfo(self.timezone) if self.timezone else tzlocal.get_localzone()
