"""The code that a phone is offered is one that it can reach, and scan."""

import io
import sys

import ifaddr
import pytest
import segno
from rich.console import Console
from rich.text import Text

from saveends.web import qr
from saveends.web.network import Address, Reach

LINK = "http://192.168.1.20:8420/watch/abcdefghijklmnopqrstuv"


def reach_with(monkeypatch, *adapters):
    """Each adapter is its address and its name, and on Windows its description."""
    found = [
        ifaddr.Adapter(name, (more or [name])[0], [ifaddr.IP(ip, 24, name)])
        for ip, name, *more in adapters
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    return Reach.find(share=True)


@pytest.mark.parametrize(
    "real",
    [
        ("192.168.1.20", "wlp3s0"),
        ("10.0.0.14", "en0"),
        ("172.20.10.2", "en0"),
        ("172.17.4.9", "eth0"),
        ("100.70.1.9", "wlan0"),
        ("192.168.178.30", "br0"),
        ("10.1.1.8", "WLAN", "Intel(R) Wi-Fi 6 AX201 160MHz"),
        ("172.16.3.4", "Ethernet", "Realtek PCIe GbE Family Controller"),
    ],
)
@pytest.mark.parametrize(
    "virtual",
    [
        ("192.168.56.1", "vboxnet0"),
        ("192.168.56.1", "Ethernet 2"),
        ("192.168.57.1", "Ethernet 3", "VirtualBox Host-Only Ethernet Adapter"),
        ("172.17.0.1", "docker0"),
        ("192.168.16.1", "br-5c1f0e"),
        ("192.168.122.1", "virbr0"),
        ("192.168.64.1", "bridge100"),
        ("192.168.80.1", "vEthernet (WSL)", "Hyper-V Virtual Ethernet Adapter"),
        ("10.8.0.6", "tun0"),
        ("10.2.0.2", "utun4"),
        ("192.168.3.7", "wg0"),
        ("10.9.0.4", "Local Area Connection", "TAP-Windows Adapter V9"),
        ("100.101.3.4", "tailscale0"),
    ],
)
def test_a_real_adapter_comes_before_a_virtual_one(monkeypatch, real, virtual):
    unusable = (("127.0.0.1", "lo"), ("169.254.3.3", "en5"))
    assert reach_with(monkeypatch, *unusable, virtual, real).addresses == (
        Address(*real[:2]),
        Address(*virtual[:2], virtual=True),
    )


def test_a_network_that_this_computer_joined_comes_before_one_that_it_made(monkeypatch):
    hyper_v = "Hyper-V Virtual Ethernet Adapter"
    made, joined = ("192.168.80.1", "vEthernet (WSL)"), ("10.0.0.9", "vEthernet (External)")
    reach = reach_with(monkeypatch, (*made, hyper_v), (*joined, hyper_v))
    assert reach.addresses[0].ip == "10.0.0.9"


def test_the_panel_has_a_labelled_code_for_each_address(tracker, monkeypatch):
    adapters = (("172.17.0.1", "docker0"), ("10.0.0.4", "eth0"), ("192.168.1.20", "wlan0"))
    tracker.stop()
    tracker.start(reach_with(monkeypatch, *adapters))
    panel = tracker.api.get(f"/fights/{tracker.fight('l5r')}/panels/share").text
    shown, folded = panel.split("<details>")
    for part, (ip, name) in zip((folded, shown, shown), adapters, strict=True):
        assert f"<b>{name}</b>" in part
        assert qr.as_svg(f"http://{ip}:{tracker.port}{tracker.watch}") in part


def darkness(line):
    """Whether the top and the bottom of each character are black, whatever the terminal's theme."""
    text = Text.from_ansi(line)
    for place, letter in enumerate(text.plain):
        style = text.get_style_at_offset(Console(), place)
        halves = (style.color if letter in inked else style.bgcolor for inked in ("▀█", "▄█"))
        yield [{16: 1, 231: 0}[it.number] for it in halves]


@pytest.mark.parametrize("encoding", ["utf-8", "cp437", "cp932", "ascii"])
def test_the_terminals_code_is_black_on_white_in_any_encoding(monkeypatch, encoding):
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setattr(sys, "stdout", pipe := io.TextIOWrapper(io.BytesIO(), encoding))
    qr.print_code(LINK)
    pipe.seek(0)
    lines = [list(darkness(line)) for line in pipe.read().splitlines()]
    if encoding == "utf-8":
        drawn = [[it[half] for it in line] for line in lines for half in (0, 1)][:-1]
    else:
        drawn = [[top for top, _ in line[::2]] for line in lines]
    assert drawn == [list(row) for row in segno.make_qr(LINK).matrix_iter(border=2)]
