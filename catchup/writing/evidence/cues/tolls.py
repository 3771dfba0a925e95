"""Counts of people who came to harm, which outlets word in many ways and most often disagree on."""

from catchup.writing.evidence.cues.patterns import cue, words

DEATH = cue(words("killed, killing, kills, dead, died, deaths?, fatalities"), "死亡|死者|死去|亡くな")
_BEFALL = {
    "dead": DEATH.pattern,
    "hurt": "injur(?:ed|ing|es|ies)|wound(?:ed|ing|s)|hurt|負傷|けが|重軽傷",
    "missing": "missing|unaccounted for|行方不明",
    "held": "arrest(?:ed|ing|s)|detained|逮捕|拘束",
    "moved": "evacuated|displaced|避難",
}
_HARM = "|".join(f"(?P<{name}>{said})" for name, said in _BEFALL.items())
_HEDGE = "(?: (?:at least|more than|about|around|nearly|almost|approximately|some|over|up to|an estimated))*"
_WHO = r"(?: (?!(?:and|to|for|of|in)\b)[a-z]+){0,2}?"
_WERE = r"(?: (?:were|are|have|had|been|remain|still|reported|confirmed|shot|\w+ly))*"
_BEFORE = cue(rf"(?:{_HARM})(?: toll(?: \w+){{0,7}} (?:to|at|is|reached)|者?[はがも](?:少なくとも|約)?)?{_HEDGE} ?$")
_AFTER = cue(rf"(?:{_WHO}{_WERE} |[人名](?:以上)?[がの])(?:{_HARM})")


def toll(before: str, after: str) -> str | None:
    """What befell those whom a figure counts, from the words before and after it."""
    found = _AFTER.match(after) or _BEFORE.search(before)
    return found and found.lastgroup
