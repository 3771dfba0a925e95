"""Which of a feed's entries are new, which are edits, and which are already stored.

No single trait can be trusted: sites change, reuse and share guids and links, reword headlines and move dates. So an
entry is taken for a stored post only when enough traits agree, and a trait that several posts share tells nothing.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from catchup.records import Entry, Traits
from catchup.store.arrivals import Known

Trait = tuple[str, int]
_WEIGHTS = {"content": 5, "title": 4, "link": 4, "guid": 3, "published": 2}


@dataclass(frozen=True, slots=True)
class Changes:
    new: list[Entry]  # in the feed's order
    edited: list[tuple[Known, Entry]]
    relabelled: list[tuple[Known, Entry]]  # the same words under another guid or date


def reconcile(known: Sequence[Known], listed: Sequence[Entry]) -> Changes:
    first_of_each: dict[Traits, Entry] = {}
    for entry in listed:
        first_of_each.setdefault(entry.traits, entry)
    entries = list(first_of_each.values())
    matches: dict[int, Known] = {}
    taken: set[int] = set()
    for _, position, old in sorted(_candidates(known, entries), key=lambda pair: (-pair[0], -pair[2].article_id)):
        if position not in matches and old.article_id not in taken:
            matches[position] = old
            taken.add(old.article_id)
    pairs = [(old, entries[position]) for position, old in matches.items()]
    return Changes(
        new=[entry for position, entry in enumerate(entries) if position not in matches],
        edited=[(old, entry) for old, entry in pairs if old.revision != entry.revision],
        relabelled=[
            (old, entry) for old, entry in pairs if old.revision == entry.revision and old.traits != entry.traits
        ],
    )


def _candidates(known: Sequence[Known], entries: Sequence[Entry]) -> Iterator[tuple[int, int, Known]]:
    """Each pair that may be one post: how strong the case is, the entry's position, and the stored post."""
    if not known:
        return
    shared = _shared([old.traits for old in known]) | _shared([entry.traits for entry in entries])
    holders: defaultdict[Trait | Traits, list[Known]] = defaultdict(list)
    for old in known:
        for key in _keys(old.traits, shared):
            holders[key].append(old)
    for position, entry in enumerate(entries):
        for old in {old for key in _keys(entry.traits, shared) for old in holders[key]}:
            agreed = _present(old.traits) & _present(entry.traits)
            differing = {name for name, a, b in zip(Traits._fields, old.traits, entry.traits, strict=True) if a != b}
            if _same_post({name for name, _ in agreed - shared}, differing):
                yield 100 * (not differing) + sum(_WEIGHTS[name] for name, _ in agreed), position, old


def _same_post(telling: set[str], differing: set[str]) -> bool:
    """`telling` are the traits that these two, and no other posts, have in common."""
    if differing <= {"guid"}:
        return True
    if {"link", "published"} <= differing:  # a regular column, unless both the guid and the words say otherwise
        return {"guid", "content"} <= telling
    if len(telling) >= 2:  # a headline that recurs at one address needs a third witness
        return len(differing) <= 2 or "title" not in telling or "published" in telling
    if "link" in telling and differing <= {"title", "content"}:
        return True
    return bool(telling) and len(differing) == 1


def _keys(traits: Traits, shared: set[Trait]) -> list[Trait | Traits]:
    return [traits._replace(guid=None), *(_present(traits) - shared)]


def _present(traits: Traits) -> set[Trait]:
    return {(name, value) for name, value in zip(Traits._fields, traits, strict=True) if value is not None}


def _shared(posts: Sequence[Traits]) -> set[Trait]:
    counts = Counter(trait for traits in posts for trait in _present(traits))
    return {trait for trait, count in counts.items() if count > 1}
