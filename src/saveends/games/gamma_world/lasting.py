"""Effects with rules of their own: how long they last, and what ends with their maker."""

from typing import Any

from msgspec.structs import replace

from saveends.engine import commands
from saveends.engine.play import areas, durations, effects
from saveends.engine.play.reactions import REACTIONS, apply_condition, cause_of, gives_its_name
from saveends.engine.state.messages import AppliedRule, message
from saveends.engine.state.records import Until
from saveends.engine.state.situation import Situation
from saveends.games.gamma_world.prose.clauses import modifiers_in
from saveends.games.gamma_world.prose.modifiers import ONGOING
from saveends.games.gamma_world.prose.stacking import of_one_power
from saveends.games.gamma_world.sheet import Creature, Fight
from saveends.rules.language import AnyRule, Imply, React, as_words

_USUAL = ("end:source",)


def apply(fight: Fight, bearer: Creature, reason: AppliedRule[React], at: Situation) -> None:
    """The reaction `apply`. Under a stated duration, all that it brings is one effect."""
    rule = reason.rule
    if not rule.rules:
        apply_condition(fight, bearer, reason, at)
        return
    source, until = cause_of(bearer, reason) or at.actor, as_words(rule.until)
    names, details, rules = _apart(rule)
    rules = tuple(of_one_power(it, reason.feature, source) for it in rules)
    is_named = gives_its_name(reason)
    if names and (until or is_named):
        origin, until = reason.feature or None, until or ("save",)
        riding = modifiers_in(rules[0].says) if rules else None
        details |= {"text": rule.text if is_named else riding, "named": is_named}
        if effects.apply(
            fight, bearer, names, source, until, rules=rules, origin=origin, **details
        ):
            return
    elif names:
        effects.apply(fight, bearer, names, source, **details)
    if rules:
        usual = _USUAL if durations.can_time(fight, _USUAL, source) else ("save",)
        text = rule.text or rules[0].says
        alone = replace(rule, condition=None, text=text, rules=rules, until=until or usual)
        apply_condition(fight, bearer, replace(reason, rule=alone), at)


def _apart(rule: React) -> tuple[list[str], dict[str, Any], tuple[AnyRule, ...]]:
    """What a reaction brings: its conditions, their amount and type, and its other rules."""
    names = [rule.condition] if rule.condition else []
    details: dict[str, Any] = {}
    rules = []
    for each in rule.rules:
        match each:
            case Imply():
                names.append(each.condition)
            case React(when=(), any=(), unless=()) if each.id == ONGOING and not details:
                names.append(ONGOING)
                details = {"amount": each.amount, "type": each.type}
            case _:
                rules.append(each)
    return names, details, tuple(rules)


class Enter(commands.Enter, frozen=True, kw_only=True):
    """Say that creatures are inside an aura or a zone."""

    def run(self, fight: Fight) -> None:
        zone = areas.find(fight, self.area, self.of, areas.open_to(fight))
        owner = fight.creature(zone.owner)
        if owner and "unconscious" in owner.conditions and Until("down", owner.name) in zone.until:
            fight.refuse(message("gamma-world.no-aura", owner))
        super().run(fight)


def drop(fight: Fight, owner: Creature, reason: AppliedRule[React], at: Situation) -> None:
    """The reaction `drop`, which also ends the auras that were made for a creature."""
    REACTIONS["drop"](fight, owner, reason, at)
    for zone in fight.scene.zones:
        if Until("down", owner.name) in zone.until:
            effects.end_zone(fight, zone)
