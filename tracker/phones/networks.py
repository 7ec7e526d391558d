"""The networks that this machine is on."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address, ip_address
from typing import NamedTuple

from rules.core.refusal import Refusal

USUAL_PORT = 7355
_TUNNELS = ("tun", "utun", "wg", "tailscale", "ppp")
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", *_TUNNELS)
_VIRTUAL_ON_WINDOWS_OR_MACOS = ("virtualbox", "hyper-v", "vmware", "vethernet", "bridge1")
_TUNNELS_ON_WINDOWS = ("vpn", "wireguard", "wintun", "tap-")
# An address that is set aside for documentation, and so is reached by the default route.
_ELSEWHERE = ("192.0.2.1", 9)


class Network(NamedTuple):
    address: str
    name: str = ""

    def __str__(self) -> str:
        try:
            is_loopback = ip_address(self.address).is_loopback
        except ValueError:
            is_loopback = self.address == "localhost"
        return f"{self.address} ({'this machine alone' if is_loopback else self.name or 'as you set it'})"


LOOPBACK = Network("127.0.0.1")


def _on_the_default_route() -> str:
    """This machine's own address there. To connect a UDP socket sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_ELSEWHERE)
        return str(probe.getsockname()[0])
    return ""


def networks() -> list[Network]:
    """The likeliest to be the table's first. An address on the open internet is never among them."""
    import ifaddr

    default, ranks = _on_the_default_route(), {}
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            if isinstance(each.ip, str) and _is_local(IPv4Address(each.ip)):
                # On Windows the address has the name that users know, and the adapter has its maker's.
                names = each.nice_name.lower(), adapter.nice_name.lower()
                is_a_tunnel = _is_one_of(names, _TUNNELS, _TUNNELS_ON_WINDOWS)
                is_virtual = is_a_tunnel or _is_one_of(names, _VIRTUAL, _VIRTUAL_ON_WINDOWS_OR_MACOS)
                rank = each.ip != default or is_a_tunnel, is_virtual, not each.ip.startswith("192.168.")
                ranks[Network(each.ip, each.nice_name)] = rank
    return [*sorted(ranks, key=ranks.__getitem__), LOOPBACK]


def _is_one_of(names: tuple[str, str], beginnings: tuple[str, ...], parts: tuple[str, ...]) -> bool:
    return any(name.startswith(beginnings) or any(part in name for part in parts) for name in names)


def _is_local(address: IPv4Address) -> bool:
    return address.is_private and not address.is_loopback and not address.is_link_local


def listen(host: str, port: int | None, last_port: int = 0) -> socket.socket:
    """With no port, or 0: that of the last time, or any if that is taken. With none, the usual one comes first."""
    wanted = port or last_port or (USUAL_PORT if port is None else 0)
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, wanted), family=family)
    except (OSError, UnicodeError) as error:
        if wanted and not port:
            return listen(host, 0)
        why = error.strerror if isinstance(error, OSError) else "it is no address"
        raise Refusal(f"Cannot listen on {host[:60]}, port {wanted}: {str(why).partition(' (while')[0]}.") from None


def address_of(host: str, port: int, token: str) -> str:
    """For a server that listens everywhere, the one that the table is likeliest to reach."""
    if host in ("0.0.0.0", "::", ""):
        host = networks()[0].address
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/{token}/"
