"""Where the tracker listens, and the addresses at which it can be found."""

import errno
import os
import re
import socket
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple, Self

import ifaddr

from saveends.basics.errors import SaveEndsError

_WIRELESS = re.compile(r"\bwl|wi-?fi|wireless|802\.11", re.IGNORECASE)
_VIRTUAL = re.compile(
    # The names of Linux and macOS, then words from the descriptions of Windows.
    r"^(br-|bridge\d|cni|feth|flannel|ham\d|ipsec|lx[cd]|incus|podman|ppp|u?tun|tap|veth|virbr"
    r"|vmenet|vnic|wg|zt|cscotun|gpd)"
    r"|anyconnect|cloudflare|docker|fortinet|hamachi|hyper-v|juniper|loopback|mullvad|nordlynx"
    r"|pangp|parallels|proton|tailscale|tunnel|vbox|virtual|vmnet|vmware|vpn|wintun|wireguard"
    r"|wsl|zerotier",
    re.IGNORECASE,
)
_VIRTUAL_RANGES = [
    IPv4Network(it)
    for it in (
        *("192.168.56.1", "192.168.99.1", "10.0.2.15"),  # VirtualBox
        *("172.17.0.1", "192.168.122.1", "10.211.55.2", "10.37.129.2"),  # Docker, KVM, Parallels
        *("100.64.0.0/10", "198.18.0.0/15", "25.0.0.0/8", "26.0.0.0/8"),  # VPNs
    )
]


class Address(NamedTuple):
    """One of this computer's addresses. A virtual one is of a VPN, a container or the like."""

    ip: str
    adapter: str = ""
    virtual: bool = False

    def link(self, port: int, secret: str) -> str:
        """The players' link at this address."""
        return f"http://{self.ip}:{port}/watch/{secret}"


LOOPBACK = Address("127.0.0.1")


def _ranked(adapter: ifaddr.Adapter, found: ifaddr.IP) -> tuple[tuple[bool, ...], Address]:
    """An address, after what tells against it, the gravest first."""
    ip, names = IPv4Address(found.ip), (adapter.nice_name, found.nice_name)
    wireless = any(map(_WIRELESS.search, names))
    in_range = any(ip in network for network in _VIRTUAL_RANGES)
    virtual = any(map(_VIRTUAL.search, names)) or (in_range and not wireless)
    # A computer is first in its network when it made that network, for its own guests.
    doubts = (virtual, in_range, ip.packed[-1] == 1, not wireless, not ip.is_private)
    unlike_home = (not str(ip).startswith("192.168."), not str(ip).startswith("10."))
    return (*doubts, *unlike_home), Address(str(ip), found.nice_name, virtual)


class Reach(NamedTuple):
    """Whether other devices can connect, and this computer's addresses, the likeliest first."""

    shared: bool = False
    addresses: tuple[Address, ...] = ()

    @classmethod
    def find(cls, *, share: bool) -> Self:
        """The reach of a server started with or without --share. It sends nothing."""
        ranked = sorted(
            _ranked(adapter, found)
            for adapter in (ifaddr.get_adapters() if share else ())
            for found in adapter.ips
            if found.is_IPv4 and not ((ip := IPv4Address(found.ip)).is_loopback or ip.is_link_local)
        )
        return cls(share, tuple(address for _, address in ranked))

    @property
    def interface(self) -> str:
        """The address to listen on."""
        return "0.0.0.0" if self.shared else LOOPBACK.ip

    @property
    def hosts(self) -> tuple[str, ...]:
        """What a Host header may name, besides loopback."""
        name = socket.gethostname().lower().removesuffix(".local")
        return (*(it.ip for it in self.addresses), name, f"{name}.local") if self.shared else ()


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
