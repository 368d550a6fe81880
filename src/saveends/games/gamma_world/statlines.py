"""The head of a printed stat block: its level, its numbers and its defenses."""

import re
from collections.abc import Callable
from pathlib import Path

from saveends.engine.state.records import Trait
from saveends.games.common.layouts import Layout
from saveends.games.gamma_world.sheet import DAMAGE_TYPES, DEFENSES, SKILLS

LAYOUT = Layout(Path(__file__).with_name("layout.toml"), type=DAMAGE_TYPES, skill=SKILLS)
_NUMBER = r":? ?([-+]? ?\d{1,6})\b(?![,.]\d)"
_LABELS = {
    "hp": r"(?:hp|hit points)",
    "initiative": "init(?:iative)?",
    "fortitude": "fort(?:itude)?",
    "reflex": "ref(?:lex)?",
    **{key: key for key in ("ac", "will", "perception", "speed")},
}
_LIST = r":? (.+?)(?=;|,? (?:immune|resist|vulnerable|saving throws)\b|$)"
_ROLES = re.compile(
    r"(?i)\b(?:elite|solo|minion|artillery|brute|controller|leader|lurker|skirmisher|soldier)\b"
)
_BODY = (
    r"^(?P<size>tiny|small|medium|large|huge|gargantuan) (?P<origin>[a-z]+)"
    r" (?P<type>animate|(?:magical )?beast|humanoid)\b(?: \((?P<more>[^()]*)\))?"
)
_SAVES = {"elite": 2, "solo": 5}


class Head:
    """Reads the lines above the powers. Whatever has no field of its own is kept as a trait."""

    def __init__(self, role: str, level: str) -> None:
        self.fields = {"level": level}
        self.traits: list[Trait] = []
        self._others: list[str] = []
        if rank := re.search(r"(?i)\b(elite|solo)\b", role):
            self.fields["rank"] = rank[1].lower()
        if re.search(r"(?i)\bminion\b", role):
            self.fields["kind"] = "minion"
        self.fields["role"] = " ".join(re.findall(_ROLES, role))
        self._keep(re.sub(r"\(\s*\)", "", re.sub(_ROLES, "", role)))

    def read(self, line: str) -> None:
        """Take what is known out of one line, and keep the rest."""
        line = self._take(line, _BODY, self._body)
        line = self._take(line, rf"\b(skills|immune|resist|vulnerable){_LIST}", self._list)
        line = self._take(line, rf"\b({'|'.join(_LABELS.values())}){_NUMBER}", self._number)
        line = self._take(line, rf"\b(bloodied|saving throws){_NUMBER}", self._derived)
        line = self._take(line, r"\bregeneration \d+(?= ?(?:;|$))", self._regeneration)
        if re.search(r"(?i)\bfly \d+ \(hover\)", line):
            self.fields["hover"] = "yes"
        self._keep(line)

    def lacking(self) -> list[str]:
        """The numbers that every stat block prints, and that this one does not."""
        return [key for key in ("hp", *DEFENSES) if key not in self.fields]

    def remainder(self) -> list[Trait]:
        """All the text that had no field."""
        return [Trait("Also", "; ".join(self._others))] if self._others else []

    @staticmethod
    def _take(line: str, pattern: str, read: Callable[[re.Match[str]], str]) -> str:
        return re.sub(pattern, lambda found: f";{read(found)};", line, flags=re.IGNORECASE)

    def _keep(self, text: str) -> None:
        self._others += filter(None, (it.strip(" ,.") for it in text.split(";")))

    def _body(self, found: re.Match[str]) -> str:
        """Its size stays as text. What follows that says what kind of thing it is."""
        if "keywords" in self.fields:
            return found[0]
        words = [found["origin"], found["type"], *_items(found["more"] or "")]
        self.fields["keywords"] = ", ".join(words)
        return found["size"]

    def _number(self, found: re.Match[str]) -> str:
        key = next(key for key, it in _LABELS.items() if re.fullmatch(it, found[1].lower()))
        if key in self.fields:
            return found[0]
        self.fields[key] = found[2].replace(" ", "")
        return ""

    def _derived(self, found: re.Match[str]) -> str:
        """A number that the engine works out is kept only if it would come to something else."""
        expected = _SAVES.get(self.fields.get("rank", ""), 0)
        if found[1].lower() == "bloodied":
            expected = int(self.fields.get("hp", 0)) // 2
        return "" if int(found[2].replace(" ", "")) == expected else found[0]

    def _regeneration(self, found: re.Match[str]) -> str:
        self.traits.append(Trait("Regeneration", found[0], standing=True))
        return ""

    def _list(self, found: re.Match[str]) -> str:
        for item in _items(found[2]):
            given = LAYOUT.read("item", f"{found[1]} {item}") or {}
            self._keep(given.pop("also", ""))
            if rule := given.pop("rule", None):
                self.traits.append(Trait(given.pop("title"), rule, standing=True))
            LAYOUT.join(self.fields, given)
        return ""


def _items(text: str) -> list[str]:
    """The entries of a list, which no comma inside brackets parts."""
    return [it.strip(" .") for it in re.split(r",(?![^()]*\))", text) if it.strip(" .")]
