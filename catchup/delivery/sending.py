"""Sending a message to an Apprise address. The address is a secret, so it appears in no name, error or log."""

import hashlib
import logging
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import unquote

import apprise

from catchup.errors import CatchUpError

SECONDS_TO_SEND = 120
MAIL_SIZE = 32_768  # a service that takes this much HTML is a mail service
MARKDOWN_SIZE = 8_000  # Slack takes more, and then cuts it off
UNUSABLE = "Apprise does not understand this address. Check it against Apprise’s page for the service."
FAILED = "The service could not be reached, or did not accept the message."

Markup = Literal["mail", "html", "markdown", "text"]

# Apprise's log quotes addresses, so it goes nowhere but into the result of a delivery, to say why that failed.
_log = logging.getLogger("apprise")
_log.propagate = False
_log.setLevel(logging.DEBUG)


@dataclass(frozen=True)
class Form:
    """What a service can show."""

    markup: Markup
    size: int  # in bytes, for the title and the body together


@dataclass(frozen=True)
class Target:
    key: str  # stands for the address in the database and in forms
    name: str
    address: str = field(repr=False)
    service: apprise.NotifyBase | None = field(repr=False)

    @property
    def usable(self) -> bool:
        return self.service is not None

    @property
    def form(self) -> Form:
        service = self._service()
        markup, size = service.resolve_format(), service.body_maxlen
        if markup == apprise.NotifyFormat.HTML:
            return Form("mail" if size >= MAIL_SIZE else "html", size)
        if markup == apprise.NotifyFormat.MARKDOWN:
            return Form("markdown", min(size, MARKDOWN_SIZE))
        return Form("text", size)

    def send(self, title: str, body: str) -> None:
        """The body is in this target's form."""
        service = self._service()
        with apprise.Apprise(service).notify(
            body, title, body_format=service.resolve_format(), timeout=SECONDS_TO_SEND, log_level=logging.DEBUG
        ) as result:
            if not result:
                detail = _without_secrets(_cause(result), self.address)[:300]
                raise CatchUpError(f"{FAILED} ({detail})" if detail else FAILED)

    def _service(self) -> apprise.NotifyBase:
        if self.service is None:
            raise CatchUpError(UNUSABLE)
        return self.service


def targets_at(addresses: Sequence[str]) -> list[Target]:
    """One for each address, in order. Each is named for its service, and numbered if there are several."""
    asset = apprise.AppriseAsset(app_id="CatchUp", app_desc="CatchUp", app_url="", image_url_mask="", image_url_logo="")
    seen: Counter[str] = Counter()
    targets = []
    for address in addresses:
        service = apprise.Apprise.instantiate(address, asset=asset)
        name = str(service.service_name) if service else "Unknown service"
        seen[name] += 1
        key = hashlib.sha256(address.encode()).hexdigest()[:12]
        targets.append(Target(key, name if seen[name] == 1 else f"{name} {seen[name]}", address, service))
    return targets


def _cause(result: apprise.AppriseResult) -> str:
    """What went wrong, such as a refused password, is often logged only as a detail."""
    said = " ".join(e.message for e in result.logs() if e.level in ("WARNING", "ERROR") or "Exception" in e.message)
    from_the_system = re.search(r"\[Errno -?\d+\] ([\w ]+)", said)
    return from_the_system[1] if from_the_system else said.replace("Socket Exception: ", "")


def _without_secrets(text: str, address: str) -> str:
    """Any part of an address may be the secret one: a topic, a token, even the host."""
    rest = address.partition("://")[2]
    written = set(re.split(r"[/:@?&=,]", rest))
    parts = {form for part in written for form in (part, unquote(part)) if len(form) > 2}
    for part in sorted(parts, key=len, reverse=True):
        text = re.sub(re.escape(part), "…", text, flags=re.IGNORECASE)
    return " ".join(text.split())
