import stat

import feedparser
import pytest

from catchup.app.digests import make_digest, new_run
from catchup.app.owner import set_password
from tests.support.news import morning_news
from tests.support.site import Item

HOSTILE = "Fish & chips ]]> <script>alert(1)</script>"


@pytest.fixture
def news(stock, clock):
    return stock(morning_news(clock()) | {"Odd Sheet": [Item("Odd one", f"The sign said {HOSTILE} in red paint.")]})


def test_making_and_reading_one_in_the_browser(page, news, app):
    page.goto("/digests")
    page.get_by_role("button", name="Make one now").click()
    page.wait_for_url("**/digests/1")
    assert page.locator("article").count() == 4
    page.get_by_role("button", name="Mark the top stories as read").click()
    page.get_by_role("button", name="Undo").wait_for()
    assert app.store.counts.unread() == 0
    page.goto("/digests")
    page.get_by_role("button", name="Make one now").click()
    page.get_by_text("There is nothing new since the last digest.").wait_for()


def test_an_address_is_kept_secret_tested_and_removed(client, home, hook):
    target = hook()
    page = client.submit("/digests/delivery", {"address": f" {target.address}\n"})
    assert "s3cret" not in page.text + home.settings_file.read_text()
    assert stat.S_IMODE(home.secrets_file.stat().st_mode) == 0o600
    assert client.submit("/digests/delivery", {"address": target.address}).status_code == 400

    key = {"target": client.html("/digests/delivery").xpath("string(//input[@name='target']/@value)")}
    assert "The test was sent." in client.submit("/digests/delivery/test", key).text
    assert b"This address works" in target.posts[0].body
    target.status = 500
    assert "500" in client.submit("/digests/delivery/test", key).text

    assert "sent nowhere yet" in client.submit("/digests/delivery/remove", key).text
    assert "s3cret" not in home.secrets_file.read_text()


@pytest.mark.parametrize(
    "address", ["", "s3cret@example.com", "tgram://s3cret", "json://[s3cret", "json://" + "a" * 3000]
)
def test_an_unusable_address_is_refused_unrepeated(client, home, address):
    answer = client.submit("/digests/delivery", {"address": address})
    assert (answer.status_code, "s3cret" in answer.text, home.secrets_file.exists()) == (400, False, False)


def test_a_failed_delivery_can_be_tried_again(client, app, news, configure, hook):
    target = hook(status=503)
    configure(digest={"deliver": target.address})
    make_digest(app)
    client.submit("/digests/1/send")
    assert "Digest 1 did not reach JSON" in client.html("/digests").text_content()
    target.status = 200
    assert "Sent to JSON" in client.submit("/digests/1/send", {"back": "/digests/1"}).text
    assert "did not reach" not in client.html("/digests").text_content()


def test_the_feed_needs_its_secret_and_no_login(client, app, news):
    make_digest(app)
    old = client.html("/digests/delivery").xpath("string(//input[@readonly]/@value)")
    client.submit("/digests/delivery/feed")
    address = client.html("/digests/delivery").xpath("string(//input[@readonly]/@value)")
    set_password(app, "a long enough password")
    assert [client.get(path).status_code for path in (old, "/digests/1", "/digests/delivery")] == [404, 303, 303]

    feed = feedparser.parse(client.get(address).data, sanitize_html=False)
    [entry] = feed.entries
    assert (feed.bozo, feed.version, entry.title) == (False, "atom10", "Digest for Tuesday, 10 March 2026")
    assert "&lt;script&gt;" in entry.content[0].value
    assert client.get(address, headers={"If-None-Match": client.get(address).headers["ETag"]}).status_code == 304


def test_a_digest_outlives_its_articles(client, app, news, clock):
    make_digest(app)
    clock.advance(days=1)
    app.store.arrivals.purge(clock())
    assert set(client.html("/digests/1").xpath("//article//@href")) == {article.url for article in news.values()}
    assert [client.get(f"/digests/{name}").status_code for name in ("2", "x", "1/markdown")] == [404, 404, 200]


def test_a_slow_digest_shows_its_progress_and_then_itself(page, app, news):
    run_id = new_run(app)
    page.goto(f"/digests/making/{run_id}")
    page.get_by_text("Pick the top stories since the last digest").wait_for()
    app.runner.execute(run_id)
    page.wait_for_url("**/digests/1")
    assert page.locator("h1").inner_text() == "Tuesday, March 10, 2026"
