"""Where the tracker listens, and the addresses at which it can be found."""

import errno
import os
import socket
from ipaddress import IPv4Address
from typing import NamedTuple, Self

import ifaddr

from saveends.engine.errors import SaveEndsError


class Reach(NamedTuple):
    """Whether other devices can connect, and this computer's addresses, the likeliest first."""

    shared: bool = False
    addresses: tuple[str, ...] = ()

    @classmethod
    def find(cls, *, share: bool) -> Self:
        """The reach of a server started with or without --share."""
        adapters = ifaddr.get_adapters() if share else ()
        found = [IPv4Address(ip.ip) for it in adapters for ip in it.ips if ip.is_IPv4]
        usable = [str(it) for it in found if not (it.is_loopback or it.is_link_local)]
        # A home network is nearly always 192.168 or 10; the rest tend to be VPNs and containers.
        usable.sort(key=lambda it: (not it.startswith("192.168."), not it.startswith("10.")))
        return cls(share, tuple(usable))

    @property
    def interface(self) -> str:
        """The address to listen on."""
        return "0.0.0.0" if self.shared else "127.0.0.1"

    @property
    def hosts(self) -> tuple[str, ...]:
        """What a Host header may name, besides loopback."""
        name = socket.gethostname().lower().removesuffix(".local")
        return (*self.addresses, name, f"{name}.local") if self.shared else ()

    def links(self, port: int, secret: str) -> list[str]:
        """The players' link, at each address."""
        return [f"http://{it}:{port}/watch/{secret}" for it in self.addresses or ["127.0.0.1"]]


def listen(interface: str, port: int) -> socket.socket:
    """A listening socket, or a message that says why there can be none."""
    try:
        listener = socket.create_server((interface, port), backlog=256)
    except OSError as error:
        why = os.strerror(error.errno or 0).lower()
        if error.errno == errno.EADDRINUSE:
            why = "it is in use, perhaps by a tracker that is already running"
        raise SaveEndsError(
            f"Cannot listen on port {port}: {why}. Pick another with --port."
        ) from None
    # asyncio sets this only on sockets that it made. Without it each answer waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
