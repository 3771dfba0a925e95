from hypothesis import given
from hypothesis import strategies as st

from catchup.records import Body
from catchup.text.compression import pack_body, unpack_body


@given(st.text(), st.text(), st.text())
def test_a_body_comes_back_as_it_went_in(before, text, after):
    body = Body(f"{before}{text}{after}", text)
    packed = pack_body(body)
    assert unpack_body(packed.html, packed.text) == body


def test_the_words_of_a_body_are_stored_once():
    text = " ".join(f"word{n * n}" for n in range(500))
    packed = pack_body(Body(f"<p>{text}</p>", text))
    assert len(packed.html) < len(packed.text) / 10
