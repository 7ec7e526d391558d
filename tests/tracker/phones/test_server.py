"""The server, on a port of this machine's loopback that each test opens for itself."""

import asyncio
import json
import socket
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial
from types import SimpleNamespace
from urllib.request import ProxyHandler, build_opener
from uuid import uuid4

import aiohttp
import pytest

from tests.planted import PLANTED, planted_fight
from tests.tracker.phones.hosts import Host
from tracker.phones import networks, server
from tracker.store.fights import Save


class Page:
    """What the page's link does."""

    def __init__(self, client, origin, address):
        self.client, self.address, self.shown = client, address, ""
        self.headers = {"Origin": origin, "X-Phone": uuid4().hex}

    async def send(self, text):
        answer = await self.client.post(self.address + "send", data=text, headers=self.headers)
        return answer.status, await answer.text()

    async def next_screen(self):
        answer = await self.client.get(f"{self.address}screen?after={self.shown}", headers=self.headers)
        self.shown = answer.headers.get("X-Screen", self.shown)
        return await answer.json() if answer.status == 200 else (answer.status, await answer.text())


JOIN = '{"type": "join", "name": "Kit"}'


@pytest.fixture
async def table(duel):
    host, listening = Host(duel.encounter), networks.listen("127.0.0.1", 0)
    port, serving = listening.getsockname()[1], server.Server(host.room, listening)
    running = asyncio.create_task(serving.run())
    async with aiohttp.ClientSession() as client:
        origin = f"http://127.0.0.1:{port}"
        address = f"{origin}/{host.room.token}/"
        page = partial(Page, client, origin, address)
        yield SimpleNamespace(host=host, client=client, origin=origin, address=address, page=page, server=serving)
    running.cancel()
    with suppress(asyncio.CancelledError):
        await running


async def test_the_page_is_served_under_a_strict_policy_and_needs_nothing_from_elsewhere(table):
    for name in ("", "main.js", "acting.js", "style.css"):
        answer = await table.client.get(table.address + name)
        policy = answer.headers["Content-Security-Policy"]
        assert answer.status == 200 and policy.startswith("default-src 'none'; script-src 'self';")
        assert "unsafe" not in policy and "https:" not in await answer.text()
    view = await (await table.client.get(table.address + "view.json")).json()
    assert (view["active"], view["combatants"]["Baron"]["health"]) == ("Kit", "unhurt")


@pytest.mark.parametrize(
    ("path", "headers", "status"),
    [
        ("/", {}, 404),
        ("/view.json", {}, 404),
        ("/wrongtoken22/view.json", {}, 404),
        ("/{token}/%2e%2e/server.py", {}, 404),
        ("/{token}/view.json", {"Host": "elsewhere.example"}, 403),
        ("/{token}/view.json", {"Origin": "http://elsewhere.example"}, 403),
        ("/{token}/view.json", {"Host": "192.168.1.9:7355"}, 200),
        ("/{token}", {}, 200),
    ],
)
async def test_the_token_the_host_and_the_origin_are_checked(table, path, headers, status):
    answer = await table.client.get(table.origin + path.format(token=table.host.room.token), headers=headers)
    assert answer.status == status and (status == 200 or "Kit" not in await answer.text())


@pytest.mark.parametrize("headers", [{}, {"Origin": "http://elsewhere.example"}, {"Origin": "null"}])
async def test_only_the_page_itself_sends(table, headers):
    assert (await table.client.post(table.address + "send", data=JOIN, headers=headers)).status == 403


@pytest.mark.parametrize(
    "text", ["attack Baron", "[]", '{"type": "line", "line": "end"}', '{"type": "join"}', "[" * 3000]
)
async def test_what_is_no_message_is_refused_and_changes_nothing(table, text):
    step = table.host.current.step
    assert "no message" in (await table.page().send(text))[1] and table.host.current.step == step


async def test_each_limit_has_a_clear_refusal(table, monkeypatch):
    assert await table.page().send("x" * (server.MOST_BYTES + 1)) == (413, "A message has at most 4,096 bytes.")
    monkeypatch.setattr(server, "MESSAGES", (0, 3))
    hasty = table.page()
    assert "messages a second" in [await hasty.send(JOIN) for _ in range(4)][-1][1]
    monkeypatch.setattr(server, "MOST_PHONES", 0)
    assert "The table is full" in (await table.page().next_screen())[1]


async def test_guessing_at_the_token_is_soon_refused(table):
    statuses = [(await table.client.get(f"{table.origin}/guess{n}/")).status for n in range(200)]
    assert statuses[0] == 404 and 429 in statuses


