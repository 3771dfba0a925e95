import json
import re
from collections import Counter, defaultdict
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from catchup.app import subscriptions
from catchup.app.pages import fetch_pages
from catchup.clock import iso
from catchup.records import EVERYTHING
from tests.intake.support import HTML, articles, only_feed, poll
from tests.support.site import Reply

CASES = {file.parent: json.loads(file.read_bytes()) for file in sorted(Path(__file__).parent.glob("cases/*/case.json"))}
RSS = {"Content-Type": "application/rss+xml"}


def cases(wanted):
    return pytest.mark.parametrize("folder", [key for key, case in CASES.items() if wanted(case)], ids=lambda f: f.name)


class Replay:
    def __init__(self, folder, app, site, clock):
        self.folder, self.case, self.app, self.site, self.clock = folder, CASES[folder], app, site, clock
        self.requests = defaultdict(list)

    def local(self, text):
        return re.sub(
            r"https?://(?:(\w+)\.)?example\.com", lambda m: self.site.url + (f"/{m[1]}" if m[1] else ""), text
        )

    def reply(self, name):
        file = self.folder / name
        meta = file.with_suffix(".headers.json")
        given = json.loads(self.local(meta.read_text())) if meta.exists() else {}
        body = self.local(file.read_bytes().decode("latin-1")).encode("latin-1") if file.exists() else b""
        return Reply(body, given.get("status", 200), given.get("headers", HTML if file.suffix == ".html" else RSS))

    def play(self, everything):
        for url, name in self.case.get("routes", {}).items():
            self.site.routes[self.local(url).removeprefix(self.site.url)] = self.reply(name)
        for number in range(1, self.case["polls"] + 1):
            if "now" in self.case:
                self.clock.now = datetime.fromisoformat(self.case["now"][number - 1])
            self.site.routes["/feed.xml"] = self.reply(f"{number}.xml")
            self.site.requests = self.requests[number]
            self.report = poll(self.app, everything)
            fetch_pages(self.app)
            self.clock.advance(days=1)
            actions = self.case.get("after", {}).get(str(number), [])
            if "mark_all_read" in actions:
                self.app.store.marks.set_all(EVERYTHING, read=True)
            if "purge_read" in actions:
                assert self.app.store.arrivals.purge(self.clock())


@cases(lambda case: case["polls"])
@pytest.mark.parametrize("everything", [False, True], ids=["scheduled", "asked"])
def test_case(folder, everything, app, site, clock, configure):
    replay = Replay(folder, app, site, clock)
    configure(feeds=[f"{site.url}/feed.xml"], full_text="always" if replay.case["kind"] == "extract" else "never")
    replay.play(everything)

    expect, found = json.loads(replay.local(json.dumps(replay.case["expect"]))), articles(app)
    bodies = [app.store.articles.body(article.id) for article in found]
    text, html = " ".join(body.text for body in bodies), " ".join(body.html for body in bodies)
    rows = [{"titles": a.title, "urls": a.url, "published": a.published and iso(a.published)} for a in found]
    columns = [key for key in ("titles", "urls", "published") if key in expect]
    if columns:
        wanted_rows = Counter(zip(*map(expect.pop, columns), strict=True))
        assert Counter(tuple(row[key] for key in columns) for row in rows) == wanted_rows
    dates = {article.title: article.date for article in found}
    checks = {
        "count": lambda count: len(found) == count,
        "order": lambda titles: list(dates) == titles,
        "new_on_last_poll": lambda count: replay.report.new == count,
        "unread_titles": lambda titles: {article.title for article in found if not article.read} == set(titles),
        "sort_time_approx": lambda times: all(
            abs(dates[title] - datetime.fromisoformat(time)) < timedelta(minutes=1) for title, time in times.items()
        ),
        "feed_url": lambda url: only_feed(app).url == url,
        "feed_error": lambda failed: bool(only_feed(app).error) == failed,
        "requested_on_polls": lambda polls: [number for number, seen in replay.requests.items() if seen] == polls,
        "request_headers": lambda polls: all(
            replay.requests[int(number)][0].headers[name] == value
            for number, headers in polls.items()
            for name, value in headers.items()
        ),
        "body_contains": lambda parts: all(part in text for part in parts),
        "body_excludes": lambda parts: not any(part in text for part in parts),
        "body_html_contains": lambda parts: all(part in html for part in parts),
        "body_html_excludes": lambda parts: not any(part in html for part in parts),
        "search": lambda queries: all(
            [hit.article.title for hit in app.search.find(query, exact=True)] == titles
            for query, titles in queries.items()
        ),
    }
    assert [key for key, wanted in expect.items() if not checks[key](wanted)] == []


@cases(lambda case: case["kind"] == "opml")
def test_opml_case(folder, app):
    subscriptions.import_opml(app, (folder / "subs.opml").read_bytes())
    assert {feed.url for feed in subscriptions.listing(app)} == set(CASES[folder]["expect"]["feed_urls"])
