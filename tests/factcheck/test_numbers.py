import pytest
from hypothesis import given
from hypothesis import strategies as st

from catchup.analysis.factcheck import quantities
from catchup.analysis.factcheck.numbers import agrees


def values(text):
    return [(quantity.value, quantity.unit) for quantity in quantities(text)]


@pytest.mark.parametrize(
    ("expected", "spellings"),
    [
        (
            [(8e9, "USD")],
            ["$8 billion", "$8bn", "US$8B", "eight billion dollars", "80億ドル", "八十亿美元", "$8,000,000,000"],
        ),
        ([(120_500_000, "JPY")], ["1億2050万円", "１億２０５０万円", "¥120.5m", "一億二千五十万円"]),
        ([(30, "%")], ["30%", "30 per cent", "thirty percent", "3割", "百分之三十"]),
        ([(342, "")], ["342", "three hundred and forty-two", "三百四十二人", "342nd"]),
        ([(3.5e6, "EUR")], ["€3.5m", "3,5 Millionen Euro", "350万ユーロ"]),
        ([(2_300_000, "")], ["two million three hundred thousand", "2.300.000", "230만"]),
        ([(24, "")], ["two dozen", "twenty-four"]),
        ([(10, "month")], ["October", "in Oct.", "10月", "十月"]),
        ([(303, "date")], ["3 March", "March 3rd", "the 3rd of March", "3月3日", "3월 3일"]),
        ([(2026, ""), (303, "date")], ["2026-03-03"]),
        ([(2, "weekday")], ["on Tuesday", "火曜日"]),
        ([(5e6, "USD"), (1e7, "USD")], ["$5-10 million", "5 to 10 million dollars", "$5m to $10m"]),
        ([], ["They may march.", "Theresa May", "no one came first", "千葉と九州の一般市民"]),
    ],
)
def test_spellings_of_one_value_are_read_alike(expected, spellings):
    assert {spelling: values(spelling) for spelling in spellings} == dict.fromkeys(spellings, expected)


@pytest.mark.parametrize(
    ("said", "known", "expected"),
    [
        ("more than 500", "540", True),
        ("more than 500", "480", False),
        ("more than 500", "fewer than 500", False),
        ("nearly 2,000", "1,960", True),
        ("2,000", "1,960", False),
        ("$8 billion", "$8.04 billion", True),
        ("$8 billion", "$8 million", False),
        ("$8 billion", "€8 billion", False),
        ("12%", "12 people", False),
        ("six years", "six months", False),
        ("around 2000", "2010", False),
        ("in October", "12 October", True),
        ("3 March", "3 April", False),
    ],
)
def test_rounding_is_allowed_only_where_it_is_honest(said, known, expected):
    assert agrees(quantities(said)[0], quantities(known)[0]) is expected


@given(st.integers(2, 10**12))
def test_any_count_is_read_in_western_and_eastern_groups(number):
    eastern = "".join(
        f"{part}{name}"
        for name, size in (("兆", 12), ("億", 8), ("万", 4), ("", 0))
        if (part := number // 10**size % 10**4)
    )
    assert values(f"{number:,} people") == values(f"{eastern}人") == [(number, "")]


@given(st.text("0123456789,.-$%万億十一月日 abmkMaytoİſ٣", max_size=30))
def test_any_text_can_be_read(text):
    assert all(quantity.text and quantity.value >= 0 for quantity in quantities(text))
