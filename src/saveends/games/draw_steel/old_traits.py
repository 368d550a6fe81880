"""Telling which traits of format 1 always hold. It only showed them, at certain `moments`."""

import re
from typing import Any

from saveends.games.draw_steel import traits

_NO_RULE = re.compile(r"a triggered action, if this holds\.|.* \(printed as: .*\)$", re.DOTALL)
_LIMITED = re.compile(r"(?i): .*\bmalice\b|: (?:trigger|distance|target)$")
_ALREADY_RUN = re.compile(r" \(Already run: [^()]*\)$")


def standing(block: dict[str, Any]) -> dict[str, Any]:
    """A stat block, with those of its traits that always hold marked as such."""
    old = block.get("traits", ())
    triggered = {
        it["name"].removesuffix(": Trigger") for it in old if it["name"].endswith(": Trigger")
    }
    found = []
    for trait in old:
        name, text = trait["name"], trait["text"]
        limited = (
            _LIMITED.search(name) or traits.is_proviso(name) or name.partition(": ")[0] in triggered
        )
        if "moments" not in trait or name == "Also" or limited or _NO_RULE.match(text):
            found.append({"name": name, "text": text})
            continue
        if _ALREADY_RUN.search(text):  # it is on the sheet, so must not run a second time
            rest = traits.read(block["name"], name, _ALREADY_RUN.sub("", text), {})
            text = " ".join(it.text for it in rest)
        if text:
            found.append({"name": name, "text": text, "standing": True})
    return block | ({"traits": found} if old else {})
