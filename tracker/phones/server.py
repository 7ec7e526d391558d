"""The page, the view and the socket of a room, over plain HTTP. docs/phones.md states its limits."""

import asyncio
import logging
import re
import socket
from collections.abc import Collection
from contextlib import suppress
from importlib.resources import files
from ipaddress import ip_address
from time import monotonic

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

from rules.core.refusal import Refusal
from tracker.phones.messages import DECODER
from tracker.phones.room import Phone, Room

MOST_PHONES = 32
MOST_BYTES = 4096
# For each phone's messages, and for each address's requests: how many a second, and how many at once.
MESSAGES, REQUESTS = (10, 30), (40, 400)
# A wrong token counts as so many requests.
_A_WRONG_TOKEN = 20
_MOST_CONNECTIONS = 256
# A page cannot see the socket's own pings, so it is sent a message whenever there has been no news for this long.
BEAT_SECONDS = 5
_HEARTBEAT_SECONDS, _STALLED_SECONDS = 20, 10
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self' ws://{host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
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


def _text(value: object) -> str:
    return msgspec.json.encode(value).decode()


class _Line:
    """The way to one phone. Only its latest screen waits to be sent, so one that stalls holds up nobody."""

    def __init__(self, phone: Phone, socket_: web.WebSocketResponse, request: web.Request) -> None:
        self.phone, self.socket, self.request = phone, socket_, request
        self.has_news = asyncio.Event()
        self.is_greeted = False

    async def send(self, text: str) -> None:
        try:
            await asyncio.wait_for(self.socket.send_str(text), _STALLED_SECONDS)
        except (TimeoutError, ConnectionError):
            self.cut()

    async def refuse(self, why: str, code: int = WSCloseCode.POLICY_VIOLATION) -> None:
        await self.send(_text({"type": "closed", "text": why}))
        await self.socket.close(code=code)

    def cut(self) -> None:
        if self.request.transport:
            self.request.transport.abort()


