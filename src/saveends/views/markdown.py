"""A fight's log as Markdown."""

import re
from typing import TYPE_CHECKING

from saveends.basics.characters import CONTROL
from saveends.views.audience import GAME_MASTER, Audience

if TYPE_CHECKING:
    from saveends.encounter import Encounter

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$]|^[-+]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")


def _plain(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", CONTROL.sub("\N{REPLACEMENT CHARACTER}", text.strip()))


def markdown_log(fight: "Encounter", title: str, audience: Audience = GAME_MASTER) -> str:
    """What has happened, under a heading for each round and turn. Users' text stays text."""
    heading = title if audience.game_master else "The players' log"  # a name can tell too much
    out = [f"# {_plain(heading)}", "", _plain(fight.game.title), ""]
    for line in fight.view(audience).log():
        head, *reasons = map(_plain, [*line.sentence.split("\n"), *line.reasons])
        if level := {"round": "##", "turn": "###"}.get(line.kind):
            if out[-1]:
                out.append("")
            out += [f"{level} {head.removesuffix('.')}", ""]
            out += [f"- {reason}" for reason in reasons]
        else:
            out += [f"- {head}", *(f"  - {reason}" for reason in reasons)]
    return "\n".join(out).rstrip() + "\n"
