"""Who may ask what. Every request passes here before it is routed."""

import hashlib
import hmac
from collections.abc import Collection
from typing import Any
from urllib.parse import urlsplit

from litestar import Request, Response
from litestar.datastructures import Cookie, MutableScopeHeaders
from litestar.enums import ScopeType
from litestar.exceptions import HTTPException, NotAuthorizedException, PermissionDeniedException
from litestar.response import Redirect
from litestar.types import ASGIApp, Message, Receive, Scope, Send

from saveends.web.problems import AnyRequest, answer

LOOPBACK = ("localhost", "127.0.0.1", "::1")
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
        " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
COOKIE_SECONDS = 365 * 24 * 3600

_KEYLESS = ("/static/", "/watch/", "/openapi.json/", "/api/seat/")
# Any site can post a form or plain text. These two need a preflight, which nothing here grants.
_BODY_TYPES = ("application/json", "application/octet-stream")


def same_secret(given: str, secret: str) -> bool:
    """Compare in a time that tells nothing about the secret."""
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode(errors="replace"))


def bearer_token(request: AnyRequest) -> str:
    """The key or the seat's token in a request's Authorization header; else empty."""
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


class Guard:
    """Wraps the app. All is the game master's alone, but for the paths in `_KEYLESS`."""

    def __init__(self, app: ASGIApp, key: str, hosts: Collection[str]) -> None:
        self.app = app
        self.key = key
        self.hosts = {*LOOPBACK, *hosts}
        self.stamp = hashlib.sha256(key.encode(errors="replace")).hexdigest()
        # Cookies ignore ports, so two trackers on one computer need two names.
        self.cookie = f"saveends-{hashlib.sha256(self.stamp.encode()).hexdigest()[:8]}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != ScopeType.HTTP:
            await self.app(scope, receive, send)
            return

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableScopeHeaders.from_message(message)
                for name, value in HEADERS.items():
                    headers[name] = value
            await send(message)

        request: AnyRequest = Request(scope)
        try:
            self._check_sender(request)
            response = self._sign_in(request)
        except HTTPException as error:
            response = answer(request, error)
        app = response.to_asgi_response(None, request) if response else self.app
        await app(scope, receive, with_headers)

    def _check_sender(self, request: AnyRequest) -> None:
        headers, server = request.headers, request.scope.get("server")
        host = headers.get("host", "").lower()
        try:
            name = urlsplit(f"//{host}").hostname
        except ValueError:
            name = None
        # The address that was dialled is ours even if the network has changed since the start.
        if "@" in host or name not in {*self.hosts, *(server[:1] if server else ())}:
            raise PermissionDeniedException("This tracker does not answer to that host name.")
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            raise PermissionDeniedException("This tracker takes no requests from other sites.")

    def _sign_in(self, request: AnyRequest) -> Response[Any] | None:
        """Let a request by, refuse it, or trade the key in its link for a cookie."""
        path = request.scope["path"]
        if f"{path}/".startswith(_KEYLESS):
            _check_body(request)
            return None
        if path == "/" and same_secret(request.query_params.get("key", ""), self.key):
            cookie = Cookie(self.cookie, value=self.stamp, max_age=COOKIE_SECONDS, httponly=True)
            return Redirect("/", status_code=303, cookies=[cookie])
        token = bearer_token(request)
        bearer = token and same_secret(token, self.key)
        if not (bearer or same_secret(request.cookies.get(self.cookie, ""), self.stamp)):
            raise NotAuthorizedException(
                "This needs the game master's key. Open the link that `saveends serve` printed, or"
                " send the key as Authorization: Bearer. A browser must allow this site's cookie."
            )
        _check_body(request)
        return None


def _check_body(request: AnyRequest) -> None:
    headers = request.headers
    has_body = headers.get("content-length", "0") != "0" or "transfer-encoding" in headers
    if has_body and request.content_type[0] not in _BODY_TYPES:
        raise HTTPException(
            "Send JSON as application/json, and a file as application/octet-stream.",
            status_code=415,
        )