class Server:
    def __init__(self, room: Room, listening: socket.socket, names: Collection[str] = ()) -> None:
        """`names` are those by which it may be asked for, beside any plain address."""
        self.room, self._listening = room, listening
        self._names = {"localhost", *(name.lower() for name in names)}
        self._lines: list[_Line] = []
        self._allowances: dict[str, _Allowance] = {}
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

    def _why_refused(self, request: web.Request) -> tuple[int, str] | None:
        if len(self._allowances) > 1000:
            self._allowances.clear()
        allowance = self._allowances.setdefault(request.remote or "", _Allowance(*REQUESTS))
        if not allowance.take():
            return 429, "Too many requests. Wait a moment."
        if not self._is_ours(request):
            return 403, "Roundkeeper answers only to the address that the GM gave."
        origin, own = request.headers.get("Origin"), f"http://{request.host}"
        if origin != own and (origin is not None or "Upgrade" in request.headers):
            return 403, "Roundkeeper answers only to its own page."
        if not self.room.admits(request.path.split("/")[1] if request.path.startswith("/") else ""):
            allowance.take(_A_WRONG_TOKEN)
            return 404, "This address is wrong, or no longer holds. Ask the GM for the new one."
        return None if request.method in ("GET", "HEAD") else (405, "Nothing is sent this way.")

    async def _answer(self, request: web.Request) -> web.StreamResponse:
        if refused := self._why_refused(request):
            return web.Response(status=refused[0], text=refused[1])
        token, slash, name = request.path[1:].partition("/")
        if not slash:
            return web.Response(status=307, headers={"Location": f"/{token}/"})
        if name == "socket":
            return await self._talk(request, token)
        if name == "view.json":
            return web.Response(body=msgspec.json.encode(self.room.view), content_type="application/json")
        if (name := name or "index.html") in self._files:
            return web.Response(body=self._files[name], content_type=_TYPES[name.partition(".")[2]], charset="utf-8")
        return web.Response(status=404, text="There is no such page.")

    async def _add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        host = request.host if self._is_ours(request) else "localhost"
        response.headers.update({name: value.format(host=host) for name, value in _HEADERS.items()})

    def _is_admitted(self, phone: Phone) -> bool:
        return self.room.admits(phone.key) or self.room.admits(phone.token)

    async def _show(self, line: _Line) -> None:
        sent, sent_at = "", monotonic()
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(sent_at + BEAT_SECONDS - monotonic()):
                    await line.has_news.wait()
            line.has_news.clear()
            if not self._is_admitted(line.phone):
                await line.refuse("This address no longer holds. Ask the GM for the new one.")
                return
            if line.is_greeted and (text := _text(self.room.screen(line.phone))) != sent:
                sent, sent_at = text, monotonic()
                await line.send(text)
            elif monotonic() >= sent_at + BEAT_SECONDS:
                sent_at = monotonic()
                await line.send(_text({"type": "beat"}))

    def _take(self, phone: Phone, data: str | bytes) -> object:
        try:
            return self.room.receive(phone, DECODER.decode(data))
        except (msgspec.DecodeError, RecursionError):
            return {"type": "refused", "text": "That is no message that Roundkeeper knows."}
        except Refusal as refusal:
            return {"type": "refused", "text": refusal.why}
        except Exception as error:
            # Whatever a phone sends, the GM's fight goes on.
            self.room.failed(error)
            return {"type": "refused", "text": "That did not go through. Ask the GM."}

    async def _listen_to(self, line: _Line) -> None:
        allowance = _Allowance(*MESSAGES)
        async for message in line.socket:
            if message.type not in (WSMsgType.TEXT, WSMsgType.BINARY) or not self._is_admitted(line.phone):
                return
            if len(message.data) > MOST_BYTES:
                await line.refuse(f"A message has at most {MOST_BYTES:,} bytes.", WSCloseCode.MESSAGE_TOO_BIG)
            elif not allowance.take():
                await line.refuse(f"A phone sends at most {MESSAGES[0]} messages a second.")
            else:
                answer, line.is_greeted = self._take(line.phone, message.data), True
                line.has_news.set()
                if answer:
                    await line.send(_text(answer))

    async def _talk(self, request: web.Request, token: str) -> web.StreamResponse:
        socket_ = web.WebSocketResponse(
            heartbeat=_HEARTBEAT_SECONDS, max_msg_size=4 * MOST_BYTES, compress=False, timeout=1
        )
        if not socket_.can_prepare(request):
            return web.Response(status=400, text="This address is for the page's own use.")
        await socket_.prepare(request)
        line = _Line(Phone(token), socket_, request)
        if len(self._lines) >= MOST_PHONES:
            await line.refuse(f"The table is full: {MOST_PHONES} screens at most.", WSCloseCode.TRY_AGAIN_LATER)
            return socket_
        self._lines.append(line)
        self.room.arrive(line.phone)
        showing = asyncio.create_task(self._show(line))
        try:
            await self._listen_to(line)
        finally:
            showing.cancel()
            self._lines.remove(line)
            self.room.depart(line.phone)
        return socket_

    def _poll(self) -> None:
        try:
            has_news = self.room.poll()
        except Exception as error:
            self.room.failed(error)
            has_news = True
        for line in self._lines if has_news else ():
            line.has_news.set()

    async def run(self) -> None:
        """Until it is cancelled."""
        app = web.Application(logger=_SILENT, client_max_size=MOST_BYTES)
        app.router.add_route("*", "/{path:.*}", self._answer)
        app.on_response_prepare.append(self._add_headers)
        runner = web.AppRunner(app, access_log=None, logger=_SILENT, shutdown_timeout=0.2, keepalive_timeout=15)
        await runner.setup()

        def connection() -> web.RequestHandler:
            """Past the most, the oldest that is no phone's socket makes room."""
            assert runner.server
            sockets = [line.request.protocol for line in self._lines]
            others = [each for each in runner.server.connections if each not in sockets]
            for each in others[:-_MOST_CONNECTIONS]:
                each.force_close()
            return runner.server()

        self._poll()
        accepting = await asyncio.get_running_loop().create_server(connection, sock=self._listening)
        try:
            while True:
                await asyncio.sleep(self.room.seconds)
                self._poll()
        finally:
            accepting.close()
            for line in self._lines:
                line.cut()
            await runner.cleanup()
