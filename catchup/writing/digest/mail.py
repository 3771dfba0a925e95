"""A digest as mail and as an Atom feed, from the templates in templates/mail/."""

import uuid
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

import jinja2

from catchup.clock import iso
from catchup.errors import BadInput
from catchup.store.digests import Digest
from catchup.writing.digest.chat import as_html
from catchup.writing.digest.markdown import markdown_body
from catchup.writing.digest.wording import wording_for


def as_mail(digest: Digest, link: str | None, folders: list[Path]) -> str:
    return _render(folders, "digest.html", digest=digest, words=wording_for(digest.language), link=link)


def as_atom(digests: Sequence[Digest], page: str, now: datetime, folders: list[Path]) -> str:
    """`page` is the address of the list of digests."""
    entries = [
        {
            "id": uuid.uuid5(uuid.NAMESPACE_URL, f"catchup:{iso(digest.made)}/{digest.id}").urn,
            "title": wording_for(digest.language).title(digest),
            "language": digest.language,
            "updated": iso(digest.made),
            "link": f"{page}/{digest.id}",
            "html": as_html(markdown_body(digest)),
        }
        for digest in digests
    ]
    return _render(folders, "digests.xml", entries=entries, page=page, updated=iso(digests[0].made if digests else now))


def _render(folders: list[Path], name: str, **values: object) -> str:
    loader = jinja2.FileSystemLoader(folders, encoding="utf-8-sig")
    templates = jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    try:
        return templates.get_template(name).render(values)
    except Exception as error:  # the user's template may raise anything, or not be UTF-8
        raise BadInput(f"templates/mail/{name} cannot be used: {error}") from error
