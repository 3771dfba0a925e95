"""Scripted answers to the fact check's questions."""

import re

from catchup.analysis.factcheck.judge import CONTROL


def is_judging(prompt):
    return CONTROL.statement in prompt


def approve(prompt, accepts=lambda statement: True):
    """The answer of a judge that accepts these statements, and sees through the control."""
    statements = re.findall(r'^Statement (\d+).*\n"""\n(.*)', prompt, re.MULTILINE)
    return "\n".join(
        f"{number}: {'yes' if text != CONTROL.statement and accepts(text) else 'no'}" for number, text in statements
    )
