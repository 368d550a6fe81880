"""An attack against one target: the roll to hit it, or its save, and what comes of that."""

from msgspec.structs import replace

from saveends.engine.grammar import read_result
from saveends.engine.play import forced_saves
from saveends.engine.play.results import Blow, Damage, Parts
from saveends.engine.state.events import Flip
from saveends.engine.state.messages import because, message
from saveends.engine.state.situation import Situation, counted, joined, modified
from saveends.games.dnd5e import d20
from saveends.games.dnd5e.attack_terms import AttackTerms, Plan
from saveends.games.dnd5e.outcomes import Result
from saveends.rules.index import gaining
from saveends.rules.language import Forbid, Modify

_ATTACK = message("dnd5e.attack")


def strike(attack: AttackTerms, plan: Plan, blow: Blow) -> Parts:
    """Roll to hit, and return what that does."""
    fight, user, target, at = blow.fight, blow.actor, blow.target, blow.at
    rules, guards = fight.roll_modifiers(user, target, at), fight.rules(Modify, target, "ac", at)
    base = fight.need(target, "ac")
    ac = int(modified(base, guards)) if guards else base
    test = d20.d20(d20.AttackRoll, user, _ATTACK, attack.bonus or 0, ac, rules)
    test.against, test.reasons, test.blind = target.name, rules + guards, attack.bonus is None
    test.critical, test.fixed = (
        bool(rules and counted(rules, "critical")),
        "crit" if attack.crit else None,
    )
    fight.game.dice.prepare(fight, test)
    if test.blind and fight.table.foresees:
        fight.assume(message("assumed.no-bonus", user), Flip("bonus"))
    roll = test.read(fight.table.throw(fight, test))
    if test.blind and roll.faces:  # An announced total has the bonus in it.
        fight.assume(message("assumed.no-bonus", user), Flip("bonus"))
    if guards and (parries := [it for it in guards if it.rule.once]):
        # What turns one blow is kept for the first blow that it would turn.
        bare = int(modified(base, [it for it in guards if it not in parries]))
        if not bare <= (roll.total or 0) < ac:
            roll = replace(roll, target=bare, why=[it for it in roll.why if it not in parries])
    fight.game.dice.report(fight, roll)
    _find(blow, roll.result, "had-advantage" if test.lean > 0 else roll.result)
    if roll.result == "miss":
        return _lesser(plan, blow)
    blow.doubled = roll.result == "crit"
    if attack.hit or attack.effect:
        return plan.full.on(blow)
    text = fight.ask_result("hit", message("ask.hit", user, target))
    return Result.of(read_result(fight, text)).on(blow)


def force(attack: AttackTerms, plan: Plan, blow: Blow) -> Parts:
    """Have the target make any save, and return what that does."""
    fight, target = blow.fight, blow.target
    immune = plan.cast and fight.rules(
        Forbid, target, "gain", Situation(gaining(plan.cast[0].conditions))
    )
    if immune or not plan.save:
        return plan.cast
    cause, dc = attack.name or "", attack.dc or 0
    made = forced_saves.force(fight, blow.actor.name, cause, target, plan.save, dc)
    facts = (*plan.save, "halvable") if plan.lesser.halves else plan.save
    if made and made.short:
        _find(blow, *facts, "failure")
        return plan.cast + plan.full.on(blow)
    _find(blow, *facts, "success", "miss")
    return _lesser(plan, blow) if made else ()


def _find(blow: Blow, *facts: str) -> None:
    blow.at = replace(blow.at, facts=joined(blow.at.facts, *facts))


def _lesser(plan: Plan, blow: Blow) -> Parts:
    """What a miss or a successful save does, which may be half of the full damage."""
    parts = plan.lesser.on(blow)
    if not plan.lesser.halves:
        return parts
    _find(blow, "half")
    if bans := blow.fight.rules(Forbid, blow.target, "half-damage", blow.at):
        blow.fight.note(because(message("no-damage", blow.target), bans))
        return parts
    return (*[it for it in plan.full.on(blow) if isinstance(it, Damage)], *parts)
