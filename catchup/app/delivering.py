"""Delivering digests, and the addresses that they go to."""

import itertools
from dataclasses import replace
from datetime import timedelta

from catchup.app import App, work
from catchup.delivery.sending import UNUSABLE, Target, targets_at
from catchup.errors import BadInput, CatchUpError
from catchup.records import Notice
from catchup.settings.values import as_list
from catchup.store.deliveries import Delivery
from catchup.store.digests import Digest
from catchup.writing.digest.chat import as_chat
from catchup.writing.digest.mail import as_mail
from catchup.writing.digest.wording import wording_for

WAITS = tuple(timedelta(minutes=minutes) for minutes in (1, 5, 30, 120, 360))  # between one try and the next
LONGEST_ADDRESS = 2000
NO_TARGETS = "There is nowhere to send a digest. Add an address under Digests, or as digest.deliver in feeds.yaml."
NOT_CONFIRMED = "The service has not confirmed the delivery."
UNDELIVERED = "A digest could not be delivered. The Digests page says why."


def targets(app: App) -> list[Target]:
    return targets_at(list(dict.fromkeys(app.settings.digest.deliver)))


def send(app: App, digest_id: int) -> list[tuple[Target, Delivery]]:
    """Delivers a digest now to each target that does not have it, and returns how it stands at every one."""
    if app.store.digests.get(digest_id) is None:
        raise BadInput(f"There is no digest {digest_id}.")
    require_targets(app)
    with work.stage(app, "delivering"):
        app.store.deliveries.queue(digest_id, (target.key for target in targets(app)), app.clock())
    deliver_pending(app)
    return deliveries(app, digest_id)


def require_targets(app: App) -> None:
    if not app.settings.digest.deliver:
        raise BadInput(NO_TARGETS)


def deliver_pending(app: App) -> None:
    """Sends the scheduled digests, and tries again where a delivery failed."""
    stored = app.store.deliveries
    with work.stage(app, "delivering"):
        for digest_id in stored.unaddressed():
            stored.queue(digest_id, (target.key for target in targets(app)), app.clock())
        for delivery in stored.due(app.clock(), max(WAITS)):
            if not app.stopping.is_set():
                _attempt(app, delivery)
        _update_notice(app)


def deliveries(app: App, digest_id: int) -> list[tuple[Target, Delivery]]:
    return _with_targets(app, app.store.deliveries.of(digest_id))


def failures(app: App) -> list[tuple[Target, Delivery]]:
    return _with_targets(app, app.store.deliveries.failing())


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
    _update_notice(app)


def _attempt(app: App, delivery: Delivery) -> None:
    stored, digest = app.store.deliveries, app.store.digests.get(delivery.digest_id)
    target = next((target for target in targets(app) if target.key == delivery.target), None)
    if target is None or digest is None:
        stored.save(replace(delivery, due=None))
        return
    # The try is on record before it is made, so a crash leaves a delivery that is tried again, within the limit.
    retry = app.clock() + WAITS[delivery.tries] if delivery.tries < len(WAITS) else None
    tried = replace(delivery, tries=delivery.tries + 1, due=retry)
    stored.save(tried if retry else replace(tried, error=NOT_CONFIRMED))
    try:
        target.send(wording_for(digest.language).title(digest), _body(app, digest, target))
    except CatchUpError as failure:
        stored.save(replace(tried, error=str(failure)))
    else:
        stored.save(replace(tried, due=None, sent=app.clock(), error=""))


def _body(app: App, digest: Digest, target: Target) -> str:
    base_url, form = app.settings.base_url, target.form
    link = f"{base_url.rstrip('/')}/digests/{digest.id}" if base_url else None
    return as_mail(digest, link, app.home.templates("mail")) if form.markup == "mail" else as_chat(digest, form, link)


def _update_notice(app: App) -> None:
    if failing := failures(app):
        names = ", ".join(dict.fromkeys(target.name for target, _ in failing))
        app.store.notices.post(Notice("delivery", UNDELIVERED, names))
    else:
        app.store.notices.clear("delivery")


def _with_targets(app: App, found: list[Delivery]) -> list[tuple[Target, Delivery]]:
    """Deliveries to an address that has been removed no longer matter."""
    return [(t, delivery) for t in targets(app) for delivery in found if delivery.target == t.key] if found else []


def _target(app: App, key: str) -> Target:
    if target := next((target for target in targets(app) if target.key == key), None):
        return target
    raise CatchUpError("This address has been changed or removed. Reload the page.")


def _written(app: App) -> list[str]:
    return list(as_list(app.settings_file.written("digest.deliver") or []))
