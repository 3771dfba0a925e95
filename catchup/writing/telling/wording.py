"""The few words that the built-in engine adds to its sources' own."""

from dataclasses import dataclass, replace
from datetime import date

from babel import Locale, localedata
from babel.dates import format_skeleton

from catchup.text.language import base_language


@dataclass(frozen=True)
class Wording:
    locale: str
    space: str
    marks: tuple[str, str]  # around a quotation
    inner_marks: tuple[str, str]
    attributions: tuple[str, ...]  # taken in turn
    same_day: tuple[str, ...]
    same_outlet: tuple[str, ...]  # and the same day
    same_article: tuple[str, ...]
    figures_differ: str
    both: str
    said: str
    testified: str
    headline: str  # a source's own, with its outlet
    dated: str
    event: str
    details: str
    voice: str
    other_voices: str
    background: str
    next: str
    so_far: str
    round_up: str
    sources: str

    def day(self, day: date, today: date) -> str:
        return format_skeleton("MMMMd" if (today - day).days < 300 else "yMMMMd", day, locale=Locale.parse(self.locale))


ENGLISH = Wording(
    locale="en_GB",
    space=" ",
    marks=("“", "”"),
    inner_marks=("‘", "’"),
    attributions=(
        "On {day}, {outlet} reported: {quote}",
        "{outlet} wrote on {day}: {quote}",
        "According to {outlet} on {day}: {quote}",
    ),
    same_day=("{outlet} wrote the same day: {quote}", "Also that day, {outlet} reported: {quote}"),
    same_outlet=("In another report that day, {outlet} wrote: {quote}",),
    same_article=("It added: {quote}", "It also said: {quote}"),
    figures_differ="The reports give different figures.",
    both="{} and {}",
    said="What {} said",
    testified="Testimony from {}",
    headline="{} ({})",
    dated="{}: {}",
    event="What happened",
    details="The latest in detail",
    voice="What was said",
    other_voices="What others said",
    background="Background",
    next="What comes next",
    so_far="{}: the story so far",
    round_up="Round-up: {} to {}",
    sources="Sources",
)
JAPANESE = Wording(
    locale="ja",
    space="",
    marks=("「", "」"),
    inner_marks=("『", "』"),
    attributions=("{outlet}は{day}、{quote}と報じた。", "{day}の{outlet}は{quote}と伝えている。"),
    same_day=("同日の{outlet}は{quote}と報じている。",),
    same_outlet=("同日の別の記事は{quote}と伝えている。",),
    same_article=("同じ記事は{quote}とも伝えた。", "さらに{quote}としている。"),
    figures_differ="数字は報道によって異なる。",
    both="{}と{}",
    said="{}の発言",
    testified="{}の証言",
    headline="{}（{}）",
    dated="{}：{}",
    event="何があったのか",
    details="最新の動き",
    voice="関係者の声",
    other_voices="そのほかの声",
    background="背景",
    next="今後の動き",
    so_far="{}：これまでの動き",
    round_up="ニュースまとめ：{}〜{}",
    sources="出典",
)


def wording_for(language: str) -> Wording:
    code = base_language(language)
    if code == "ja":
        return JAPANESE
    if code == "en" or not localedata.exists(code):
        return ENGLISH
    # An attribution without a verb reads right in any language.
    bare = ("{outlet}, {day}: {quote}",)
    return replace(
        ENGLISH,
        locale=code,
        attributions=bare,
        same_day=bare,
        same_outlet=bare,
        same_article=("{quote}",),
        both="{}, {}",
        said="{}",
        testified="{}",
        so_far="{}",
    )
