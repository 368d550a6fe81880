"""The text of an aftereffect or a failed save, which an effect carries until its moment comes."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Literal, NamedTuple

from msgspec.structs import replace

from saveends.engine.grammar import normal, read_result
from saveends.engine.play import effects, results
from saveends.engine.play.results import Blow, Impose, Part
from saveends.engine.play.triggers import effect_of
from saveends.engine.state.messages import AppliedRule, message
from saveends.engine.state.records import SAVE, Effect
from saveends.engine.state.situation import Situation
from saveends.games.gamma_world.sheet import Creature, Fight
from saveends.rules.language import React

Label = Literal["aftereffect", "first", "second", "third", "each"]

_SEQUEL = re.compile(
    r"(?:aftereffect|(?:(first|second|third|each) )?failed sav(?:e|ing throw)):? (.+)"
)
_INSTEAD = re.compile(r" instead(?: of [a-z]+(?: and [a-z]+)*)?(?= \(|$)")
_EARLIER: dict[Label, Label] = {"second": "first", "third": "second"}


class Sequel(NamedTuple):
    """`Aftereffect: ...`, or what the first, a later or each failed save does."""

    label: Label
    text: str

    def __str__(self) -> str:
        heading = self.label if self.label == "aftereffect" else f"{self.label} failed save"
        return f"{heading.capitalize()}: {self.text}"

    @property
    def result(self) -> str:
        """What it does, as the text of a result."""
        return _INSTEAD.sub("", self.text).replace(" also ", " ")


def read_sequel(clause: str) -> Sequel | None:
    """The sequel that a clause is, if it is one."""
    if not (found := _SEQUEL.fullmatch(plain := normal(clause))):
        return None
    usual = "aftereffect" if plain.startswith("aftereffect") else "first"
    return Sequel(found[1] or usual, found[2])  # type: ignore[arg-type]


class Followed(Part, frozen=True):
    """Something that puts one effect on the target, and that effect's sequels."""

    first: Part
    sequels: tuple[Sequel, ...]
    whole: bool
    """Whether all of their text can be run."""

    def land(self, blow: Blow) -> None:
        before = len(blow.fight.now.imposed)
        self.first.land(blow)
        attach(blow.fight, blow.target, self.sequels, since=before)

    @property
    def automated(self) -> bool:
        return self.whole


def attach(fight: Fight, bearer: Creature, sequels: Sequence[Sequel], *, since: int) -> None:
    """Give sequels to the bearer's latest effect, if it is among those imposed `since` some."""
    made = [number for name, number in fight.now.imposed[since:] if name == bearer.name]
    if not (made and (effect := effect_of(bearer, made[-1]))):
        return
    names = {it.label: _conditions(fight, it) for it in sequels}
    if all(names.values()) and names.keys() <= {"aftereffect", "first"}:
        followed = replace(
            effect, after=names.get("aftereffect", ()), failed=names.get("first", ())
        )
    else:
        rules = tuple(map(_as_rule, sequels))
        followed = replace(effect, rules=effect.rules + rules)
        fight.subjects.note_rules(bearer, rules)
    for sequel in sequels:
        fight.note(message("gamma-world.to-come", bearer, text=str(sequel)))
    # The same power on the same creature again is still one effect, with one save.
    twin = any(replace(it, id=effect.id) == followed for it in bearer.effects)
    bearer.store(effect, None if twin else followed)


def _conditions(fight: Fight, sequel: Sequel) -> tuple[str, ...]:
    """The conditions that a sequel comes to, if it is no more than some that a save ends."""
    match read_result(fight, sequel.result):
        case [Impose(names, () | ("save",), None)] if " also " not in sequel.text:
            return names if "prone" not in names else ()
    return ()


def _as_rule(sequel: Sequel) -> React:
    on = "ended" if sequel.label == "aftereffect" else "failed-save"
    return React(says=f"{sequel}.", on=on, do="sequel", text=str(sequel))


def _sequels_of(effect: Effect) -> list[Sequel]:
    texts = (it.text or "" for it in effect.rules if isinstance(it, React) and it.do == "sequel")
    return list(filter(None, map(read_sequel, texts)))


def _carrying(effect: Effect, sequels: Sequence[Sequel]) -> Effect:
    others = (it for it in effect.rules if not (isinstance(it, React) and it.do == "sequel"))
    return replace(effect, rules=(*others, *map(_as_rule, sequels)))


def follow(fight: Fight, bearer: Creature, reason: AppliedRule[React], _: Situation) -> None:
    """The reaction `sequel`. All that a failed save does is done for the first of its rules."""
    sequel, effect = read_sequel(reason.rule.text or ""), reason.effect
    if not (sequel and effect):
        return
    if sequel.label == "aftereffect":
        fight.note(message("rule", bearer, rule=reason))
        _land(fight, bearer, effect.source, sequel.result)
    elif effect_of(bearer, effect.id) == effect and SAVE in effect.until:
        failing = [it for it in _sequels_of(effect) if it.label != "aftereffect"]
        if sequel == failing[0]:
            _fail(fight, bearer, effect)


def _fail(fight: Fight, bearer: Creature, effect: Effect) -> None:
    sequels = _sequels_of(effect)
    due = [it for it in sequels if it.label in ("first", "each")]
    later = [
        it._replace(label=_EARLIER.get(it.label, it.label)) for it in sequels if it.label != "first"
    ]
    worse = next((it for it in due if it.label == "first" and _replaces(fight, it)), None)
    bearer.store(effect, _carrying(effect, () if worse else later))
    for sequel in due:
        fight.note(message("text", bearer, text=f"{sequel}."))
        if sequel is worse:
            effects.end(fight, bearer, effect, message("ended.worsens"))
        carried = map(str, later if sequel is worse else ())
        text = "; ".join([_lasting(fight, sequel) if sequel is worse else sequel.result, *carried])
        effects.after_the_saves(fight, partial(_land, fight, bearer, effect.source, text))


def _replaces(fight: Fight, sequel: Sequel) -> bool:
    """Whether a failed save makes the effect another, and does not just add something."""
    return "instead" in sequel.text or bool(_conditions(fight, sequel))


def _lasting(fight: Fight, sequel: Sequel) -> str:
    """What an effect turns into is ended by a save, unless it says otherwise."""
    names = _conditions(fight, sequel)
    return f"{' and '.join(names)} (save ends)" if names else sequel.result


def _land(fight: Fight, bearer: Creature, source: str | None, text: str) -> None:
    actor = fight.creature(source) or bearer
    blow = Blow(fight, actor, bearer, Situation(frozenset(), actor.name, bearer.name))
    if not bearer.dead:
        results.land(read_result(fight, text), blow)
