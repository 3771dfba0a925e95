"""Sentences that only join others, and so need no source."""

from catchup.text.terms import terms, words

_LONGEST = 12
# A closed list, so that no sentence made from it can say anything about the world.
_LINKING = frozenset(
    terms(
        """account begin background brief catch come context detail far first follow full go happen key know known
        last latest lead let look main matter mean meanwhile next one overview part picture point question quick recap
        rest second short side sources stand start story summary takeaway thing third timeline turn unfold us way went
        bottom line conclusion introduction big closer"""
    )
)
_JAPANESE = ("まとめ", "はじめに", "おわりに", "背景", "概要", "経緯", "要点", "詳しく見ていこう", "順に見ていこう")


def states_no_fact(sentence: str) -> bool:
    """Whether this is a short linking sentence or heading, such as "Here is what happened next"."""
    if sentence.strip(" 。") in _JAPANESE:
        return True
    said = words(sentence)
    about_someone = {"he", "she", "they", "him", "her", "them", "his", "their", "no", "not"}.intersection(said)
    return len(said) <= _LONGEST and not about_someone and _LINKING.issuperset(terms(sentence))
