import re
from pathlib import Path

import pytest

from catchup.cli import main

DOCS = Path(__file__).parent.parent / "docs"


def test_every_command_is_documented():
    reference = (DOCS / "commands.md").read_text("utf-8")
    assert [name for name in main.commands if not re.search(f"`{name}[ `]", reference)] == []


@pytest.mark.parametrize("page", sorted(DOCS.glob("*.md")), ids=lambda page: page.name)
def test_links_lead_to_a_page_and_its_heading(page):
    for name, anchor in re.findall(r"\]\(([\w-]+\.md)?(?:#([\w-]+))?\)", page.read_text("utf-8")):
        headings = re.findall("^#+ (.*)", (DOCS / (name or page.name)).read_text("utf-8"), re.MULTILINE)
        assert not anchor or anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
