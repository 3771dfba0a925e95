"""The check step: nothing reaches the post but what its passages support."""

from catchup.store.posts import Post
from catchup.writing.material import Draft
from catchup.writing.steps import Context, Refusal
from catchup.writing.telling.composing import Composer
from catchup.writing.telling.quoting import Quoter
from catchup.writing.telling.ruling import rule_on
from catchup.writing.telling.verifying import settled_headings
from catchup.writing.telling.wording import wording_for


def check(context: Context, draft: Draft) -> Post:
    """Check every sentence and heading against its source, and repair or remove what fails."""
    quoter = Quoter(wording_for(draft.language), context.now)
    plan = settled_headings(context, draft.plan, quoter)
    items = [
        (sentence, section.passages)
        for section, sentences in zip(plan.sections, draft.sentences, strict=True)
        for sentence in sentences
    ]
    rulings = iter(rule_on(context, items, draft.language, quoter))
    composer = Composer(context.checker, quoter)
    for section, sentences in zip(plan.sections, draft.sentences, strict=True):
        composer.add_section(section, [next(rulings) for _ in sentences])
    if not composer.statements:
        raise Refusal("Nothing that was drafted passed the fact check.")
    post = composer.post(context.run.id, plan.title.text, draft.language, draft.written_by)
    if context.store.runs.is_current(context.run):
        context.store.posts.save(post, context.now)
    return post
