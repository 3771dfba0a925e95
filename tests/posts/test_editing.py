import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from catchup.analysis.factcheck import FactChecker
from catchup.app.posts import EditedElsewhere, check_edits, latest_version, save_edit
from catchup.errors import BadInput
from tests.posts.conftest import CHESS, COST

FALSE = "The electric ferries will cost 90 million pounds."
JSON = {"Accept": "application/json"}


@pytest.fixture
def versions(app, draft):
    return lambda: [version.post.body for version in app.store.posts.versions(draft.id)]


def test_a_false_edit_is_flagged_and_left_as_typed(draft, edit):
    body = draft.body.replace("14", "90") + "  \n"
    post = edit(body)
    assert post.body == body
    assert [(flag.text, "90" in flag.reason) for flag in post.flags] == [(FALSE, True)]
    assert post.statements == draft.statements[:1]
    assert post.unchecked == ()


def test_only_what_changed_awaits_the_check(draft, edit):
    vote, cost = (statement.text for statement in draft.statements)
    moved = f"**{cost}**[^2] Fares will double.\n\n> {vote.replace(' its', chr(10) + '> its')}"
    post = edit(moved, check=False)
    assert post.unchecked == ("Fares will double.",)
    assert set(post.statements) == set(draft.statements)


def test_a_flag_stays_without_another_check_and_goes_with_its_sentence(draft, edit):
    flagged = edit(draft.body.replace("14", "90"))
    again = edit(flagged.body + "\n\n## More", check=False)
    assert (again.flags, again.unchecked) == (flagged.flags, ())
    undone = edit(draft.body, check=False)
    assert (undone.flags, undone.unchecked, undone.statements) == ((), (), draft.statements)


def test_a_sentence_from_the_library_gains_its_source(app, draft, edit, library):
    post = edit(f"{draft.body} {CHESS}")
    assert post.flags == ()
    assert post.references[2].outlet == "Dunmore Gazette"
    assert post.statements[2].citations[0].quote == CHESS


def test_the_kept_quotations_serve_when_the_articles_are_gone(app, draft, edit):
    with app.store.database.write() as db:
        db.execute("delete from articles")
    post = edit("A national grant covers half of that sum.")
    assert post.flags == ()
    assert post.statements[0].citations[0].quote == COST


def test_commentary_is_left_alone_until_its_mark_is_removed(draft, edit):
    assert edit(f"{draft.body}\n\n<!-- commentary -->\n{FALSE} I hate it.").flags == ()
    assert [flag.text for flag in edit(f"{draft.body}\n\n{FALSE}").flags] == [FALSE]


def test_a_heading_is_checked_when_it_makes_a_claim(draft, edit):
    post = edit(draft.body.replace("The price", "My verdict"), "Ferries cost 90 million")
    assert [flag.text for flag in post.flags] == ["Ferries cost 90 million"]


def test_a_heading_that_becomes_a_sentence_is_checked(edit):
    assert edit("## Marta Quill resigned").flags == ()
    assert [flag.text for flag in edit("Marta Quill resigned").flags] == ["Marta Quill resigned"]


def test_autosaves_of_one_sitting_are_one_version(draft, edit, versions, clock):
    for ending in ("a", "ab", "abc"):
        clock.advance(minutes=4)
        edit(draft.body + ending, check=False)
    assert versions() == [draft.body + "abc", draft.body]
    clock.advance(minutes=4)
    edit(draft.body + "abcd", check=False)
    assert len(versions()) == 3


def test_the_text_before_a_large_cut_is_kept(draft, edit, versions):
    long = draft.body + " My own words." * 30
    edit(long, check=False)
    edit("", check=False)
    assert versions() == ["", long, draft.body]


def test_a_second_tab_cannot_overwrite_the_first_unawares(app, draft, versions):
    opened = latest_version(app, draft.id).id
    save_edit(app, draft.id, draft.title, "First tab.", base=opened)
    with pytest.raises(EditedElsewhere):
        save_edit(app, draft.id, draft.title, "Second tab.", base=opened)
    save_edit(app, draft.id, draft.title, "Second tab.", base=opened, anyway=True)
    assert versions() == ["Second tab.", "First tab.", draft.body]


def test_a_save_that_is_sent_twice_is_no_conflict(app, draft):
    opened = latest_version(app, draft.id).id
    first, second = (save_edit(app, draft.id, draft.title, "One\r\n\r\nTwo", base=opened) for _ in range(2))
    assert first == second
    assert second.post.body == "One\n\nTwo"


def test_too_long_a_text_is_refused(draft, edit, versions):
    with pytest.raises(BadInput, match="50,000"):
        edit("word " * 10_001)
    assert versions() == [draft.body]


def test_typing_goes_on_during_a_slow_check(app, draft, edit, monkeypatch):
    begun, may_end, check = threading.Event(), threading.Event(), FactChecker.check

    def slowly(checker, claims):
        begun.set()
        assert may_end.wait(10)
        return check(checker, claims)

    monkeypatch.setattr(FactChecker, "check", slowly)
    edit(f"{FALSE} Fares will double.", check=False)
    with ThreadPoolExecutor() as threads:
        checking = threads.submit(check_edits, app, draft.id)
        assert begun.wait(10)
        edit(f"{FALSE} Fares will treble.", check=False)
        may_end.set()
    post = checking.result().post
    assert post.body == f"{FALSE} Fares will treble."
    assert ([flag.text for flag in post.flags], post.unchecked) == ([FALSE], ("Fares will treble.",))


def test_a_check_that_fails_leaves_the_edit_saved_and_marked(app, client, draft, monkeypatch):
    fields = {"title": draft.title, "body": FALSE, "version": latest_version(app, draft.id).id}
    monkeypatch.setattr(FactChecker, "check", lambda *_: 1 / 0)
    assert client.submit(f"/posts/{draft.id}/edit", fields, headers=JSON).json["unchecked"] == 1
    with pytest.raises(ZeroDivisionError):
        client.submit(f"/posts/{draft.id}/check", headers=JSON)
    assert client.html(f"/posts/{draft.id}").xpath("//*[@class='unchecked']/text()") == [FALSE]


def test_restoring_keeps_the_version_that_it_replaces(app, client, draft, edit, versions):
    first = latest_version(app, draft.id).id
    edit(FALSE)
    assert "three diesel ferries" in client.html(f"/posts/{draft.id}/versions/{first}").text_content()
    client.submit(f"/posts/{draft.id}/versions/{first}/restore")
    assert versions() == [draft.body, FALSE, draft.body]
    assert app.store.posts.get(draft.id) == draft


def test_a_version_from_before_a_second_run_can_still_be_edited(app, draft, edit):
    rewritten = replace(draft, body="Other words.", references=draft.references[1:], statements=draft.statements[1:])
    app.store.posts.save(replace(rewritten, references=draft.references[::-1]), app.clock())
    app.store.posts.save(draft, app.clock(), "restored")
    assert edit(f"{draft.body} {FALSE}").statements == draft.statements
