"""Whatever an app sends, the answer is a result or a plain refusal."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from catchup.web.sync import names
from tests.support.phone import ALL, READ

CALLS = [
    *("stream/items/ids", "stream/items/contents", "stream/contents", "edit-tag", "mark-all-as-read"),
    *("rename-tag", "disable-tag"),
]
BEGINNINGS = ["", "-", "feed/", "feed/http://", "feed/http://[", "user/-/label/", names.STATE, names.ITEM, "1_", ALL]
values = st.builds(
    "{}{}".format,
    st.sampled_from(BEGINNINGS),
    st.sampled_from(["", "1", "read", "f" * 16]) | st.integers(-(10**21), 10**21) | st.text(),
)
parameters = st.dictionaries(
    st.sampled_from(["s", "n", "c", "r", "ot", "nt", "xt", "it", "i", "a", "ts", "dest"]),
    st.lists(values, min_size=1, max_size=2),
    max_size=3,
)


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(call=st.sampled_from(CALLS), asked=parameters)
def test_no_parameters_break_a_call(phone, news, call, asked):
    answer = phone.post(call, **asked)
    assert answer.status_code == 200 or (answer.status_code, answer.mimetype) == (400, "text/plain")


@given(st.integers(1, 10**15 - 1))
def test_an_id_survives_each_of_its_forms(number):
    forms = (str(number), names.long_id(number), f"{number:016x}", f"{names.ITEM}{number:x}")
    assert set(map(names.article_id, forms)) == {number}


@pytest.mark.parametrize(
    "asked",
    [
        {"n": "many"},
        {"n": "9" * 5000},
        {"ot": "١٢"},
        {"c": "7"},
        {"c": f"{2**63}_1"},
        {"s": "starred"},
        {"xt": [READ] * 1001},  # SQLite nests no deeper
    ],
)
def test_nonsense_is_refused_in_plain_text(phone, asked):
    answer = phone.post("stream/items/ids", **asked)
    assert (answer.status_code, answer.mimetype) == (400, "text/plain")
    assert len(answer.text) < 200


@pytest.mark.parametrize("asked", [{"n": "-1"}, {"n": "0"}, {"n": 2**63}, {"ot": "-5"}, {"ot": "1.5"}, {"xt": ""}])
def test_odd_values_that_have_a_meaning_are_taken(phone, news, asked):
    assert len(phone.ids(**asked)) == 4


def test_one_bad_id_marks_nothing(phone, news, marked):
    assert phone.post("edit-tag", i=[news["Beans"].id, "1; drop table articles"], a=READ).status_code == 400
    assert marked("read") == set()
