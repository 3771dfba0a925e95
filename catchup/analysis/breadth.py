"""Which terms of a query are too common to be scored.

To score a term, SQLite reads its every mention in the library. The commonest terms cost the most and say the least.
"""

from catchup.analysis.query import MOST_TERMS, Query, Term
from catchup.records import EVERYTHING
from catchup.store import Store
from catchup.text.terms import index_form, words

BUDGET = 1_200_000  # entries of the word index, which take about a tenth of a second to score
NEGLIGIBLE = 20_000
SKIPPING = 20  # entries read for each of a phrase's rarest word, where the rest can be skipped
# How many times more an entry costs: a phrase's positions are compared, and a prefix's words are first merged.
IN_A_PHRASE, OF_A_PREFIX = 4, 10
SAMPLE = 50  # articles


def broad_terms(query: Query, store: Store) -> frozenset[Term]:
    """Those that the budget does not reach. It goes to the required terms first, and to the rarest first."""
    costs = {term: _cost(term, store) for term in {*query.pieces, *query.unwanted}}
    pieces = sorted(query.pieces, key=lambda term: (term not in query.required, costs[term]))
    broad, spent = set(), 0
    for term in pieces:
        if spent + costs[term] > BUDGET and costs[term] > NEGLIGIBLE:
            broad.add(term)
        else:
            spent += costs[term]
    if not query.required and broad.issuperset(pieces):
        broad.difference_update(pieces[:1])  # something has to be searched for
    if sum(costs[term] for term in query.unwanted) > BUDGET:
        broad.update(query.unwanted)
    return frozenset(broad)


def _cost(term: Term, store: Store) -> int:
    units = [word for run in index_form(term.text).split() for word in words(run)]
    merged = OF_A_PREFIX * _holding_prefix(units.pop(), store) if term.prefix and units else 0
    frequencies = [store.index.frequency(unit) for unit in units[:MOST_TERMS]]
    whole = sum(frequencies) * (IN_A_PHRASE if len(units) > 1 else 1)
    return merged + min(whole, SKIPPING * min(frequencies, default=0))


def _holding_prefix(prefix: str, store: Store) -> int:
    """Judged by the newest articles, since asking the index would cost as much as the search."""
    texts = store.articles.texts(store.index.newest(EVERYTHING, SAMPLE)).values()
    return store.index.size() * sum(f" {prefix}" in text.lower() for text in texts) // max(1, len(texts))
