"""The words that heroes' features add to the rule language."""

from typing import Any

from msgspec.structs import replace

from saveends.basics import limits
from saveends.engine.play import effects
from saveends.engine.play.counters import set_counter
from saveends.engine.play.durations import refer_to
from saveends.engine.play.matching import InPlay
from saveends.engine.play.reactions import AMOUNT, REACTIONS, amount_of, endable
from saveends.engine.play.results import Blow
from saveends.engine.play.triggers import fire
from saveends.engine.state.messages import AppliedRule, message
from saveends.engine.state.records import Effect
from saveends.engine.state.situation import Situation
from saveends.games.draw_steel import malice, resources
from saveends.games.draw_steel.heroes import costs, gains, lasting
from saveends.games.draw_steel.sheet import SURGES, Creature, Fight
from saveends.games.draw_steel.tiers import Shift
from saveends.rules.language import AnyRule, Forbid, Modify, React
from saveends.rules.vocabulary import Argument, Probe, Reaction

# Counts that last a turn. Each is kept in the marks of the creature whose rule needs it.


def _count_key(rule: AppliedRule[Any], at: Situation) -> str:
    return f"count/{rule.feature}/{at.affected or rule.bearer}"


def _turn_damage(fight: Fight, play: InPlay) -> int:
    """What the affected creature has taken in this turn, with the damage under way."""
    marks, key = fight.creatures.peek(play.rule.bearer).marks, _count_key(play.rule, play.at)
    is_fresh = marks.get(f"{key}/turn") != fight.scene.turns
    return play.at.amount + (0 if is_fresh else marks[key])


def _count_damage(fight: Fight, hero: Creature, reason: AppliedRule[React], at: Situation) -> None:
    if fight.scene.round:
        key, total = _count_key(reason, at), _turn_damage(fight, InPlay(reason, at))
        hero.marks |= {key: total, f"{key}/turn": fight.scene.turns}


def _count_hero(fight: Fight, hero: Creature, reason: AppliedRule[React], at: Situation) -> None:
    hero.marks[_count_key(reason, at)] = fight.scene.turns


def _heroes_counted(fight: Fight, hero: Creature, play: InPlay, least: str) -> bool:
    """Whether so many have been counted in this turn, with the one who is acting now."""
    start, turn = f"count/{play.rule.feature}/", fight.scene.turns
    counted = {key for key, it in hero.marks.items() if key.startswith(start) and it == turn}
    return len(counted | {_count_key(play.rule, play.at)}) >= int(least)


# Costs, Recoveries and relief


def _pay(fight: Fight, hero: Creature, reason: AppliedRule[React], at: Situation) -> None:
    costs.pay(fight, hero, 0, amount_of(fight, hero, reason, at), at)


def _spend(fight: Fight, _: Creature, reason: AppliedRule[React], at: Situation) -> None:
    """The rule's owner pays, in Malice or in its own resource, for what is done to another."""
    if payer := fight.creature(reason.owner):
        payer, cost = fight.creatures[payer.name], amount_of(fight, payer, reason, at)
        if malice.is_monster(payer):
            resources.pay_malice(fight, payer, cost, at.facts)
        else:
            costs.pay(fight, payer, 0, cost, at)


def _drain(fight: Fight, hero: Creature, reason: AppliedRule[React], at: Situation) -> None:
    """Take some of a hero's resource, as far as 0."""
    if not hero.resource:
        if hero.kind == "pc":
            fight.hand_over(message("rule", hero, rule=reason))
    elif (has := hero.counters.get(hero.resource, 0)) > 0:
        left = max(0, has - amount_of(fight, hero, reason, at))
        set_counter(fight, hero, hero.resource, left, reason)


def _counter(fight: Fight, creature: Creature, reason: AppliedRule[React], at: Situation) -> None:
    earns = reason.rule.text == SURGES and not str(reason.rule.amount).startswith("-")
    if earns and (bans := fight.rules(Forbid, creature, "surges")):
        fight.note(message("rule", creature, rule=bans[0]))
    else:
        REACTIONS["counter"](fight, creature, reason, at)


def _can_recover(fight: Fight, creature: Creature) -> bool:
    """Whether it is hurt, has a Recovery to spend, and would regain anything by it."""
    has_one = creature.recoveries != 0 if creature.kind == "pc" else bool(creature.recoveries)
    is_hurt = (creature.health or 0) < (creature.max_health or 0)
    return has_one and is_hurt and not fight.rules(Forbid, creature, "heal")


def _recovery(fight: Fight, creature: Creature, reason: AppliedRule[React], at: Situation) -> None:
    count = 1 if reason.rule.amount is None else amount_of(fight, creature, reason, at)
    if creature.health is None:
        fight.hand_over(message("rule", creature, rule=reason))
    elif not _can_recover(fight, creature):
        fight.note(message("draw-steel.no-recovery-spent", creature), reason)
    else:
        fight.note(message("rule", creature, rule=reason))
    while count and _can_recover(fight, creature):
        resources.spend_recovery(fight, creature)
        count -= 1


def _give_recovery(
    fight: Fight, target: Creature, reason: AppliedRule[React], _: Situation
) -> None:
    fight.note(message("rule", target, rule=reason))
    resources.spend_recovery(fight, fight.creatures[reason.bearer], target)


