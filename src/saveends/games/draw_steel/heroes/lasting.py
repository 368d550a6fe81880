"""Abilities that go on after their use: persistent magic and performances."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from saveends.basics.names import fold
from saveends.engine.play import areas, effects
from saveends.engine.play.auras import is_own_aura
from saveends.engine.play.reactions import amount_of
from saveends.engine.play.triggers import effect_of, mark
from saveends.engine.state.messages import AppliedRule, message
from saveends.engine.state.records import Until, Zone
from saveends.engine.state.situation import Situation
from saveends.games.draw_steel.heroes import traits
from saveends.games.draw_steel.heroes.gains import PERSISTENT, upkeep
from saveends.games.draw_steel.sheet import Creature, Fight
from saveends.rules.amounts import read_amount
from saveends.rules.language import Note, React

PERFORMING = "performing"
_LASTS = re.compile(r"\b(?:lasts|remains) until the start of your next turn")
_ONLY_LASTS = re.compile(rf"[^.,]*{_LASTS.pattern}\.?")


def is_maintaining(hero: Creature, name: str) -> bool:
    """Whether a hero is keeping this ability's persistent effect going."""
    return any(it.text == name for it in effects.having(hero, PERSISTENT))


def may_maintain(fight: Fight, hero: Creature, reason: AppliedRule[React], at: Situation) -> None:
    """The reaction `may-maintain`: as `maintain`, if the table chooses."""
    name = reason.feature
    asked = message("draw-steel.ask-persist", hero, name=name, value=reason.rule.amount)
    if not is_maintaining(hero, name) and fight.confirms("persist", asked):
        maintain(fight, hero, reason, at)


def maintain(fight: Fight, hero: Creature, reason: AppliedRule[React], at: Situation) -> None:
    """The reaction `maintain`: its amount is the Persistent value, and its text the effect."""
    name, value = reason.feature, amount_of(fight, hero, reason, at)
    if is_maintaining(hero, name):
        return
    if (gain := _turn_gain(fight, hero)) is not None and (left := gain - upkeep(hero)) < value:
        fight.refuse(message("draw-steel.cannot-maintain", hero, name=name, value=value, left=left))
    text = reason.rule.text or ""
    for bearer, number in fight.now.imposed:
        creature = fight.creatures[bearer]
        effect = effect_of(creature, number)
        if effect and any(it.who == hero.name for it in effect.until):
            creature.store(effect, replace(effect, origin=name))
    entry = (
        Note(says=text)
        if _ONLY_LASTS.fullmatch(text)
        else React(says=text, on="turn-start", do="remind")
    )
    effects.apply(fight, hero, (PERSISTENT,), text=name, amount=value, rules=(entry,), origin=name)


def prolong(fight: Fight, hero: Creature) -> None:
    """Give another round to the effects and areas of what a hero maintains, where it says so."""
    kept = effects.having(hero, PERSISTENT)
    if not (names := {it.text for it in kept if any(_LASTS.search(to.says) for to in it.rules)}):
        return

    def put_off(ends: tuple[Until, ...]) -> tuple[Until, ...]:
        return tuple(
            Until("start", hero.name, hero.begun + 1)
            if it.who == hero.name and it.kind in ("start", "end") and it.at <= hero.begun
            else it
            for it in ends
        )

    for bearer in map(fight.creatures.__getitem__, hero.timers):
        bearer.effects = [
            replace(it, until=put_off(it.until)) if it.origin in names else it
            for it in bearer.effects
        ]
    fight.scene.zones = tuple(
        replace(it, until=put_off(it.until)) if it.owner == hero.name and it.name in names else it
        for it in fight.scene.zones
    )


def _turn_gain(fight: Fight, hero: Creature) -> int | None:
    """The essence that a hero gains each turn; None if the table keeps its resource."""
    for rule in traits.rules_of(fight, hero, "Essence") or ():
        if isinstance(rule, React) and rule.id == "start":
            return read_amount(str(rule.amount)).most
    return None


def perform(fight: Fight, user: Creature, reason: AppliedRule[React], at: Situation) -> None:
    """The reaction `perform`: its rules are for those inside, and so for the user and targets."""
    name, rules = reason.feature, reason.rule.rules
    current = effects.having(user, PERFORMING)
    is_aura = "area" in at.facts or any(getattr(it, "do", "") != "remind" for it in rules)
    if not any(it.text == name for it in current):
        if fight.scene.round and not mark(user, PERFORMING, fight.scene.round):
            fight.refuse(message("draw-steel.performance-changed", user))
        for old in current:
            effects.end(fight, user, old, message("draw-steel.new-performance"))
        own = () if is_aura else rules
        effects.apply(fight, user, (PERFORMING,), user.name, text=name, rules=own, origin=name)
    if is_aura:
        zone = Zone(name, user.name, rules, condition=PERFORMING)
        _put_inside(fight, zone, [user.name, *at.targets])


def _put_inside(fight: Fight, zone: Zone, names: Sequence[str]) -> None:
    for creature in map(fight.creatures.__getitem__, names):
        if not (creature.dead or areas.membership(creature, zone)):
            areas.enter(fight, creature, zone)


def linger(fight: Fight, troubadour: Creature, _: AppliedRule[React], __: Situation) -> None:
    """The reaction `linger`: the area of its performance lasts out the round without it."""
    scene = fight.scene
    scene.zones = tuple(
        replace(it, condition=None, until=(Until("round", at=scene.round),))
        if scene.round and (it.owner, it.condition) == (troubadour.name, PERFORMING)
        else it
        for it in scene.zones
    )


def enter(fight: Fight, creature: Creature, reason: AppliedRule[React], _: Situation) -> None:
    """The reaction `enter`: into the bearer's area that its text names."""
    wanted = (fold(reason.rule.text or ""), reason.bearer)
    for zone in areas.open_to(fight):
        if (fold(zone.name), zone.owner) == wanted and not is_own_aura(creature, zone):
            _put_inside(fight, zone, [creature.name])
