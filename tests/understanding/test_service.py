import pytest

from catchup.analysis.service import service_of, service_of_story


@pytest.mark.parametrize(
    ("headline", "service"),
    [
        ("The 12 best kettles for small kitchens", "shopping"),
        ("Our favourite Boxing Day deals so far", "shopping"),
        ("This toaster is 40% off", "shopping"),
        ("冬のおすすめ加湿器10選", "shopping"),
        ("Rovers v Athletic: odds, picks and team news", "betting"),
        ("Rovers v Athletic: how to watch the final", "viewing"),
        ("Mayor picks a new harbour master", None),
        ("Council at odds with ferry firm", None),
        ("Minister signs two trade deals", None),
        ("Top court deals a blow to the ferry plan", None),
        ("Fire guts a chip shop", None),
        ("Best Buy closes ten stores", None),
        ("Black Friday sales fell, retailers say", None),
        ("Quill says the best is yet to come", None),
        ("セールスフォースが新社長を発表", None),
    ],
)
def test_a_service_piece_is_told_from_news_in_the_same_words(headline, service):
    assert service_of(headline) == service


def test_one_viewing_guide_does_not_make_a_final_less_of_a_story():
    assert service_of_story(["Rovers win the cup", "Cup joy for Rovers", "How to watch the cup final"]) is None