def _shake_off(fight: Fight, creature: Creature, reason: AppliedRule[React], _: Situation) -> None:
    """End one effect that would end soon or, if the rule has a text, stand up instead."""
    # A state may be welcome, unlike a condition.
    soon = sorted(endable(fight, creature, "eot"), key=lambda it: not it.conditions)
    options: dict[str, Effect | None] = {str(refer_to(fight, creature, it)): it for it in soon}
    if reason.rule.text and "prone" in creature.conditions:
        options |= {} if fight.rules(Forbid, creature, "rise") else {"prone": None}
    if not options:
        fight.note(message("draw-steel.nothing-to-end", creature), reason)
        return
    labels, asked = tuple(options), message("ask.which-end", creature)
    if effect := options[fight.choose("end", asked, labels) if labels[1:] else labels[0]]:
        effects.end(fight, creature, effect, reason)
    else:
        fire(fight, creature, "stood")


def _enhance(fight: Fight, user: Creature, reason: AppliedRule[React], at: Situation) -> None:
    """One of its rules on a target for each point spent, but for those that bought more targets."""
    steps = {it.id: it for it in reason.rule.rules if isinstance(it, React)}
    count = int(reason.rule.amount or 0) - len(at.targets[1:]) if steps else 0
    limits.within(count, limits.EFFECTS, "enhancements")
    which = message("draw-steel.ask-enhancement", user)
    names, whom = at.targets or (user.name,), message("draw-steel.ask-enhanced", user)
    for number in range(1, count + 1):
        suffix = f"-{number}" if number > 1 else ""
        step = steps[fight.choose(f"enhancement{suffix}", which, tuple(steps))]
        name = fight.choose(f"target{suffix}", whom, names) if names[1:] else names[0]
        carry_out = fight.book.vocabulary.reactions[step.do]
        carry_out(fight, fight.creatures[name], replace(reason, rule=step), at)


def _mark_too(fight: Fight, target: Creature, reason: AppliedRule[React], _: Situation) -> None:
    """Mark a creature, and leave the bearer's other marks where they are."""
    effects.apply(fight, target, ("marked",), reason.bearer, moves=False)


# Movement, and changes to an action


def _shift(fight: Fight, mover: Creature, reason: AppliedRule[React], at: Situation) -> None:
    Shift(amount_of(fight, mover, reason, at), "").land(Blow(fight, mover, mover))


def _amend(fight: Fight, recipient: Creature, reason: AppliedRule[React], at: Situation) -> None:
    REACTIONS["amend"](fight, recipient, reason, at)
    if any(map(_shields, reason.rule.rules)):
        fire(fight, fight.creatures[reason.bearer], "shielded")


def _shields(rule: AnyRule) -> bool:
    """Whether it lessens damage, or adds a bane."""
    if not isinstance(rule, Modify):
        return False
    lessens = rule.scale < 1 or (isinstance(rule.add, int) and rule.add < 0)
    on_damage = not {"damage-taken", "incoming-extra", "extra-damage"}.isdisjoint(rule.subjects)
    return "bane" in rule.counts or (lessens and on_damage)


_PROBES: dict[str, Probe] = {
    "level": lambda fight, it, play, least: (it.level or 1) >= int(least),
    "solo": lambda fight, it, play, _: "solo" in (it.role or "").lower() or it.turns > 1,
    "can-recover": lambda fight, it, play, _: it.health is None or _can_recover(fight, it),
    "heroes-counted": _heroes_counted,
    "turn-damage-over-level": lambda fight, it, play, more: (
        _turn_damage(fight, play) > (it.level or 1) + int(more)
    ),
    "turn-damage-times-reason": lambda fight, it, play, times: (
        _turn_damage(fight, play) >= int(times) * fight.need(it, "reason")
    ),
}
_REACTIONS: dict[str, Reaction] = {
    "gain": gains.gain,
    "gain-upkept": gains.gain_less_upkeep,
    "enhance": _enhance,
    "mark-too": _mark_too,
    "pay": _pay,
    "drain": _drain,
    "spend": _spend,
    "counter": _counter,
    "pray": gains.pray,
    "return": gains.return_to_life,
    "count-damage": _count_damage,
    "count-hero": _count_hero,
    "maintain": lasting.maintain,
    "may-maintain": lasting.may_maintain,
    "perform": lasting.perform,
    "linger": lasting.linger,
    "enter": lasting.enter,
    "recovery": _recovery,
    "give-recovery": _give_recovery,
    "shake-off": _shake_off,
    "shift": _shift,
    "amend": _amend,
}
_NUMBERED = ("level", "heroes-counted", "turn-damage-over-level", "turn-damage-times-reason")

WORDS: dict[str, Any] = {
    "values": ("cost",),
    "events": (
        *("turn-starting", "turn-ending", "power-rolled", "potency-tested"),
        *("malice-spent", "shielded"),
    ),
    "facts": ("has-cost", "enhanced", "surged", "natural", "aid", "hide"),
    "probes": _PROBES,
    "arguments": dict.fromkeys(_NUMBERED, Argument(r"\d{1,3}", "3")),
    "reactions": _REACTIONS,
    "details": {
        **dict.fromkeys(("gain", "gain-upkept", "pay", "pray", "recovery", "shift"), AMOUNT),
        **dict.fromkeys(("drain", "spend"), AMOUNT),
        **dict.fromkeys(("return", "count-damage", "count-hero", "linger"), ()),
        **dict.fromkeys(("give-recovery", "mark-too"), ()),
        **dict.fromkeys(("enter", "shake-off"), ("text",)),
        **dict.fromkeys(("maintain", "may-maintain"), ("amount", "text")),
        **dict.fromkeys(("perform", "enhance"), ("rules",)),
    },
    "need_amounts": ("gain", "gain-upkept", "pay", "drain", "spend", "pray", "maintain", "shift"),
    "never_spent": ("cost",),
    "stats": {
        "clarity": lambda it: it.counters.get("clarity") if it.resource else None,
        "recovery-value": lambda it: it.max_health and it.recovery_value,
        "strain": lambda it: max(0, -it.counters.get("clarity", 0)),
    },
}
"""For `Vocabulary.plus`."""
