from datetime import time
from pathlib import Path

import pytest

from catchup.errors import BadInput
from catchup.settings.reading import read_settings
from catchup.settings.schema import Section, Settings

ROOT = Path(__file__).parents[2]
FEEDS = "feeds:\n  - https://a.test/feed\n  - https://b.test/feed\n"


def read(text, **variables):
    return read_settings(text.encode() if isinstance(text, str) else text, variables).settings


@pytest.mark.parametrize(
    "typed",
    [
        "- https://a.test/feed\n-\n- https://b.test/feed",
        "https://a.test/feed\nhttps://b.test/feed\n",
        "https://a.test/feed\n# the other\nhttps://b.test/feed  # daily\n",
        "\ufeff" + FEEDS.replace("\n", "\r\n"),
        FEEDS.encode("utf-16"),
        f"```yaml\n{FEEDS}```\n",
        FEEDS.replace("  ", "\t"),
        FEEDS.replace(" ", "\u00a0"),
        "---\nllm:\ndigest:\n  at:\ntopics: ~\nfeeds:\n- feed://a.test/feed\n- {url: b.test/feed, title: }\n",
    ],
)
def test_files_as_people_type_them(typed):
    assert read(typed) == read(FEEDS)


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("digest: {at: 7:30}", {"digest": {"at": time(7, 30)}}),
        ("digest: 7", {}),
        ("digest: {at: 6.15 pm}", {"digest": {"at": time(18, 15)}}),
        ("digest: {deliver: 'json://a.test'}", {"digest": {"deliver": ["json://a.test"]}}),
        ("topics: [sport, tides: The sea]", {"topics": {"sport": "", "tides": "The sea"}}),
        ("topics: sport, tides", {"topics": {"sport": "", "tides": ""}}),
        ("topics:\n  sport:\n", {"topics": {"sport": ""}}),
        ("embeddings: off", {"embeddings": {"model": "none"}}),
        ("full_text: No", {"full_text": "never"}),
        ("language: no", {"language": "no"}),
        ("language: pt_br", {"language": "pt-BR"}),
        ("language: Japanese", {"language": "ja"}),
        ("timezone: new york", {"timezone": "America/New_York"}),
        ("llm: {model: 4.10, daily_tokens: '500,000'}", {"llm": {"model": "4.10", "daily_tokens": 500_000}}),
        ("rules: [mute: 007]", {"rules": [{"action": "mute", "word": "007"}]}),
        ("schedules: {workflow: blog, day: Fri}", {"schedules": [{"workflow": "blog", "day": "friday"}]}),
    ],
)
def test_lenient_forms(typed, plain):
    shown = read(typed).model_dump()
    assert shown == Settings.model_validate(plain).model_dump()
    for key, value in plain.items():
        assert not isinstance(value, str) or shown[key] == value


def test_variables_work_in_any_value_and_are_only_ever_text():
    settings = read("keep_days: ${DAYS}\npersona: ${WHO} costs $5 or $${PRICE}", DAYS="9", WHO="a: ${DAYS}")
    assert (settings.keep_days, settings.persona) == (9, "a: ${DAYS} costs $5 or ${PRICE}")


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("language: en\nfeed:\n  - a.test", "line 2: feed: there is no such key; did you mean “feeds”?"),
        (
            "feeds:\n  - a.test\n  - url: b.test\n    foldr: x",
            "line 4: feeds.foldr: there is no such key; did you mean “folder”?",
        ),
        ("- a.test\n-\n- tides", "line 3: feeds.url: “tides” is not a web address."),
        ("\nllm:\n  api_key: s3cret", "line 2: llm.model: is missing."),
        ("llm:\n  model: m\n  api_key: ${MY_KEY}", "line 3: MY_KEY is not set"),
        ("llm:\n  model: m\n  api_key: 's3cret\n\nfeeds:", "line 3: this is not valid YAML"),
        ("llm:\n  model: m\n  api_key: [s3cret]", "line 3: llm.api_key: should be one piece of text."),
        ("digest:\n  at: 25:00", "line 2: digest.at: “25:00” is not a time of day"),
        ("timezone: Europe/Berln", "such as Europe/Berlin."),
        ("timezone: ../x", "is not a time zone"),
        ("language: elvish", "line 1: language: “elvish” is not a language code"),
        ("full_text: often", "should be 'auto', 'always' or 'never'."),
        ("keep_days: 0", "should be greater than or equal to 1."),
        ("rules:\n  - mute:", "line 2: rules: a rule needs a word, tag, author or feed."),
        ("feeds: [a.test]\n\nfeeds: [b.test]", "line 3: “feeds” is already given on line 1."),
        ("feeds:\n  Coast: [a.test]", "line 1: feeds: should be a list"),
        ("language:en\nfeeds:", "space after"),
        (b"\npersona: caf\xe9\n", "line 2: this is not UTF-8"),
        pytest.param("persona: &a [*a]", "limit", id="circular"),
        pytest.param("persona: " + "[" * 5000, "line 1", id="deep"),
        pytest.param("#" * 2_000_001, "limit of 2 MB", id="large"),
    ],
)
def test_a_mistake_gives_the_line_and_the_cause(typed, message):
    with pytest.raises(BadInput) as raised:
        read(typed)
    assert message in str(raised.value)
    assert "s3cret" not in str(raised.value)


def test_the_starter_file_is_valid():
    assert read((ROOT / "feeds.yaml").read_bytes()).feeds


def test_every_key_is_documented():
    reference = (ROOT / "docs/settings.md").read_text("utf-8")
    keys = {key for section in Section.__subclasses__() for key in section.model_fields}
    assert {key for key in keys if f"{key}`" not in reference and f"`{key}." not in reference} == set()
