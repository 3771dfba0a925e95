"""Delivering digests, and trying again where that fails."""

from dataclasses import replace
from datetime import timedelta

from catchup.app import App, work
from catchup.delivery.sending import Target, targets_at
from catchup.errors import BadInput, CatchUpError
from catchup.records import Notice
from catchup.store.deliveries import Delivery
from catchup.store.digests import Digest
from catchup.writing.digest.chat import as_chat
from catchup.writing.digest.mail import as_mail
from catchup.writing.digest.wording import wording_for

WAITS = tuple(timedelta(minutes=minutes) for minutes in (1, 5, 30, 120, 360))  # between one try and the next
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


def deliver_pending(app: App) -> list[tuple[Target, Delivery]]:
    """Sends the scheduled digests, and tries again where a delivery failed. Returns how each try went."""
    stored = app.store.deliveries
    with work.stage(app, "delivering"):
        for digest_id in stored.unaddressed():
            stored.queue(digest_id, (target.key for target in targets(app)), app.clock())
        due = stored.due(app.clock(), max(WAITS))
        tried = [_attempt(app, delivery) for delivery in due if not app.stopping.is_set()]
        update_notice(app)
    return _with_targets(app, tried)


def deliveries(app: App, digest_id: int) -> list[tuple[Target, Delivery]]:
    return _with_targets(app, app.store.deliveries.of(digest_id))


def failures(app: App) -> list[tuple[Target, Delivery]]:
    return _with_targets(app, app.store.deliveries.failing())


def _attempt(app: App, delivery: Delivery) -> Delivery:
    stored, digest = app.store.deliveries, app.store.digests.get(delivery.digest_id)
    target = next((target for target in targets(app) if target.key == delivery.target), None)
    if target is None or digest is None:
        return stored.save(replace(delivery, due=None))
    # The try is on record before it is made, so a crash leaves a delivery that is tried again, within the limit.
    retry = app.clock() + WAITS[delivery.tries] if delivery.tries < len(WAITS) else None
    tried = replace(delivery, tries=delivery.tries + 1, due=retry)
    stored.save(tried if retry else replace(tried, error=NOT_CONFIRMED))
    try:
        target.send(wording_for(digest.language).title(digest), _body(app, digest, target))
    except CatchUpError as failure:
        return stored.save(replace(tried, error=str(failure)))
    return stored.save(replace(tried, due=None, sent=app.clock(), error=""))


def _body(app: App, digest: Digest, target: Target) -> str:
    base_url, form = app.settings.base_url, target.form
    link = f"{base_url.rstrip('/')}/digests/{digest.id}" if base_url else None
    return as_mail(digest, link, app.home.templates("mail")) if form.markup == "mail" else as_chat(digest, form, link)


def update_notice(app: App) -> None:
    if failing := failures(app):
        names = ", ".join(dict.fromkeys(target.name for target, _ in failing))
        app.store.notices.post(Notice("delivery", UNDELIVERED, names))
    else:
        app.store.notices.clear("delivery")


def _with_targets(app: App, found: list[Delivery]) -> list[tuple[Target, Delivery]]:
    """Deliveries to an address that has been removed no longer matter."""
    return [(t, delivery) for t in targets(app) for delivery in found if delivery.target == t.key] if found else []
