"""A fight's log as Markdown."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from saveends.encounter import Encounter

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$]|^[-+]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")


CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
"""The characters that would drive a terminal rather than show in it."""


def _plain(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", CONTROL.sub("\N{REPLACEMENT CHARACTER}", text.strip()))


def markdown_log(fight: "Encounter", title: str) -> str:
    """What has happened, under a heading for each round and turn. Users' text stays text."""
    out = [f"# {_plain(title)}", "", _plain(fight.game.title), ""]
    for step in fight.log():
        for line in step.lines:
            head, *reasons = map(_plain, line.text.split("\n"))
            if level := {"round": "##", "turn": "###"}.get(line.kind):
                out += [*[""] * bool(out[-1]), f"{level} {head.removesuffix('.')}", ""]
                out += [f"- {reason}" for reason in reasons]
            else:
                out += [f"- {head}", *(f"  - {reason}" for reason in reasons)]
    return "\n".join(out).rstrip() + "\n"
