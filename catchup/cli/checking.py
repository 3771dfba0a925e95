"""catchup check."""

from typing import TYPE_CHECKING, Any, TextIO

import click

from catchup.cli.common import emit, json_option, open_app, progress_bars, say
from catchup.errors import BadInput

if TYPE_CHECKING:
    from catchup.app.checking import Checked

LONGEST_DRAFT = 200_000  # characters
LONGEST_PAIRS = 100_000_000

_TEXT_FILE = click.File(encoding="utf-8-sig")


@click.command()
@click.argument("draft", type=_TEXT_FILE, required=False)
@click.option("--pairs", type=_TEXT_FILE, help='Check JSON Lines of {"source", "claim"} instead.')
@json_option
def check(draft: TextIO | None, pairs: TextIO | None, as_json: bool) -> None:
    """Check each sentence of a Markdown DRAFT against the stored articles.

    Exits with 1 if any is unsupported. A file named - is standard input.
    """
    from catchup.app.outputs.reading import checked_json

    if draft and not pairs:
        results = _check_draft(draft)
    elif pairs and not draft:
        results = _check_pairs(pairs)
    else:
        raise click.UsageError("Give either a DRAFT or --pairs FILE.")
    for result in results:
        (emit if as_json else _show)(checked_json(result))
    supported = sum(result.verdict.supported for result in results)
    say(f"{supported} of {len(results)} supported.", err=as_json)
    click.get_current_context().exit(0 if supported == len(results) else 1)


def _check_draft(file: TextIO) -> list["Checked"]:
    from catchup.app.checking import check_sentences
    from catchup.text.markdown import markdown_sentences

    sentences = markdown_sentences(_read(file, LONGEST_DRAFT))
    if not sentences:
        raise BadInput(f"{file.name} has no sentences to check.")
    app = open_app()
    if not app.store.articles.last_id():
        raise BadInput("There are no stored articles to check against. Run `catchup refresh` first.")
    with progress_bars() as progress:
        app.models.download(progress, entailment=True)
        return check_sentences(app, sentences, progress)


def _check_pairs(file: TextIO) -> list["Checked"]:
    from catchup.app.checking import Checked, check_claims, read_pairs
    from catchup.text.markdown import ProseSentence

    claims = read_pairs(_read(file, LONGEST_PAIRS), file.name)
    if not claims:
        raise BadInput(f"{file.name} has no pairs to check.")
    app = open_app()
    with progress_bars() as progress:
        app.models.download(progress, entailment=True)
        verdicts = check_claims(app, list(claims.values()), progress)
    return [
        Checked(ProseSentence(claim.text, line), verdict)
        for (line, claim), verdict in zip(claims.items(), verdicts, strict=True)
    ]


def _read(file: TextIO, limit: int) -> str:
    not_text = BadInput(f"{file.name} is not UTF-8 text. Save it as UTF-8 and try again.")
    try:
        text = file.read(limit + 1)
    except UnicodeDecodeError:
        raise not_text from None
    if "\0" in text:
        raise not_text
    if len(text) > limit:
        raise BadInput(f"{file.name} is longer than {limit:,} characters. Check it in parts.")
    return text


def _show(row: dict[str, Any]) -> None:
    say(f"{'ok' if row['supported'] else 'UNSUPPORTED'}  line {row['line']}: {row['claim']}\n    {row['reason']}")
    for found in row["evidence"][:2]:
        say(f"    > {' '.join(found['quote'].split())}" + (f"\n      {found['url']}" if found["url"] else ""))
    say()


COMMANDS = [check]
