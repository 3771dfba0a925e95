"""Queries, articles and a model's replies, made of the pieces that trouble parsers."""

import json
from contextlib import suppress
from itertools import count

from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from catchup.app import asking
from catchup.app.digests import make_digest
from catchup.app.work import refresh
from catchup.errors import BadInput
from catchup.models.errors import ModelUnavailable
from catchup.store.runs import Request
from tests.support.library import TRIAL
from tests.support.model import JSON
from tests.support.site import Reply

SYNTAX = [
    '"',
    "-",
    "*",
    ":",
    "(",
    ")",
    " OR ",
    "NEAR",
    "^",
    "\\",
    "\0",
    " ",
    "'",
    "feed:",
    "tag:",
    "is:",
    "after:",
    "before:",
]
PROSE = [
    *(
        "Orrin Vale",
        "the trial",
        " said ",
        "Mr. ",
        "U.S.",
        "’s",
        "“",
        "”",
        '"',
        ". ",
        "\n",
        "\n\n",
        " ",
        "…",
        "İ",
        "ß",
        "ǅ",
    ),
    *("$", "1e999", "9" * 400, "٣", "²", "½", "31 February", "9999-12-31", "0001-01-01", "3:99", " million", "%", "-"),
    *("灯台", "。", "「", "万", "한국", "שלום", "👩‍👩‍👧", "\u0301", "\u200b", "\u2028", "\ud800", "\0"),
]
MARKUP = [
    "<p>",
    "</p>",
    "<pre>",
    "<li>",
    "<img src=",
    "&#xD800;",
    "&#0;",
    "<think>",
    "[1]",
    "[99]",
    "[^",
    "# ",
    "1. ",
    "```",
    "{",
    "}",
    "Title:",
]
JSON_VALUES = st.sampled_from([None, True, -1, 10**30, 1.5, "text", [], [None], {}, {"a": "b"}])


def made_of(*pieces):
    return st.lists(st.sampled_from(pieces) | st.characters(), max_size=30).map("".join)


def examples(count):
    return settings(max_examples=count, suppress_health_check=list(HealthCheck), phases=["explicit", "generate"])


@examples(150)
@given(query=made_of(*SYNTAX, *PROSE), exact=st.booleans())
def test_any_query_is_answered_or_refused(app, library, query, exact):
    with suppress(BadInput):
        hits = app.search.find(query.encode(errors="ignore").decode(), exact=exact)
        assert len({hit.article.id for hit in hits}) == len(hits)


@examples(4)
@given(
    items=st.lists(st.tuples(made_of(*PROSE), made_of(*PROSE, *MARKUP)), min_size=20, max_size=20), xml=st.booleans()
)
def test_any_article_is_analysed_shown_and_digested(app, client, site, configure, caplog, items, xml):
    first = app.store.articles.last_id() + 1
    if xml:
        entries = "".join(
            f"<item><guid>{first + n}</guid><title>{title}</title><description><![CDATA[{html}]]></description></item>"
            for n, (title, html) in enumerate(items)
        )
        feed = f'<rss version="2.0"><channel>{entries}</channel></rss>'.encode(errors="xmlcharrefreplace")
    else:
        feed = json.dumps(
            {
                "title": "Odd",
                "items": [
                    {"id": first + n, "title": title, "content_html": html} for n, (title, html) in enumerate(items)
                ],
            }
        )
    site.routes["/feed"] = Reply(feed)
    configure(feeds=[f"{site.url}/feed"])
    refresh(app)
    make_digest(app)
    assert (app.store.analyses.pending(), caplog.text) == (0, "")
    for page in ("/", "/unread", "/write", "/search?q=trial"):
        client.html(page)


@examples(3)
@given(replies=st.lists(made_of(*PROSE, *MARKUP), min_size=7, max_size=7))
def test_any_reply_leaves_a_post_and_an_answer(app, library, model, configure, caplog, replies):
    turns = count()
    model.answer = lambda _: replies[next(turns) % len(replies)]
    configure(llm={**model.settings, "model": f"model {len(model.prompts)}"})  # a new name has no cached answers
    post = app.runner.execute(app.runner.create("blog", Request(TRIAL)))
    app.runner.execute(asking.start(app, "What happened in the Orrin Vale trial?", None).id)
    assert (post.status, "Traceback" in caplog.text) == ("done", False), caplog.text


@examples(25)
@given(
    choices=JSON_VALUES
    | st.lists(
        st.fixed_dictionaries({"message": JSON_VALUES | st.fixed_dictionaries({"content": JSON_VALUES})}),
        min_size=1,
        max_size=1,
    ),
    usage=JSON_VALUES | st.fixed_dictionaries({"total_tokens": JSON_VALUES}),
)
@example(choices={"a": "b"}, usage=None)
@example(choices=[None], usage={"total_tokens": 10**30})
def test_any_envelope_gives_text_or_a_clear_failure(app, model, configure, choices, usage):
    model.answer = Reply(json.dumps({"choices": choices, "usage": usage}), headers=JSON)
    configure(llm=model.settings)
    values = {"title": len(model.prompts), "text": "", "language": "English", "translate": False}
    with suppress(ModelUnavailable):
        assert app.models.chat().ask("summarize", values, max_tokens=9) in ("", "text")
    assert 0 <= app.store.calls.tokens_on(app.clock().date()) < 10**9
