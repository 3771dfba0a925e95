"""Writing a post into a Hugo or Jekyll site, without harming anything that is there."""

import hashlib
import re
import unicodedata
from datetime import date
from itertools import count
from pathlib import Path

from catchup.disk import existing_folder, replace_file
from catchup.errors import BadInput, CatchUpError
from catchup.settings.schema import Publish

NO_FOLDER = "The publish folder does not exist. Create it, or choose another in the settings."
CHANGED = "The published file has been changed, so it is left alone. Move it away first."
LONGEST_NAME = 60  # characters, so that even those of four bytes fit a file name
_POSTS_IN_A_SITE = {"hugo": ("content", "content/posts"), "jekyll": ("_config.yml", "_posts")}
_HUGO_TAG = re.compile(r"\{\{(?:(<[^{}\n]*>|%[^{}\n]*%)\}\}|(?=[<%]))")
_LIQUID_TAG = re.compile(r"\{[{%]")


def posts_folder(publish: Publish, home: Path) -> Path:
    """The folder in the settings or, if that is a whole site, the one in it that holds posts."""
    if not (folder := existing_folder(publish.folder, home)):
        raise BadInput(f"{NO_FOLDER} ({publish.folder})")
    sign, inside = _POSTS_IN_A_SITE[publish.format]
    return (folder / inside if (folder / sign).exists() else folder).resolve()


def slug(title: str) -> str:
    """The title's words, fit for a file name and an address."""
    text = unicodedata.normalize("NFKC", title).lower().replace("’", "").replace("'", "")
    words = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in text).split()
    name = "-".join(words)
    if len(name) > LONGEST_NAME:
        name = name[: LONGEST_NAME + 1].rpartition("-")[0] or name[:LONGEST_NAME]
    # An index.md would turn Hugo's whole folder into one page.
    return "post" if name in ("", "index") else name


def file_stem(publish: Publish, title: str, day: date) -> str:
    return f"{day}-{slug(title)}" if publish.format == "jekyll" else slug(title)


def inert_title(publish: Publish, title: str) -> str:
    """Many Jekyll themes put a title into the page as it is."""
    return title.replace("<", "‹").replace(">", "›") if publish.format == "jekyll" else title


def inert(publish: Publish, document: str) -> str:
    """After the front matter, whatever looks like a shortcode or like Liquid is shown, not run."""
    front, fence, body = document.partition("\n---\n")
    if publish.format == "jekyll":
        return front + fence + _LIQUID_TAG.sub(r'{{ "\g<0>" }}', body)
    return front + fence + _HUGO_TAG.sub(_shown_by_hugo, body)


def _shown_by_hugo(tag: re.Match[str]) -> str:
    """Hugo's own escape works in code too, but only for a whole tag."""
    inside = tag[1]
    return "{{" + f"{inside[0]}/*{inside[1:-1]}*/{inside[-1]}" + "}}" if inside else r"\{\{"


def fingerprint(content: bytes) -> str:
    """A checkout that only changed the line endings has not changed the file."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def write_new(folder: Path, stem: str, content: bytes) -> Path:
    """Takes the first name that no page has, whatever that page's case or extension."""
    folder.mkdir(exist_ok=True)
    taken = {entry.stem.casefold() for entry in folder.iterdir()}
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    path = folder / f"{next(name for name in names if name.casefold() not in taken)}.md"
    path.touch(exist_ok=False)
    try:
        path.write_bytes(content)
    except BaseException:
        path.unlink()  # or the site would show part of a post
        raise
    return path


def write_over(path: Path, expected: str, content: bytes) -> None:
    """Replaces a file that is still as CatchUp left it, or that an interrupted try has brought up to date."""
    if path.is_symlink() or fingerprint(path.read_bytes()) not in (expected, fingerprint(content)):
        raise CatchUpError(f"{CHANGED} ({path})")
    replace_file(path, content)