async def test_a_new_address_shuts_out_those_who_have_not_joined_and_the_others_can_still_reload(table):
    joined, watching = table.page(), table.page()
    await joined.send(JOIN)
    await watching.next_screen()
    waiting = asyncio.create_task(watching.next_screen())
    table.host.room.renew()
    assert "has made a new one" in (await waiting)[1]
    assert [(await table.client.get(table.address + name)).status for name in ("view.json", "")] == [404, 200]
    table.host.do("wounds Kit +3")
    assert (await joined.next_screen())["me"]["card"]["tracks"][0][1] == 3


async def test_a_screen_comes_when_it_has_changed_and_else_a_heartbeat(table, monkeypatch):
    page = table.page()
    await page.next_screen()
    waiting = asyncio.create_task(page.next_screen())
    table.host.do("note Only for the GM.")
    table.host.do("wounds Kit +1")
    assert (await waiting)["view"]["combatants"]["Kit"]["wounds"] == 1
    monkeypatch.setattr(server, "BEAT_SECONDS", 0.01)
    assert await page.next_screen() == (204, "")


async def test_it_listens_again_when_the_listener_is_closed_under_it(table):
    await table.page().next_screen()
    closed = table.server.listening
    asyncio.get_running_loop().remove_reader(closed)
    closed.close()
    while table.server.listening is closed:
        await asyncio.sleep(0.01)
    async with aiohttp.ClientSession() as another:
        assert (await another.get(table.address)).status == 200


def test_serve_gives_its_address_first_and_follows_the_save(store):
    encounter, fetch = planted_fight("genesys", 1, 80), build_opener(ProxyHandler({})).open
    with Save(store.fights, encounter) as save:
        save.write()
        command = [sys.executable, "-m", "tracker", "serve", encounter.name, "--port", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as serving:
            try:
                address = serving.stdout.readline().strip()
                assert address.startswith("http://127.0.0.1:") and address.endswith("/")
                first = fetch(address + "view.json", timeout=30).read().decode()
                assert "Bo" in json.loads(first)["combatants"] and PLANTED not in first.lower()
                encounter.do("add pc Newcomer")
                save.write()
                assert any(b"Newcomer" in fetch(address + "view.json").read() or time.sleep(0.05) for _ in range(300))
            finally:
                serving.terminate()


def test_serve_needs_no_name_and_keeps_its_address(duel, store):
    store.keep(Save(store.fights, duel.encounter))
    addresses, fetch = [], build_opener(ProxyHandler({})).open
    for port in (["--port", "0"], []):
        command = [sys.executable, "-m", "tracker", "serve", *port]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as serving:
            try:
                addresses.append(serving.stdout.readline().strip())
                assert json.load(fetch(addresses[-1] + "tv", timeout=30))["banner"] == "Kit's turn"
                assert b"live.js" in fetch(addresses[-1]).read()
            finally:
                serving.terminate()
    assert addresses[0] == addresses[1]


def test_serve_says_why_it_cannot(cli, duel, store):
    store.keep(Save(store.fights, duel.encounter))
    with socket.create_server(("127.0.0.1", 0)) as taken:
        code, out, error = cli("serve", "Test", "--port", taken.getsockname()[1])
    assert (code, out) == (1, "") and error.startswith("Cannot listen on 127.0.0.1, port")
    assert cli("serve", "Nothing")[0] == 1


def test_the_tables_network_is_offered_first_and_the_open_internet_never(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wan": "8.8.8.8", "eth0": "10.0.0.5", "wlan0": "192.168.1.9"}
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, nice_name=name)]) for name, ip in found.items()
    ]
    on_windows = SimpleNamespace(ip="192.168.56.1", nice_name="Ethernet 2")
    adapters.insert(0, SimpleNamespace(nice_name="Oracle VirtualBox Host-Only Adapter", ips=[on_windows]))
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    monkeypatch.setattr(networks, "_on_the_default_route", lambda: "10.0.0.5")
    assert networks.networks()[0].name == "eth0"
    monkeypatch.setattr(networks, "_on_the_default_route", lambda: "8.8.8.8")
    assert list(map(str, networks.networks())) == [
        "192.168.1.9 (wlan0)",
        "10.0.0.5 (eth0)",
        "192.168.56.1 (Ethernet 2)",
        "172.17.0.1 (docker0)",
        "127.0.0.1 (this machine alone)",
    ]


def test_no_server_is_imported_until_it_is_asked_for():
    code = "import sys, tracker.cli, tracker.ui.app, tracker.ui.genesys; print({'aiohttp', 'segno'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
