"""Reaches a server's staff routes through its gateway, for commands that would otherwise open the store."""

import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated
from urllib.parse import urlsplit

import msgspec
import typer

from gaiden_platform.settings import BadInput

if TYPE_CHECKING:
    from urllib.error import HTTPError

PATIENCE_S = 150
RESEND_S = 30  # From the first try.
PAUSE_S = 0.5
BUSY = (502, 503, 504)  # The gateway's own, and a proxy's while gateways come and go.

Url = Annotated[
    str | None, typer.Option(envvar="GAIDEN_URL", help="Ask this gateway, rather than opening a store.")
]
Token = Annotated[
    str | None,
    typer.Option(envvar="GAIDEN_TOKEN", help="From `gaiden staff token`. The variable keeps it out of `ps`."),
]


class InDoubt(BadInput):
    """The request may or may not have been carried out."""


class Remote:
    def __init__(self, url: str, token: str | None, *, public: bool = False) -> None:
        self._url, self._token = url.strip().rstrip("/"), (token or "").strip()
        try:
            parts = urlsplit(self._url)
            well_formed = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            well_formed = False
        if not well_formed:
            raise BadInput(f"--url is {url!r}: expected a gateway such as https://gaiden.example.com")
        if not public and not (self._token and self._token.isascii() and self._token.isprintable()):
            raise BadInput("--url needs a staff token in --token or GAIDEN_TOKEN: see `gaiden staff token`")

    @staticmethod
    def chosen(url: str | None, token: str | None, data: Path | None) -> "Remote | None":
        """`--data` wins, as the URL may come from the environment."""
        return Remote(url, token) if url and data is None else None

    def call(self, path: str, body: object = None) -> bytes:
        """GET, or POST with a JSON body. Resends while busy, then raises BadInput with the reason."""
        from http.client import HTTPException, IncompleteRead
        from urllib.error import HTTPError
        from urllib.request import Request, urlopen

        data = None if body is None else msgspec.json.encode(body)
        request = Request(self._url + path, data, {"Content-Type": "application/json"})
        if self._token:
            request.add_unredirected_header("Authorization", f"Bearer {self._token}")
        deadline = time.monotonic() + RESEND_S
        while True:
            try:
                with urlopen(request, timeout=PATIENCE_S) as response:
                    answer: bytes = response.read()
                    return answer
            except HTTPError as error:
                with error:
                    if error.code not in BUSY or time.monotonic() >= deadline:
                        kind = BadInput if error.code < 500 else InDoubt
                        raise kind(f"{self._url}: {_reason(error)}") from None
            except (OSError, HTTPException) as error:
                cause = getattr(error, "reason", error)
                cut = isinstance(cause, ConnectionResetError | BrokenPipeError | IncompleteRead)
                if not cut or time.monotonic() >= deadline:
                    raise InDoubt(f"{self._url}: {cause}") from None
            time.sleep(PAUSE_S)


def _reason(error: "HTTPError") -> object:
    try:
        return msgspec.json.decode(error.read(), type=dict)["reason"]
    except (msgspec.DecodeError, KeyError):
        return f"{error.code} {error.reason}"
