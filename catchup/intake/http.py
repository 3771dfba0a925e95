"""Downloading: within limits of size and time, following redirects, and with a plain sentence for every failure."""

import asyncio
import errno
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.metadata import version
from typing import Self
from urllib.parse import unquote_to_bytes, urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp

from catchup.intake.failures import FetchFailed, Refused, TurnedAway, Unreachable
from catchup.intake.guard import check_name, guarded_socket, private_allowed
from catchup.text.urls import absolute, host_of, is_loopback, is_web, without_login

MAX_REDIRECTS = 10
MAX_HEADER_BYTES = 65_536
_REDIRECTS = (301, 302, 303, 307, 308)
_PERMANENT = (301, 308)
_NO_ROUTE = (errno.ENETUNREACH, errno.ENETDOWN, errno.EHOSTUNREACH, errno.EADDRNOTAVAIL)


@dataclass(frozen=True, slots=True)
class Limits:
    megabytes: int  # after decompression
    seconds: float  # for the whole download
    silence: float  # seconds to connect, or without a byte
    per_host: int = 4  # requests at once


@dataclass(frozen=True, slots=True)
class Response:
    status: int
    url: str  # after every redirect
    home: str  # after the permanent ones only
    headers: Mapping[str, str]
    media_type: str
    charset: str | None
    body: bytes


class Web:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._proxies = getproxies()
        self._session = aiohttp.ClientSession(
            # A connection kept for later would let a request skip the guard.
            connector=aiohttp.TCPConnector(limit=0, force_close=True, socket_factory=guarded_socket),
            timeout=aiohttp.ClientTimeout(sock_connect=limits.silence, sock_read=limits.silence),
            headers={"User-Agent": f"CatchUp/{version('catchup')} (self-hosted feed reader)"},
            cookie_jar=aiohttp.DummyCookieJar(),
            max_line_size=MAX_HEADER_BYTES,
            max_field_size=MAX_HEADER_BYTES,
        )

    async def get(self, url: str, *, owner: str, accept: str, conditions: Mapping[str, str] | None = None) -> Response:
        """`owner` is the address that the owner typed: only its host may be private, or is sent its password."""
        try:
            async with asyncio.timeout(self._limits.seconds):
                return await self._follow(url, owner, accept, conditions or {})
        except (aiohttp.ClientError, OSError, ValueError) as error:
            raise _explained(error, self._limits) from None

    async def _follow(self, url: str, owner: str, accept: str, conditions: Mapping[str, str]) -> Response:
        home = url
        for _ in range(MAX_REDIRECTS + 1):
            headers = {"Accept": accept, **conditions, **_authorisation(url, owner)}
            async with await self._request(url, headers, trusted=host_of(url) == host_of(owner)) as answer:
                if answer.status not in _REDIRECTS:
                    body = await self._read(answer)
                    return Response(answer.status, url, home, answer.headers, answer.content_type, answer.charset, body)
                target = absolute(answer.headers.get("Location"), without_login(url))
            if not target:
                raise FetchFailed("The site redirects to something that is not a web address.")
            if answer.status in _PERMANENT and home == url:
                home, conditions = target, {}  # a new home has to show what it holds
            url = target
        raise FetchFailed("The site redirects in a circle.")

    async def _request(self, url: str, headers: Mapping[str, str], *, trusted: bool) -> aiohttp.ClientResponse:
        proxy = self._proxy_for(url)
        if proxy and not trusted:
            await check_name(host_of(url))
        private_allowed.set(trusted or proxy is not None)
        return await self._session.get(without_login(url), headers=headers, proxy=proxy, allow_redirects=False)

    def _proxy_for(self, url: str) -> str | None:
        proxy = self._proxies.get(urlsplit(url).scheme) or self._proxies.get("all")
        host = host_of(url)
        if not proxy or is_loopback(host) or host.endswith(".localhost") or proxy_bypass(host):
            return None
        proxy = proxy if "://" in proxy else f"http://{proxy}"
        if not is_web(proxy):
            raise Unreachable("The proxy named in the environment is not an http or https proxy.")
        return proxy

    async def _read(self, answer: aiohttp.ClientResponse) -> bytes:
        if answer.status >= 300 and answer.status != 304:
            raise Refused(answer.status, answer.headers.get("Retry-After"))
        if answer.content_type.startswith(("audio/", "video/")):
            raise FetchFailed("This address gives audio or video, not text.")
        chunks, size = [], 0
        async for chunk in answer.content.iter_any():
            chunks.append(chunk)
            size += len(chunk)
            if max(size, answer.content_length or 0) > self._limits.megabytes * 1_000_000:
                raise FetchFailed(f"It is larger than the limit of {self._limits.megabytes} MB.")
        return b"".join(chunks)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._session.close()


def _authorisation(url: str, owner: str) -> dict[str, str]:
    target, typed = urlsplit(url), urlsplit(owner)
    same_site = (target.hostname, target.port) == (typed.hostname, typed.port)
    if not typed.username or not same_site or target.scheme not in (typed.scheme, "https"):
        return {}
    login = unquote_to_bytes(f"{typed.username}:{typed.password or ''}")
    return {"Authorization": f"Basic {b64encode(login).decode()}"}


def _explained(error: Exception, limits: Limits) -> FetchFailed:
    match error:
        case aiohttp.ClientProxyConnectionError():
            return Unreachable("The proxy cannot be reached.")
        case aiohttp.ClientConnectorDNSError():
            return Unreachable("The site's name cannot be found.")
        case aiohttp.ClientSSLError():
            return FetchFailed("The site's certificate is not valid, or no secure connection could be made.")
        case aiohttp.ConnectionTimeoutError() | OSError() if _found_no_route(error):
            return Unreachable("The site cannot be reached.")
        case aiohttp.ClientConnectorError():
            return TurnedAway("The site does not accept connections.")
        case aiohttp.ClientHttpProxyError():
            return TurnedAway("The proxy does not let CatchUp through to the site.")
        case aiohttp.SocketTimeoutError():
            return FetchFailed(f"The site sent nothing for {limits.silence:g} seconds.")
        case TimeoutError():
            return FetchFailed(f"The site took more than {limits.seconds:g} seconds to answer in full.")
        case ValueError():
            return FetchFailed("The address is not valid.")
    return FetchFailed("The site broke off its answer, or sent one that makes no sense.")


def _found_no_route(error: OSError) -> bool:
    return isinstance(error, aiohttp.ConnectionTimeoutError) or error.errno in _NO_ROUTE
