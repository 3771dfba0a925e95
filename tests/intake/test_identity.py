import pytest
from hypothesis import given
from hypothesis import strategies as st

from catchup.intake.identity import reconcile
from catchup.records import Entry, Traits
from catchup.store.arrivals import Known

BLANK = Entry(Traits(*[None] * 5), 0, None, "", None, None, None, None, teaser=False)


def entry(*traits):
    traits = Traits(*traits)
    return BLANK._replace(traits=traits, revision=hash((traits.link, traits.title, traits.content)))


class Library:
    def __init__(self):
        self.posts = []

    def take(self, entries):
        changes = reconcile([Known(id, post.revision, post.traits) for id, post in enumerate(self.posts)], entries)
        for old, new in changes.edited + changes.relabelled:
            self.posts[old.article_id] = new
        self.posts += changes.new
        return changes


ANY_FEED = st.lists(st.builds(entry, *[st.none() | st.integers(1, 3)] * 5), max_size=6)
# How a site fills in a trait, given the post's number, its position in the feed and the poll's number.
HABITS = {
    "own": lambda post, position, poll: post,
    "missing": lambda post, position, poll: None,
    "shared": lambda post, position, poll: 0,
    "by position": lambda post, position, poll: position,
    "new each poll": lambda post, position, poll: 1000 * poll + post,
}


@given(st.lists(ANY_FEED, max_size=3), ANY_FEED, st.randoms())
def test_a_feed_seen_again_in_any_order_changes_nothing(history, feed, random):
    library = Library()
    for earlier in [*history, feed]:
        library.take(earlier)
    changes = library.take(random.sample(feed, len(feed)))
    assert (changes.new, changes.edited, changes.relabelled) == ([], [], [])


@given(st.lists(ANY_FEED, max_size=3), ANY_FEED)
def test_every_listed_entry_ends_up_stored(history, feed):
    library = Library()
    for earlier in [*history, feed]:
        library.take(earlier)
    assert {listed.traits for listed in feed} <= {post.traits for post in library.posts}


@pytest.mark.parametrize("guid", HABITS)
@pytest.mark.parametrize("link", ["own", "missing", "shared"])
@given(
    date=st.sampled_from(["own", "missing", "shared", "new each poll"]),
    steps=st.lists(st.integers(0, 4), max_size=4),
    size=st.integers(2, 4),
)
def test_whatever_a_site_does_with_guids_links_and_dates_no_post_is_lost_or_doubled(guid, link, date, steps, size):
    library, newest, seen = Library(), size, set()
    for poll, step in enumerate([0, *steps]):
        newest += step
        posts = range(newest, newest - size, -1)
        habits = [[HABITS[habit](post, at, poll) for habit in (guid, link, date)] for at, post in enumerate(posts)]
        library.take([entry(g, u, post, d, post) for post, (g, u, d) in zip(posts, habits, strict=True)])
        seen |= set(posts)
    assert sorted(post.traits.content for post in library.posts) == sorted(seen)


@pytest.mark.parametrize(
    ("before", "after", "same"),
    [
        pytest.param((1, 1, 1, 1, 1), (1, 1, 2, 2, 2), True, id="a running story is rewritten"),
        pytest.param((1, 1, 1, 1, 1), (2, 2, 1, 1, 1), True, id="the site moves"),
        pytest.param((1, 1, 1, 1, 1), (1, 2, 2, 1, 2), True, id="the headline and its slug change"),
        pytest.param((1, 1, 1, 1, 1), (2, 2, 2, 1, 1), True, id="guid and slug follow the headline"),
        pytest.param((None, 1, 1, None, 1), (None, 1, 2, None, 2), True, id="the link is all there is"),
        pytest.param((None, None, 1, 1, 1), (None, None, 1, 1, 2), True, id="a typo is fixed with no guid or link"),
        pytest.param((1, 1, 1, 1, 1), (1, 2, 1, 2, 2), False, id="a column reuses its guid"),
        pytest.param((1, 1, 1, 1, 1), (2, 1, 1, 2, 2), False, id="a column reuses its address"),
        pytest.param((None, 1, 1, 1, 1), (None, 2, 1, 2, 1), False, id="a notice is posted again"),
        pytest.param((1, 1, 1, 1, 1), (2, 2, 2, 1, 2), False, id="two posts have one date"),
    ],
)
def test_one_post_or_two(before, after, same):
    library = Library()
    library.take([entry(*before)])
    library.take([entry(*after)])
    assert len(library.posts) == (1 if same else 2)
