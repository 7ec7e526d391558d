"""The page, the view and the screens of a room, over plain HTTP. docs/phones.md states its limits.

A page asks for its screen, and is answered once that differs from the one that it has. That needs no WebSocket, which
some phones refuse to open to a plain IP address.
"""

import asyncio
import html
import logging
import re
import socket
from collections.abc import Collection
from contextlib import suppress
from hashlib import blake2s
from importlib.resources import files
from ipaddress import ip_address
from time import monotonic

import msgspec
from aiohttp import web

from rules.core.refusal import Refusal
from tracker.phones.messages import DECODER
from tracker.phones.networks import listen
from tracker.phones.room import WRONG_ADDRESS, Phone, Room

MOST_PHONES = 32
MOST_BYTES = 4096
# For each phone's messages, and for each address's requests: how many a second, and how many at once.
MESSAGES, REQUESTS = (10, 30), (40, 400)
# A wrong token counts as so many requests.
_A_WRONG_TOKEN = 20
_MOST_CONNECTIONS = 256
# With no news for this long a page is told so, and thus knows that the app still runs.
BEAT_SECONDS = 5
_A_KEY = re.compile("[0-9a-f]{32}")
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
    "Server": "Roundkeeper",
}
# What a stranger sends must not reach the GM's terminal.
_SILENT = logging.Logger("phones", logging.CRITICAL + 1)


class _Allowance:
    def __init__(self, a_second: int, at_once: int) -> None:
        self._a_second, self._most, self._left, self._then = a_second, at_once, float(at_once), monotonic()

    def take(self, count: int = 1) -> bool:
        now = monotonic()
        self._left, self._then = min(self._most, self._left + (now - self._then) * self._a_second), now
        if self._left < 1:
            return False
        self._left -= count
        return True


def _refusal(request: web.Request, status: int, why: str) -> web.Response:
    """For someone who has opened the address, a page that a phone shows at a readable size."""
    if "text/html" not in request.headers.get("Accept", ""):
        return web.Response(status=status, text=why)
    head = '<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">'
    page = f'<!doctype html><html lang="en">{head}<title>Roundkeeper</title><h1>Roundkeeper</h1><p>{html.escape(why)}'
    return web.Response(status=status, text=page, content_type="text/html")


def _json(value: object) -> web.Response:
    return web.Response(body=msgspec.json.encode(value), content_type="application/json")


