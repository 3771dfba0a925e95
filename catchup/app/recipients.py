"""Adding, testing and removing the addresses that digests go to."""

import itertools

from catchup.app import App, work
from catchup.app.delivering import targets, update_notice
from catchup.delivery.sending import UNUSABLE, Target, targets_at
from catchup.errors import BadInput, CatchUpError
from catchup.settings.values import as_list
from catchup.writing.digest.wording import wording_for

LONGEST_ADDRESS = 2000


def send_test(app: App, key: str) -> None:
    words = wording_for(app.settings.language)
    _target(app, key).send(words.test_title, words.test_text)


def add_target(app: App, address: str) -> None:
    """The address goes to data/secrets.env, and feeds.yaml gets its name."""
    if len(address) > LONGEST_ADDRESS:
        raise BadInput("An address may have 2,000 characters at most.")
    if not targets_at([address])[0].usable:
        raise BadInput(UNUSABLE)
    with work.stage(app, "addressing"):
        if address in app.settings.digest.deliver:
            raise BadInput("Digests already go to this address.")
        written = _written(app)
        name = next(name for n in itertools.count(1) if f"${{{(name := f'DIGEST_TO_{n}')}}}" not in written)
        app.settings_file.update({"digest.deliver": [*written, app.settings_file.save_secret(name, address)]})


def remove_target(app: App, key: str) -> None:
    with work.stage(app, "addressing"):
        address, written = _target(app, key).address, _written(app)
        removed = [entry for entry, meant in zip(written, app.settings.digest.deliver, strict=True) if meant == address]
        app.settings_file.update({"digest.deliver": [entry for entry in written if entry not in removed] or None})
    update_notice(app)


def _target(app: App, key: str) -> Target:
    if target := next((target for target in targets(app) if target.key == key), None):
        return target
    raise CatchUpError("This address has been changed or removed. Reload the page.")


def _written(app: App) -> list[str]:
    return list(as_list(app.settings_file.written("digest.deliver") or []))
