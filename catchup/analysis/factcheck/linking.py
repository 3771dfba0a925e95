"""Sentences that only join others, and so need no source."""

import re

from catchup.text.terms import words

# Whole phrases from a closed list, so that none can say anything about the world.
_PART = (
    r"(?:the |a |some )?(?:quick |short |brief |little )?(?:aftermath|background|basics|big picture|bottom line"
    r"|conclusion|context|details|fallout|(?:key|main) points|introduction|latest|outlook|overview|reactions?|recap"
    r"|(?:full )?story|summary|(?:key )?takeaways?|timeline)"
)
_QUESTION = (
    r"what (?:has )?happen(?:ed|s)(?: next| now)?|what (?:comes|is|s) next|what (?:we|you need to|to) know"
    r"|what to watch|what (?:it|this) means|why (?:it|this) matters|how we got here"
    r"|how (?:it|events) (?:unfolded|began|started|happened)|where things stand|what the (?:sources|reports) say"
)
_LINKING = re.compile(
    r"(?:(?:and|but|so|first|next|now|finally|meanwhile) )*(?:"
    rf"(?:here (?:is|s|are) |let (?:s|us) (?:look at|turn to|start with|begin with) )?"
    rf"(?:{_PART}|{_QUESTION})(?: so far)?"
    r"|let (?:s|us) (?:take a (?:closer )?look|begin|catch up)|in (?:short|brief|summary|conclusion)|to sum up"
    r"|there (?:is|s|was) more(?: to the story)?|that (?:is|was) not all|the story does not end there"
    r"|まとめ|はじめに|おわりに|背景|概要|経緯|要点|(?:詳しく|順に)見てい(?:こう|きましょう))"
)


def states_no_fact(sentence: str) -> bool:
    """Whether this is a short linking sentence or heading, such as "Here is what happened next"."""
    return any(_LINKING.fullmatch(form) for form in (" ".join(words(sentence)), sentence.strip(" 。")))
