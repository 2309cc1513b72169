"""Where this machine can be reached, and the socket that listens there."""

import errno
import os
import socket
from contextlib import suppress
from ipaddress import IPv4Address

import ifaddr
from msgspec import Struct

from referee import Invalid

EVERYWHERE = "0.0.0.0"
USUAL_PORT = 8642
_VIRTUAL = (
    "docker", "br-", "bridge", "veth", "virbr", "virtual", "vbox", "vmnet", "vmware", "hyper-v",
    "tun", "tap", "wg", "tailscale", "zt", "vpn",
)  # fmt: skip


class Candidate(Struct, frozen=True):
    address: str
    adapter: str = ""


def candidates() -> list[Candidate]:
    """The machine's IPv4 addresses, the likeliest for a home network first. Loopback only if there is no other."""
    found = [
        Candidate(it.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for it in adapter.ips
        if isinstance(it.ip, str) and not IPv4Address(it.ip).is_loopback
    ]
    return sorted(found, key=_unlikeliness) or [Candidate("127.0.0.1", "this machine only")]


def _unlikeliness(candidate: Candidate) -> tuple[bool, ...]:
    address, adapter = IPv4Address(candidate.address), candidate.adapter.lower()
    is_virtual = any(word in adapter for word in _VIRTUAL)
    return address.is_link_local, is_virtual, not address.is_private, not candidate.address.startswith("192.168.")


def listen(host: str, port: int | None, last_port: int) -> socket.socket:
    """Without a port, or with 0, the last one is tried first, since that is where the phones look."""
    preferred = [last_port, USUAL_PORT] if port is None else [last_port]
    ports = [port] if port else [*filter(None, preferred), 0]
    try:
        for wanted in ports[:-1]:
            with suppress(OSError):
                return _bound(host, wanted)
        return _bound(host, ports[-1])
    except (OSError, UnicodeError, TypeError, OverflowError) as error:
        raise Invalid(f"Can't listen on {host}{f', port {port}' if port else ''}: {_cause(error)}.") from None


def _bound(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)  # so that asyncio turns Nagle's delay off
    try:
        if os.name == "posix":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
        listener.listen()
    except Exception:
        listener.close()
        raise
    return listener


def _cause(error: Exception) -> str:
    code = getattr(error, "errno", None)
    if code == errno.EADDRINUSE:
        return "another program has that port. Port 0 takes a free one"
    if code == errno.EACCES:
        return "that port is for the system's use. Take one from 1024 up"
    if isinstance(error, OverflowError):
        return "a port is a number up to 65535"
    return f"that is no address of this machine, which has {', '.join(it.address for it in candidates())}"
