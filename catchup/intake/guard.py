"""Keeps the links and redirects that feeds give away from the owner's own network."""

import asyncio
import ipaddress
import socket
from contextlib import suppress
from contextvars import ContextVar

from aiohttp import AddrInfoType

from catchup.intake.failures import FetchFailed

private_allowed: ContextVar[bool] = ContextVar("private_allowed", default=False)

_NAT64 = ipaddress.ip_network("64:ff9b::/96")


def is_public(ip: str) -> bool:
    address = ipaddress.ip_address(ip)
    if isinstance(address, ipaddress.IPv6Address):
        translated = ipaddress.IPv4Address(address.packed[-4:]) if address in _NAT64 else None
        address = address.ipv4_mapped or address.sixtofour or translated or address
    return address.is_global and not address.is_multicast


def guarded_socket(target: AddrInfoType) -> socket.socket:
    """Sees the very address that is about to be connected to, so a name cannot change its answer after the check."""
    family, kind, protocol, _, address = target
    if not private_allowed.get():
        _require_public(str(address[0]))
    return socket.socket(family, kind, protocol)


async def check_name(host: str) -> None:
    """For a request through a proxy, where the socket sees only the proxy. A name that only it knows may pass."""
    with suppress(socket.gaierror):
        for *_, address in await asyncio.get_running_loop().getaddrinfo(host, None):
            _require_public(str(address[0]))


def _require_public(ip: str) -> None:
    if not is_public(ip):
        raise FetchFailed("It leads to a private address on another host, which CatchUp does not follow.")
