"""Scripted answers to the fact check's questions."""

import re

from catchup.analysis.factcheck.judge import CONTROLS

KNOWN = {question.statement: true for question, true in CONTROLS.items()}


def is_judging(prompt):
    return all(statement in prompt for statement in KNOWN)


def approve(prompt, accepts=lambda statement: True):
    """The answer of a judge that accepts these statements, and gets the controls right."""
    statements = re.findall(r'^Statement (\d+).*\n"""\n(.*)', prompt, re.MULTILINE)
    return "\n".join(f"{number}: {'yes' if KNOWN.get(text, accepts(text)) else 'no'}" for number, text in statements)
