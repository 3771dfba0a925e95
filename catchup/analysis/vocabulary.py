"""What CatchUp knows about the default topics."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path


@dataclass(frozen=True, slots=True)
class KnownTopic:
    names: tuple[str, ...]
    about: tuple[str, ...]
    subjects: tuple[str, ...]
    cues: tuple[str, ...]


@cache
def known_topics() -> dict[str, KnownTopic]:
    written = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {
        name: KnownTopic((name, *_listed(t["also"])), tuple(t["about"]), _listed(t["subjects"]), _listed(t["cues"]))
        for name, t in written.items()
    }


def _listed(text: str) -> tuple[str, ...]:
    return tuple(item.strip() for item in text.split(","))
