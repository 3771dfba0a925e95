"""Web addresses: as people type them, as feeds give them, and as they may be shown."""

import ipaddress
import re
from collections.abc import Callable
from functools import lru_cache
from urllib.parse import urljoin, urlsplit

MASK = "***"
MAX_LENGTH = 8000
_TRACKER = re.compile(
    r"(?:utm_\w+|fbclid|gclid|dclid|[gw]braid|msclkid|yclid|twclid|igshid|mc_[ce]id|mkt_tok|_hsenc|_hsmi|vero_id"
    r"|oly_(?:enc|anon)_id|at_(?:medium|campaign)|ns_(?:mchannel|source|campaign)|[mp]t?[mk]_campaign|wt_mc|xtor)="
)
_TRACKED = re.compile(f"[?&#;]{_TRACKER.pattern}")
_FEED_SCHEME = re.compile(r"^(?:feed|rss|pcast|itpc|podcast):(?://)?(?!\d+(?:/|$))", re.I)
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*://|(?:mailto|javascript|data|urn|file):", re.I)
_ORIGIN = re.compile(r"[^/]*//[^/?#]*")
_HOST = re.compile(r"[\w.-]+|[0-9a-f:.]+")
_NOT_TEXT = re.compile(r"[\x00-\x1f\ud800-\udfff]")
_LOGIN = re.compile(r"(?<=://)[^/?#]*@")
# A password, a token in place of a user's name or in a private path, or a parameter named like a credential.
_SECRET = re.compile(
    r"(^\w+://[^/?#:]*:)([^/?#]+)(?=@)"
    r"|(^\w+://)([^/?#:]+)(?=:?@[^@/?#]*(?:[/?#]|$))"
    r"|(/private/)([\w-]{16,})"
    r"|([?&;](?:[\w-]*(?:token|secret|password|passwd|passkey|signature)|pass|pwd?|auth\w{0,3}(?<!author))=)([^&#]+)"
    r"|([?&;](?:[\w-]*key|sig|hash|code|feed(?==[0-9a-f]{32}))=)([^&#]{12,})",
    re.I,
)


def typed_address(text: str) -> str:
    """The http(s) address that a person meant. Raises ValueError, with the reason."""
    address = _FEED_SCHEME.sub("", text.strip().strip("<>“”‘’\u200b\ufeff"))
    if not _SCHEME.match(address):
        address = address.removeprefix("//")
        host = host_of(f"//{address}")
        if "." not in host and ":" not in address and host != "localhost":
            raise ValueError(f"“{masked(text)}” is not a web address")
        address = f"{'http' if is_local(host) else 'https'}://{address}"
    if not is_web(address) or re.search(r"\shttps?://", address):
        raise ValueError(f"“{masked(text)[:200]}” is not an http or https address")
    scheme, rest = address.split(":", 1)
    return f"{scheme.lower()}:{rest}"


def is_web(url: str) -> bool:
    origin = _ORIGIN.match(url)
    return bool(origin and len(url) <= MAX_LENGTH and _is_web_origin(origin[0]) and not _NOT_TEXT.search(url))


@lru_cache(maxsize=256)  # a feed's links share a few
def _is_web_origin(origin: str) -> bool:
    try:
        parts = urlsplit(origin)
        return bool(parts.scheme in ("http", "https") and parts.port != 0 and _HOST.fullmatch(parts.hostname or ""))
    except ValueError:
        return False


def host_of(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""


def origin_of(url: str) -> str:
    """Its scheme, host and port."""
    parts = urlsplit(without_login(url))
    return f"{parts.scheme}://{parts.netloc}"


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def is_local(host: str) -> bool:
    """Whether the name alone shows that a host is on this machine or its network."""
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith((".localhost", ".local", ".lan", ".internal", ".home.arpa"))


def address_key(url: str) -> str:
    """The same for every way of writing one address, and when its password changes."""
    parts = urlsplit(url)
    port = "" if parts.port in (None, {"http": 80, "https": 443}[parts.scheme]) else f":{parts.port}"
    user = f"{parts.username}@" if parts.username else ""
    return f"{parts.scheme}://{user}{parts.hostname}{port}{parts.path or '/'}?{parts.query}".removesuffix("?")


def loose_key(url: str) -> str:
    """The same for addresses that differ only in scheme, `www.`, a last slash or a secret."""
    parts = urlsplit(address_key(masked(url)))
    return f"{parts.netloc.removeprefix('www.')}{parts.path.rstrip('/')}?{parts.query}"


def absolute(link: str | None, base: str) -> str | None:
    """A link from a feed or a page as an http(s) address, or None if it cannot be one."""
    if not link or not (link := re.sub(r"[\t\r\n]", "", link).strip()):
        return None
    try:
        url = link if link.startswith(("http://", "https://")) else urljoin(base, link)
    except ValueError:
        return None
    return url if is_web(url) else None


def has_trackers(text: str) -> bool:
    return _TRACKED.search(text) is not None


def without_trackers(url: str) -> str:
    if not has_trackers(url):
        return url
    address, _, fragment = without_parameters(url, _TRACKER.match).partition("#")
    return f"{address}#{fragment}" if fragment and not _TRACKER.match(fragment) else address


def without_parameters(url: str, unwanted: Callable[[str], object]) -> str:
    """Drops each `name=value` that is unwanted, and leaves the rest exactly as it was."""
    address, mark, fragment = url.partition("#")
    path, _, query = address.partition("?")
    kept = "&".join(pair for pair in query.split("&") if not unwanted(pair))
    return path + (f"?{kept}" if kept else "") + mark + fragment


def without_login(url: str) -> str:
    return _LOGIN.sub("", url, count=1)


def secrets_in(url: str) -> list[str]:
    return [found[found.lastindex or 0] for found in _SECRET.finditer(url)]


def replace_secrets(url: str, replacement: Callable[[str], str]) -> str:
    def replace(found: re.Match[str]) -> str:
        secret = found[found.lastindex or 0]
        return found[0].removesuffix(secret) + replacement(secret)

    return _SECRET.sub(replace, url)


def masked(url: str) -> str:
    return replace_secrets(url, lambda secret: secret if re.fullmatch(r"\$\{\w+\}", secret) else MASK)
