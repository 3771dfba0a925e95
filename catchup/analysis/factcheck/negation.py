"""Claims that turn the source round, or state as fact what it only alleges. Each check gives the reason, or None."""

from collections.abc import Iterator

from catchup.analysis.factcheck.passages import Case
from catchup.analysis.factcheck.vocabulary import CAUTIOUS, HEDGES, NEGATIVES, OPPOSITES, REPORTING
from catchup.analysis.factcheck.wording import Token, Wording, letters, read

REACH = 4  # how many words to each side make a word's setting


def flipped_negation(case: Case) -> str | None:
    """A word of the claim must be denied or not, as it is where the source has it in the most similar setting."""
    denied = _denied(case.claim)
    closest = case.closest[0].wording
    settled = closest.terms - {closest.content[place].term for place in _denied(closest)}
    for index, token in enumerate(case.claim.content):
        # "Found guilty" stands on the closest sentence, whatever another says of pleading not guilty.
        places = [] if token.term in settled and index not in denied else _best_places(case, index)
        if places and all((place in _denied(source)) != (index in denied) for source, place in places):
            ours, theirs = (case.claim, index), places[0]
            affirming, denying = (theirs, ours) if index in denied else (ours, theirs)
            if not _denies_otherwise(*affirming, denying[0]):
                verb = "does not deny" if index in denied else "denies"
                return f"The source {verb} this: compare the words around “{token.text}”."
    return None


def _denied(wording: Wording) -> set[int]:
    """The places, among the meaningful words, that a negation bears on directly."""
    places, seen = set(), 0
    for index, token in enumerate(wording.tokens):
        seen += token.has_meaning
        if token.kind == "negator":
            follows_its_word = token.is_hiragana or token.text in "않없"
            after = next((t for t in wording.tokens[index:] if t.has_meaning or t.kind == "pause"), token)
            places.add(seen if after.has_meaning and not follows_its_word else seen - 1)
    return places - {-1}


def _denies_otherwise(affirming: Wording, index: int, denying: Wording) -> bool:
    """Whether the seeming affirmation is a denial too, such as "failed to pay" or "nobody was hurt"."""
    if (_setting(affirming, index, affirming.tokens) - denying.all_terms) & NEGATIVES:
        return True
    shared = {denying.content[place].term for place in _denied(denying)}
    return any(
        abs(index - place) <= REACH and affirming.content[place].term not in shared for place in _denied(affirming)
    )


def _best_places(case: Case, index: int) -> list[tuple[Wording, int]]:
    claim = case.claim
    enough = 0.6 * len(case.closest[0].wording.terms & claim.terms)
    fits = [
        (_likeness(claim, index, source, place), source, place)
        for source in case.related
        if len(source.terms & claim.terms) >= enough and not source.is_question
        for place, token in enumerate(source.content)
        if token.term == claim.content[index].term
    ]
    best = max((fit for fit, _, _ in fits), default=0)
    return [(source, place) for fit, source, place in fits if fit == best and fit >= min(3, len(claim.content) - 1)]


def _likeness(claim: Wording, index: int, source: Wording, place: int) -> int:
    """Shared words near the two places; the very next ones count double."""
    nearby = _setting(claim, index, claim.content) & _setting(source, place, source.content)
    before = index and place and claim.content[index - 1].term == source.content[place - 1].term
    after = [[token.term for token in w.content[at + 1 : at + 2]] for w, at in ((claim, index), (source, place))]
    return len(nearby) + bool(before) + (after[0] == after[1])


def _setting(wording: Wording, index: int, tokens: tuple[Token, ...]) -> set[str]:
    near = wording.content[max(0, index - REACH) : index + REACH + 1]
    start = near[0].start if index > REACH else 0
    return {token.term for token in tokens if start <= token.start <= near[-1].start} - {wording.content[index].term}


def stands_alone(words: str, sentences: str, *, quoted: bool) -> bool:
    """Whether the words are the whole of these sentences, or a quotation that cuts off no denial or hedge."""
    said, whole = read(words), read(sentences)
    if letters(words) == letters(sentences):
        return said.is_question or not whole.is_question
    cautions = [[token for token in w.tokens if token.kind == "negator" or _is_hedge(token)] for w in (said, whole)]
    return quoted and len(cautions[0]) == len(cautions[1]) and said.terms <= whole.terms


def opposite_word(case: Case) -> str | None:
    claim, source = case.claim, case.closest[0].wording
    for index, token in enumerate(claim.content):
        for own, opposed in OPPOSITES:
            if token.term in own and not own & source.terms and not opposed & claim.terms:
                for place, other in enumerate(source.content):
                    if other.term in opposed and _likeness(claim, index, source, place) >= 3:
                        return f"The source has “{other.text}” where this has “{token.text}”."
    return None


def dropped_hedge(case: Case) -> str | None:
    """An allegation, a guess or a proposal told as fact."""
    claim = case.claim
    if any(map(_is_hedge, claim.tokens)) or claim.all_terms & (CAUTIOUS | REPORTING):
        return None
    sources = [source for source in case.related if len(source.terms & claim.terms) >= min(3, len(claim.terms))]
    plain = {token.term for source in sources for token, hedge in _hedged(source) if not hedge}
    governed = [
        hedge for token, hedge in _hedged(case.closest[0].wording) if hedge and token.term in claim.terms - plain
    ]
    if len(governed) >= 2:
        return f"The source does not state this as fact: it says “{governed[0].text}”."
    return None


def _is_hedge(token: Token) -> bool:
    return token.kind in ("word", "function") and token.text.lower() in HEDGES


def _hedged(wording: Wording) -> Iterator[tuple[Token, Token | None]]:
    """Each meaningful word, and the hedge that governs its clause. In Japanese, that comes last."""
    hedge = None
    for token in wording.tokens[:: -1 if any(token.is_hiragana for token in wording.tokens) else 1]:
        if token.kind == "pause" or token.term in ("but", "after", "when"):
            hedge = None
        elif _is_hedge(token):
            hedge = token
        elif token.has_meaning:
            yield token, hedge
