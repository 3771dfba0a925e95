from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from catchup.writing.digest.news import Known, news_in

TUESDAY = datetime(2026, 3, 10, 15, tzinfo=UTC)
TOLD = {
    "en": (
        "Storm closes Skerry bridge",
        "A storm closed the Skerry bridge on Tuesday and left 40 homes without power.",
    ),
    "ja": ("嵐で港大橋が通行止め", "港大橋は10日、嵐のため通行止めとなり、周辺の住宅が停電した。"),
}


def article(title, hours, language):
    return SimpleNamespace(title=title, date=TUESDAY + timedelta(hours=hours), language=language, copy_of=None)


@pytest.mark.parametrize(
    ("language", "hours", "title", "text", "is_news"),
    [
        ("en", 22, "Skerry bridge after the storm", "Engineers reopened the Skerry bridge on Wednesday.", True),
        ("en", 5, "Storm leaves 900 homes without power", "The storm has now cut power to 900 Skerry homes.", True),
        ("en", 5, "Mayor resigns over neglected repairs", "The mayor resigned over the state of the bridge.", True),
        ("en", 22, "Gale shuts island crossing", "A fierce gale shut the island crossing on Tuesday.", False),
        ("en", -5, "Mayor resigns over neglected repairs", "The mayor resigned over the state of the bridge.", False),
        ("ja", 14, "嵐の港大橋", "県は１１日、点検を終えて港大橋の通行を再開したと発表した。", True),
        ("ja", 14, "強風で島への道が閉鎖", "強風の影響で10日、島へ渡る港大橋が閉鎖された。", False),
    ],
)
def test_news_is_told_from_a_retelling(language, hours, title, text, is_news):
    told_title, told_text = TOLD[language]
    known = Known.of([(article(told_title, 0, language), told_text)])
    assert news_in(article(title, hours, language), text, known) == ([text] if is_news else [])
