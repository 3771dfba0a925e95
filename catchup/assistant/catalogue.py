"""The steps that a workflow file can name to answer a request."""

from catchup.assistant.conversation import recall
from catchup.assistant.loop import Assistant
from catchup.writing.answer.lookup import lookup
from catchup.writing.answer.reply import answer
from catchup.writing.steps import Step


def steps(assistant: Assistant) -> tuple[Step, ...]:
    return (
        Step("recall", recall, "recall conversation chat history followup 会話 履歴"),
        Step("lookup", lookup, "lookup consult grounds 照会 根拠"),
        Step("answer", answer, "answer reply respond 回答 返答", final=True),
        Step("assist", assistant.assist, "assist assistant agent tools loop 助手 道具", final=True),
    )
