"""The networks that this machine is on."""

import socket
from ipaddress import IPv4Address, ip_address
from typing import NamedTuple

from rules.core.refusal import Refusal

USUAL_PORT = 7355
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "vethernet", "tun", "utun", "wg", "tailscale")
_VIRTUAL_ON_WINDOWS_OR_MACOS = ("virtualbox", "hyper-v", "vmware", "vethernet", "bridge1")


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


def networks() -> list[Network]:
    """The likeliest to be the table's first. An address on the open internet is never among them."""
    import ifaddr

    found, virtual = list[Network](), set[str]()
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            if isinstance(each.ip, str) and _is_local(IPv4Address(each.ip)):
                # On Windows the address has the name that users know, and the adapter has its maker's.
                found.append(Network(each.ip, each.nice_name))
                if _is_virtual(each.nice_name) or _is_virtual(adapter.nice_name):
                    virtual.add(each.ip)
    found.sort(key=lambda each: (each.address in virtual, not each.address.startswith("192.168.")))
    return [*found, LOOPBACK]


def _is_virtual(name: str) -> bool:
    return name.lower().startswith(_VIRTUAL) or any(part in name.lower() for part in _VIRTUAL_ON_WINDOWS_OR_MACOS)


def _is_local(address: IPv4Address) -> bool:
    return address.is_private and not address.is_loopback and not address.is_link_local


def listen(host: str, port: int | None) -> socket.socket:
    """With no port: the usual one, or any if that is taken."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, USUAL_PORT if port is None else port), family=family)
    except (OSError, UnicodeError) as error:
        if port is None:
            return listen(host, 0)
        why = error.strerror if isinstance(error, OSError) else "it is no address"
        raise Refusal(f"Cannot listen on {host[:60]}, port {port}: {str(why).partition(' (while')[0]}.") from None


def address_of(host: str, port: int, token: str) -> str:
    """For a server that listens everywhere, the one that the table is likeliest to reach."""
    if host in ("0.0.0.0", "::", ""):
        host = networks()[0].address
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/{token}/"