class Server:
    def __init__(self, room: Room, listening: socket.socket, names: Collection[str] = ()) -> None:
        """`names` are those by which it may be asked for, beside any plain address."""
        self.room, self.listening = room, listening
        self._names = {"localhost", *(name.lower() for name in names)}
        self._allowances: dict[str, _Allowance] = {}
        # The requests that wait for a new screen, and what wakes them.
        self._waiting: list[web.Request] = []
        self._news = asyncio.Event()
        page = files("tracker.phones").joinpath("page")
        self._files = {each.name: each.read_bytes() for each in page.iterdir() if each.name.endswith(tuple(_TYPES))}

    def _is_ours(self, request: web.Request) -> bool:
        """A stranger's page can point its own name at this machine, but cannot be a plain address of it."""
        host = request.headers.get("Host", "")
        found = re.fullmatch(r"(?:\[([0-9a-fA-F:]+)\]|([A-Za-z0-9.-]+))(?::[0-9]{1,5})?", host)
        if not found:
            return False
        with suppress(ValueError):
            return bool(ip_address(found[1] or found[2]))
        return (found[1] or found[2]).lower() in self._names

    def _allowance(self, whose: str, limits: tuple[int, int]) -> _Allowance:
        if len(self._allowances) > 1000:
            self._allowances.clear()
        return self._allowances.setdefault(whose, _Allowance(*limits))

    def _why_refused(self, request: web.Request, token: str) -> tuple[int, str] | None:
        allowance = self._allowance(request.remote or "", REQUESTS)
        if not allowance.take():
            return 429, "Too many requests. Wait a moment."
        if not self._is_ours(request):
            return 403, "Roundkeeper answers only to the address that the GM gave."
        origin = request.headers.get("Origin")
        if origin != f"http://{request.host}" and (origin is not None or request.method == "POST"):
            return 403, "Roundkeeper answers only to its own page."
        if not self.room.serves_the_page_at(token):
            allowance.take(_A_WRONG_TOKEN)
            return 404, WRONG_ADDRESS
        return None

    async def _answer(self, request: web.Request) -> web.Response:
        token, slash, name = request.path[1:].partition("/")
        if refused := self._why_refused(request, token):
            return _refusal(request, *refused)
        if request.method not in (("POST",) if name == "send" else ("GET", "HEAD")):
            return _refusal(request, 405, "Nothing is sent this way.")
        if not slash:
            return web.Response(status=307, headers={"Location": f"/{token}/"})
        if (name := name or self.room.front_page) in self._files:
            return web.Response(body=self._files[name], content_type=_TYPES[name.partition(".")[2]], charset="utf-8")
        key = request.headers.get("X-Phone", "")
        phone = Phone(token, key if _A_KEY.fullmatch(key) else "")
        if why := self.room.why_shut_out(phone):
            return _refusal(request, 404, why)
        if name in ("screen", "tv"):
            return await self._next_screen(request, phone, name == "tv")
        if name == "send":
            return await self._take(request, phone)
        return _json(self.room.view) if name == "view.json" else _refusal(request, 404, "There is no such page.")

    async def _add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(_HEADERS)

    async def _new_screen(self, phone: Phone, shown: str, is_a_tv: bool) -> web.Response:
        while not (why := self.room.why_shut_out(phone)):
            news = self._news
            if self.room.is_up_to_date():
                body = msgspec.json.encode(self.room.for_a_tv() if is_a_tv else self.room.screen(phone))
                if (version := blake2s(body, digest_size=8).hexdigest()) != shown:
                    return web.Response(body=body, content_type="application/json", headers={"X-Screen": version})
            await news.wait()
        return web.Response(status=404, text=why)

    async def _next_screen(self, request: web.Request, phone: Phone, is_a_tv: bool) -> web.Response:
        if len(self._waiting) >= MOST_PHONES:
            return _refusal(request, 503, f"The table is full: {MOST_PHONES} screens at most.")
        self._waiting.append(request)
        try:
            async with asyncio.timeout(BEAT_SECONDS):
                return await self._new_screen(phone, request.query.get("after", ""), is_a_tv)
        except TimeoutError:
            return web.Response(status=204)
        finally:
            self._waiting.remove(request)

    async def _take(self, request: web.Request, phone: Phone) -> web.Response:
        if not self._allowance(f"phone {phone.key}", MESSAGES).take():
            return _refusal(request, 429, f"A phone sends at most {MESSAGES[0]} messages a second.")
        try:
            return _json(self.room.receive(phone, DECODER.decode(await request.read())))
        except web.HTTPRequestEntityTooLarge:
            return _refusal(request, 413, f"A message has at most {MOST_BYTES:,} bytes.")
        except (msgspec.DecodeError, RecursionError, ConnectionError):
            return _refusal(request, 400, "That is no message that Roundkeeper knows.")
        except Refusal as refusal:
            return _refusal(request, 409, refusal.why)
        except Exception as error:
            # Whatever a phone sends, the GM's fight goes on.
            self.room.failed(error)
            return _refusal(request, 500, "Roundkeeper met a fault of its own, and nothing was done.")

    def _poll(self) -> None:
        try:
            has_news = self.room.poll()
        except Exception as error:
            self.room.failed(error)
            has_news = True
        if has_news:
            news, self._news = self._news, asyncio.Event()
            news.set()

    async def run(self) -> None:
        """Until it is cancelled."""
        app = web.Application(logger=_SILENT, client_max_size=MOST_BYTES)
        app.router.add_route("*", "/{path:.*}", self._answer)
        app.on_response_prepare.append(self._add_headers)
        runner = web.AppRunner(
            app, access_log=None, logger=_SILENT, shutdown_timeout=0.05, keepalive_timeout=15, handler_cancellation=True
        )
        await runner.setup()

        def connection() -> web.RequestHandler:
            """Past the most, the oldest that waits for no screen makes room."""
            assert runner.server
            waiting = [request.protocol for request in self._waiting]
            others = [each for each in runner.server.connections if each not in waiting]
            for each in others[:-_MOST_CONNECTIONS]:
                each.force_close()
            return runner.server()

        self._poll()
        loop, (host, port, *_) = asyncio.get_running_loop(), self.listening.getsockname()
        accepting = await loop.create_server(connection, sock=self.listening)
        try:
            while True:
                await asyncio.sleep(self.room.seconds)
                self._poll()
                # On Windows, asyncio closes the listener if a connection is reset as it is accepted (cpython 93821).
                if self.listening.fileno() < 0:
                    with suppress(Refusal):
                        self.listening = listen(host, port)
                        accepting = await loop.create_server(connection, sock=self.listening)
        finally:
            if self.listening.fileno() >= 0:
                accepting.close()
            await runner.cleanup()
