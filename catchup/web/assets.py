"""Keeping pages light: compression, and static files that are cached until they change."""

import gzip
import zlib
from functools import cache
from pathlib import Path
from typing import Any

from flask import Flask, request
from werkzeug import Response

from catchup.app import App

STATIC = Path(__file__).parent / "static"
_COMPRESSIBLE = ("text/", "application/json", "application/atom+xml", "image/svg+xml")
_WORTH_COMPRESSING = 500  # bytes


def install(web: Flask, app: App) -> None:
    web.url_defaults(_add_version)
    web.after_request(_cache_static)
    web.after_request(_compress)


def _add_version(endpoint: str, values: dict[str, Any]) -> None:
    if endpoint == "static":
        values["v"] = _version(values["filename"])


@cache
def _version(filename: str) -> str:
    return f"{zlib.crc32((STATIC / filename).read_bytes()):x}"


def _cache_static(response: Response) -> Response:
    if request.endpoint == "static" and "v" in request.args and response.status_code == 200:
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    return response


def _compress(response: Response) -> Response:
    if response.status_code != 200 or not (response.mimetype or "").startswith(_COMPRESSIBLE):
        return response
    response.vary.add("Accept-Encoding")
    if request.accept_encodings["gzip"] and (response.content_length or 0) > _WORTH_COMPRESSING:
        response.direct_passthrough = False
        response.set_data(gzip.compress(response.get_data(), 5, mtime=0))
        response.content_encoding = "gzip"
    return response
