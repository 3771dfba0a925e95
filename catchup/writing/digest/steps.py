"""The steps of the digest's workflow."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from catchup.errors import CatchUpError
from catchup.models.errors import Interrupted, ModelUnavailable, Rejected
from catchup.records import BUILT_IN, Article
from catchup.store import Store
from catchup.store.digests import Digest, Item
from catchup.store.posts import Reference
from catchup.text.outlets import outlet_name
from catchup.writing.digest.choosing import Pick, Picks, choose
from catchup.writing.digest.markdown import as_markdown
from catchup.writing.digest.wording import Wording, wording_for
from catchup.writing.steps import Context, Refusal, Step

NOTHING_NEW = "There is nothing new since the last digest."
# XML has no way to write most of these, and the others would reorder the text that follows them.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]")


@dataclass(frozen=True)
class DigestSteps:
    summarise: Callable[[int], None]  # has the model write an article's summary, and stores it if it passes the check
    folder: Path

    @property
    def catalogue(self) -> tuple[Step, ...]:
        return (
            Step("select", self.select, "select pick unseen unread rank 選ぶ 選択 未読"),
            Step("condense", self.condense, "condense shorten summaries summarise summarize 要約"),
            Step("digest", self.digest, "digest assemble newsletter briefing ダイジェスト", final=True, risk="change"),
        )

    def select(self, context: Context) -> Picks:
        """Pick the top stories since the last digest."""
        picks = choose(context.store, context.now, context.settings.digest.stories)
        if waiting := len(picks.bookmark.but_for):
            context.think(f"Articles that are not analysed yet, and wait for the next digest: {waiting}.")
        if not picks.top:
            raise Refusal(NOTHING_NEW)
        return picks

    def condense(self, context: Context, picks: Picks) -> Picks:
        """Have the model write the summaries that the top stories lack."""
        leads = context.store.articles.by_ids(pick.article_ids[0] for pick in picks.top) if context.chat else []
        for article in (lead for lead in leads if lead.summary_by == BUILT_IN):
            if not context.store.runs.is_current(context.run):
                raise Interrupted
            if time.monotonic() > context.deadline:
                context.think("This run reached its time limit. The other stories keep their own sentences.")
                break
            try:
                self.summarise(article.id)
            except Interrupted:
                raise
            except CatchUpError as failure:
                context.think(f"{article.title}: {failure}")
                if isinstance(failure, ModelUnavailable) and not isinstance(failure, Rejected):
                    break
        return picks

    def digest(self, context: Context, picks: Picks) -> Digest:
        """Group the stories by topic, and keep the digest."""
        store = context.store
        with store.database.write():
            digest = store.digests.of_run(context.run.id)  # saved already, if the run was killed just afterwards
            if digest is None:
                if picks.follows != store.digests.last_id():  # another digest has told these stories meanwhile
                    picks = self.select(context)
                digest = store.digests.save(_assemble(context, picks), context.run.id, picks.bookmark)
        file = self.folder / f"{digest.made:%Y-%m-%d}-{digest.id}.md"
        try:
            self.folder.mkdir(exist_ok=True)
            file.write_text(as_markdown(digest), "utf-8")
        except OSError as error:
            context.think(f"The digest is kept in the app, but {file} could not be written: {error.strerror}.")
        return digest


def _assemble(context: Context, picks: Picks) -> Digest:
    language = context.settings.language
    words = wording_for(language)
    top, rest = (_items(context.store, some, words) for some in (picks.top, picks.rest))
    if not top:
        raise Refusal(NOTHING_NEW)
    return Digest(0, context.now, language, top, rest, picks.unlisted)


def _items(store: Store, picks: tuple[Pick, ...], words: Wording) -> tuple[Item, ...]:
    """A run may resume much later, when articles have been muted or removed."""
    stories = ((pick, [a for a in store.articles.by_ids(pick.article_ids) if not a.muted]) for pick in picks)
    return tuple(_item(pick, articles, words) for pick, articles in stories if articles)


def _item(pick: Pick, articles: list[Article], words: Wording) -> Item:
    lead = articles[0]
    summary, summary_by = lead.summary or "", lead.summary_by or BUILT_IN
    if pick.news and summary_by == BUILT_IN and not any(sentence in summary for sentence in pick.news):
        summary = pick.news[0]  # the stored one would only repeat what the user knows
    return Item(
        headline=_line(lead.translated_title or lead.title),
        summary=_line(summary),
        summary_by=summary_by,
        topic=_line(words.heading(lead.topic)),
        update=bool(pick.news),
        sources=tuple(map(_source, articles)),
    )


def _source(article: Article) -> Reference:
    outlet = outlet_name(_line(article.feed_title))
    return Reference(article.id, article.url, _line(article.title), outlet, article.date)


def _line(text: str) -> str:
    return _UNPRINTABLE.sub("", " ".join(text.split()))
