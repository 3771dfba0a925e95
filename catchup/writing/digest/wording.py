"""The few words that a digest adds to its sources' own."""

from dataclasses import dataclass
from datetime import date

from babel.dates import format_date

from catchup.analysis.vocabulary import known_topics
from catchup.records import BUILT_IN
from catchup.store.digests import Digest
from catchup.text.language import base_language
from catchup.text.terms import has_cjk


@dataclass(frozen=True)
class Wording:
    locale: str
    digest_for: str
    stories: tuple[str, str]  # one, and several
    more: tuple[str, str]
    update: str
    other: str
    in_brief: str
    own_sentences: str
    checked: str
    open_in_app: str
    test_title: str
    test_text: str

    def day(self, day: date) -> str:
        return format_date(day, "full", self.locale)

    def title(self, digest: Digest) -> str:
        return self.digest_for.format(self.day(digest.made.date()))

    def count(self, stories: int) -> str:
        return self.stories[stories != 1].format(stories)

    def left_out(self, stories: int) -> str:
        return self.more[stories != 1].format(stories)

    def credit(self, digest: Digest) -> str:
        models = sorted({item.summary_by for item in digest.items} - {BUILT_IN})
        return self.checked.format(", ".join(models)) if models else self.own_sentences

    def heading(self, topic: str | None) -> str:
        """A default topic has a Japanese name too; the user's own stays as it is."""
        if self is JAPANESE and topic in known_topics():
            return next(filter(has_cjk, known_topics()[topic].names), topic)
        return topic[0].upper() + topic[1:] if topic else ""


ENGLISH = Wording(
    locale="en_GB",
    digest_for="Digest for {}",
    stories=("{} story", "{} stories"),
    more=("{} more story is in CatchUp.", "{:,} more stories are in CatchUp."),
    update="Update",
    other="Other news",
    in_brief="In brief",
    own_sentences="The summaries are the articles’ own sentences.",
    checked="The summaries by {} were checked against their articles. Any others are the articles’ own sentences.",
    open_in_app="Open in CatchUp",
    test_title="A test from CatchUp",
    test_text="This address works. Your digests will arrive here.",
)
JAPANESE = Wording(
    locale="ja",
    digest_for="{}のダイジェスト",
    stories=("{}件のニュース", "{}件のニュース"),
    more=("ほかに{}件のニュースがCatchUpにあります。", "ほかに{:,}件のニュースがCatchUpにあります。"),
    update="続報",
    other="その他",
    in_brief="短信",
    own_sentences="要約は記事中の文をそのまま抜き出したものです。",
    checked="{}による要約は記事と照合済みです。それ以外は記事中の文をそのまま抜き出したものです。",
    open_in_app="CatchUpで開く",
    test_title="CatchUpからのテスト",
    test_text="この宛先は使えます。ダイジェストはここに届きます。",
)


def wording_for(language: str) -> Wording:
    return JAPANESE if base_language(language) == "ja" else ENGLISH
