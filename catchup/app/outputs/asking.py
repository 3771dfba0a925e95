"""A turn of a conversation with the assistant."""

from typing import Any

from catchup.app import App
from catchup.app.asking import Exchange
from catchup.app.outputs.writing import digest_json, run_json, sentences_json
from catchup.assistant.tools import call_in_words
from catchup.store.posts import Post
from catchup.text.escaping import escape_markdown
from catchup.writing.exporting import as_markdown, with_footnotes


def exchange_json(app: App, told: Exchange) -> dict[str, Any]:
    text = (told.post or told.turn.answer) if told.run.status == "done" else None
    return run_json(app, told.run) | {
        "conversation": told.turn.conversation_id,
        "markdown": _markdown(app, told, text),
        "sentences": sentences_json(text.statements, text.references) if text else [],
        "suggestions": told.run.suggestions,
        "actions": [
            {"id": c.id, "tool": c.tool, "arguments": c.arguments, "risk": c.risk, "state": c.state} for c in told.calls
        ],
    }


def _markdown(app: App, told: Exchange, text: Post | None) -> str:
    if told.digest:
        return str(digest_json(told.digest)["markdown"])
    if text and told.post:
        return as_markdown(text, app.settings.zone)
    blocks = [escape_markdown(f"{call_in_words(c.tool, c.arguments)}: {result.text}") for c, result in told.outcomes]
    blocks.append(with_footnotes(text, app.settings.zone).strip() if text else escape_markdown(told.run.message))
    return "\n\n".join(filter(None, blocks)) + "\n"
