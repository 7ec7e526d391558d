"""The server, on a port of this machine's loopback that each test opens for itself."""

import asyncio
import json
import socket
import subprocess
import sys
import time
from contextlib import suppress
from types import SimpleNamespace
from urllib.request import ProxyHandler, build_opener

import aiohttp
import pytest

from tests.planted import PLANTED, planted_fight
from tests.tracker.phones.hosts import Host
from tracker.phones import networks, server
from tracker.store.fights import Save


@pytest.fixture
async def table(duel):
    host, listening = Host(duel.encounter), networks.listen("127.0.0.1", 0)
    port = listening.getsockname()[1]
    running = asyncio.create_task(server.Server(host.room, listening).run())
    async with aiohttp.ClientSession() as client:
        origin = f"http://127.0.0.1:{port}"
        address = f"{origin}/{host.room.token}/"

        async def connect(**options):
            phone = await client.ws_connect(address + "socket", **({"origin": origin} | options))
            await phone.send_json({"type": "hello"})
            return phone

        yield SimpleNamespace(host=host, client=client, origin=origin, address=address, connect=connect, port=port)
    running.cancel()
    with suppress(asyncio.CancelledError):
        await running


async def until(phone, kind):
    while (message := await phone.receive_json(timeout=20))["type"] != kind:
        pass
    return message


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


@pytest.mark.parametrize("origin", [None, "http://elsewhere.example", "null"])
async def test_a_socket_is_only_for_the_page_itself(table, origin):
    with pytest.raises(aiohttp.WSServerHandshakeError) as refused:
        await table.connect(origin=origin)
    assert refused.value.status == 403


@pytest.mark.parametrize(
    "text", ["attack Baron", "[]", '{"type": "line", "line": "end"}', '{"type": "join"}', "[" * 3000]
)
async def test_what_is_no_message_is_refused_and_changes_nothing(table, text):
    phone, step = await table.connect(), table.host.current.step
    await phone.send_str(text)
    assert "no message" in (await until(phone, "refused"))["text"] and table.host.current.step == step


async def test_each_limit_has_a_clear_refusal(table, monkeypatch):
    large = await table.connect()
    await large.send_str("x" * (server.MOST_BYTES + 1))
    assert (await until(large, "closed"))["text"] == "A message has at most 4,096 bytes."
    monkeypatch.setattr(server, "MESSAGES", (0, 3))
    hasty = await table.connect()
    for _ in range(3):
        await hasty.send_json({"type": "hello"})
    assert "messages a second" in (await until(hasty, "closed"))["text"]
    monkeypatch.setattr(server, "MOST_PHONES", 0)
    assert "The table is full" in (await until(await table.connect(), "closed"))["text"]


async def test_guessing_at_the_token_is_soon_refused(table):
    statuses = [(await table.client.get(f"{table.origin}/guess{n}/")).status for n in range(200)]
    assert statuses[0] == 404 and 429 in statuses


async def test_a_new_address_shuts_out_those_who_have_not_joined(table):
    joined, watching = await table.connect(), await table.connect()
    await joined.send_json({"type": "join", "name": "Kit"})
    while not (await until(joined, "screen"))["me"]:
        pass
    table.host.room.renew()
    assert "no longer holds" in (await until(watching, "closed"))["text"]
    assert (await table.client.get(table.address + "view.json")).status == 404
    table.host.do("wounds Kit +3")
    assert (await until(joined, "screen"))["me"]["card"]["tracks"][0][1] == 3


async def test_a_phone_that_takes_nothing_holds_up_nobody(table, monkeypatch):
    send, stalled = aiohttp.web.WebSocketResponse.send_str, []

    async def stalling(self, text):
        stalled.append(self) if not stalled else None
        await (asyncio.Event().wait() if self is stalled[0] else send(self, text))

    monkeypatch.setattr(aiohttp.web.WebSocketResponse, "send_str", stalling)
    await table.connect()
    while not stalled:
        await asyncio.sleep(0.01)
    awake = await table.connect()
    await until(awake, "screen")
    for wounds in (1, 2, 3):
        table.host.do("wounds Kit +1")
        assert (await until(awake, "screen"))["view"]["combatants"]["Kit"]["wounds"] == wounds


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
                assert "Ann" in json.loads(first)["combatants"] and PLANTED not in first.lower()
                encounter.do("add pc Newcomer")
                save.write()
                assert any(b"Newcomer" in fetch(address + "view.json").read() or time.sleep(0.05) for _ in range(300))
            finally:
                serving.terminate()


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
