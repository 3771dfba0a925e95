"""What feeds.yaml may hold."""

from datetime import time
from typing import Annotated, Any, ClassVar, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, field_validator, model_validator
from pydantic_core import PydanticCustomError

from catchup.settings.values import (
    Address,
    Count,
    FullText,
    Language,
    LocalModel,
    TimeOfDay,
    Timezone,
    Weekday,
    as_list,
    lower_case,
    suggestion,
)

ACTIONS = ("mute", "star", "read")


class Section(BaseModel):
    model_config = ConfigDict(
        frozen=True, defer_build=True, coerce_numbers_to_str=True, str_strip_whitespace=True, hide_input_in_errors=True
    )
    shorthand: ClassVar[str | None] = None  # the key that a bare value stands for

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, given: Any) -> Any:
        """A key with no value counts as absent."""
        given = cls._spelled_out(given)
        if not isinstance(given, dict):
            return given
        keys = list(cls.model_fields)
        for key in given:
            if key not in keys:
                hint = suggestion(key, keys) or f"; the keys here are {', '.join(keys)}"
                raise PydanticCustomError("unknown_key", "there is no such key{hint}", {"key": key, "hint": hint})
        return {key: value for key, value in given.items() if value is not None and str(value).strip()}

    @classmethod
    def _spelled_out(cls, given: Any) -> Any:
        return {cls.shorthand: given} if cls.shorthand and isinstance(given, str) else given


class Subscription(Section):
    shorthand = "url"
    url: Address = Field(repr=False)
    title: str | None = None
    folder: str | None = None
    full_text: FullText | None = None


class Rule(Section):
    """Applies to an article that meets every condition given."""

    action: Annotated[Literal["mute", "star", "read"], BeforeValidator(lower_case)]
    word: str | None = None
    tag: str | None = None
    author: str | None = None
    feed: str | None = None

    @classmethod
    def _spelled_out(cls, given: Any) -> Any:
        """`mute: crypto` and `star: {author: Ada}` name the action by their key."""
        action = next((key for key in ACTIONS if isinstance(given, dict) and key in given), None)
        if not action or "action" in given:
            return given
        conditions = given[action] if isinstance(given[action], dict) else {"word": given[action]}
        return {**conditions, **{key: value for key, value in given.items() if key != action}, "action": action}

    @model_validator(mode="after")
    def _has_a_condition(self) -> Self:
        if not (self.word or self.tag or self.author or self.feed):
            raise ValueError("a rule needs a word, tag, author or feed")
        return self


class LLM(Section):
    shorthand = "model"
    model: str
    base_url: Address = "https://api.openai.com/v1"
    api_key: str | None = Field(default=None, repr=False)
    models: dict[str, str] = {}  # another model for one step
    daily_tokens: Count | None = Field(default=None, ge=0)  # None: the default for where the endpoint is; 0: no limit
    concurrency: int | None = Field(default=None, ge=1, le=64)  # None: the default for where the endpoint is
    timeout: float = Field(default=300, gt=0, le=86_400)  # seconds for one whole call


class Embeddings(Section):
    """A hub name or a folder; with `base_url`, a model at an /embeddings endpoint. `none` turns them off."""

    shorthand = "model"
    model: LocalModel = "Xenova/all-MiniLM-L6-v2"
    base_url: Address | None = None
    api_key: str | None = Field(default=None, repr=False)


class Digest(Section):
    shorthand = "at"
    at: TimeOfDay = time(7)
    stories: int = Field(default=12, ge=1, le=50)
    deliver: Annotated[tuple[str, ...], BeforeValidator(as_list)] = Field(default=(), repr=False)  # Apprise addresses


class Publish(Section):
    shorthand = "folder"
    folder: str
    format: Annotated[Literal["hugo", "jekyll"], BeforeValidator(lower_case)] = "hugo"


class Schedule(Section):
    workflow: str
    request: str = ""
    day: Weekday | None = None  # None: every day
    at: TimeOfDay = time(8)


class McpServer(Section):
    """Started by `command`, or reached at `url`."""

    command: str | None = None
    args: Annotated[tuple[str, ...], BeforeValidator(as_list)] = Field(default=(), repr=False)
    env: dict[str, str] = Field({}, repr=False)
    url: Address | None = Field(default=None, repr=False)
    headers: dict[str, str] = Field({}, repr=False)
    read_only: Annotated[tuple[str, ...], BeforeValidator(as_list)] = ()  # tools that may run without asking
    timeout: float = Field(60, gt=0, le=3600)  # seconds

    @model_validator(mode="after")
    def _has_one_way_in(self) -> Self:
        if bool(self.command) == bool(self.url):
            raise ValueError("an MCP server needs either a command or a url")
        return self


class Settings(Section):
    language: Language = "en"
    timezone: Timezone | None = None
    full_text: FullText = "auto"
    refresh_minutes: Count = Field(default=30, ge=1, le=525_600)  # the shortest time between two polls of a feed
    keep_days: Count | None = Field(default=None, ge=1, le=36_500)
    base_url: Address | None = None
    persona: str = ""
    topics: dict[str, str] = {}  # name to description, which may be empty; none: the default list
    llm: LLM | None = None
    embeddings: Embeddings = Embeddings()
    entailment: LocalModel = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"  # a hub name, a folder or `none`
    digest: Digest = Digest()
    publish: Publish | None = None
    schedules: Annotated[tuple[Schedule, ...], BeforeValidator(as_list)] = ()
    rules: Annotated[tuple[Rule, ...], BeforeValidator(as_list)] = ()
    mcp: dict[str, McpServer] = {}
    feeds: tuple[Subscription, ...] = ()

    @field_validator("topics", mode="before")
    @classmethod
    def _topics_by_name(cls, given: Any) -> Any:
        topics: dict[str, Any] = {}
        for topic in filter(str.strip, given.split(",")) if isinstance(given, str) else as_list(given):
            topics |= topic if isinstance(topic, dict) else {str(topic): ""}
        return {name: description or "" for name, description in topics.items()}

    @property
    def zone(self) -> ZoneInfo:
        import tzlocal

        return ZoneInfo(self.timezone) if self.timezone else tzlocal.get_localzone()
