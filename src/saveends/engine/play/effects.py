"""Putting effects on creatures, and ending them.

Each can set off the other: a new effect displaces an old, and one that ends leaves another behind.
`links` ties two creatures' effects together, and `lapsing` says when their time is up.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from saveends.basics import limits
from saveends.engine.play import durations, matching
from saveends.engine.play.conditions import derive, refresh
from saveends.engine.play.durations import refer_to
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.links import link, roles_of, unlink
from saveends.engine.play.triggers import effect_of, fire, react
from saveends.engine.state import Creature
from saveends.engine.state.events import Corrected, CounterChanged, Ended, Flip, Gained
from saveends.engine.state.messages import AppliedRule, Reason, because, message
from saveends.engine.state.questions import Question
from saveends.engine.state.records import SAVE, Effect, Until, Zone
from saveends.engine.state.situation import Situation
from saveends.rules.index import gaining
from saveends.rules.language import EVERYONE, Condition, Forbid, Modify, React, as_words

NOBODY = "nobody"
USED_UP = message("ended.used-up")
FIGHT_OVER = message("ended.fight-over")


def having(bearer: Creature, condition: str) -> list[Effect]:
    """The bearer's effects that name this condition."""
    return [effect for effect in bearer.effects if condition in effect.conditions]


def apply(
    fight: AnyFight,
    bearer: Creature,
    conditions: Sequence[str],
    source: str | None = None,
    until: Sequence[str] = (),
    *,
    moves: bool = True,
    **details: Any,
) -> list[Effect]:
    """Impose conditions, or with none a tag, and return the effects that this made.

    They make one effect, unless no duration is stated and their usual ones differ.
    `details` are further fields of the effect. Without `moves`, others keep a condition that moves.
    """
    if bearer.dead:
        return []
    if not conditions:
        return [_add(fight, bearer, (), source, until, details)]
    batches: dict[tuple[str, ...], tuple[str, ...]] = {}
    made: list[Effect] = []
    for name in conditions:
        condition = fight.book.conditions[name]
        could_shrug = condition.remove or bearer.immune or "gain" in fight.subjects[bearer.name]
        if could_shrug and _shrugs_off(fight, bearer, name, source):
            continue
        if source is None and condition.source == "required":
            source = _ask_source(fight, bearer, name)
        lasts = tuple(until) or _usual_duration(fight, condition, source)
        if condition.repeat == "stack":
            timed = until if having(bearer, name) else lasts
            made += _stack(fight, bearer, name, source, timed, details)
            continue
        if condition.repeat == "move" and moves:
            _take_from_others(fight, bearer, name, source)
        if name not in bearer.conditions or _make_room(fight, bearer, name, source, lasts, details):
            batches[lasts] = (*batches.get(lasts, ()), name)
    for lasts, names in batches.items():
        if not bearer.dead:  # of an earlier batch
            made.append(_add(fight, bearer, names, source, lasts, details))
    return made


def _shrugs_off(fight: AnyFight, bearer: Creature, name: str, source: str | None) -> bool:
    """Whether a condition cannot be put on a creature. If so, the log says why."""
    if fight.book.conditions[name].remove:
        fight.note(message("no-such-condition", bearer, condition=name))
    elif name in bearer.immune:
        fight.note(message("immune", bearer, condition=name))
    elif bans := fight.rules(Forbid, bearer, "gain", _gaining((name,), source)):
        fight.note(because(message("immune", bearer, condition=name), bans))
        use_up(fight, bans[:1])
    else:
        return False
    return True


def _usual_duration(fight: AnyFight, condition: Condition, source: str | None) -> tuple[str, ...]:
    lasts = as_words(condition.until)
    if condition.otherwise and not durations.can_time(fight, lasts, source):
        return (condition.otherwise,)
    return lasts


def _gaining(names: tuple[str, ...], source: str | None) -> Situation:
    return Situation(gaining(names), source)


def _stack(
    fight: AnyFight,
    bearer: Creature,
    name: str,
    source: str | None,
    until: Sequence[str],
    details: dict[str, Any],
) -> list[Effect]:
    """Add levels of a condition: the amount, or else one. A new source or duration takes over."""
    condition = fight.book.conditions[name]
    if (more := 1 if details.get("amount") is None else details["amount"]) == 0:
        return []
    if held := having(bearer, name):
        old = held[0]
        ends = durations.schedule(fight, until, bearer, source or old.source, (name,))
        latest = replace(old, source=old.source if old.linked else source or old.source)
        bearer.store(old, latest := replace(latest, until=ends if until else old.until))
        if latest != old:
            fight.tell(Corrected(bearer.name, name, refer_to(fight, bearer, latest)))
        set_level(fight, bearer, latest, (old.amount or 0) + more)
        return []
    details = details | {"amount": min(more, condition.levels or more)}
    return [_add(fight, bearer, (name,), source, until, details)]


def set_level(fight: AnyFight, bearer: Creature, effect: Effect, level: int) -> None:
    """Give an effect another amount, within its condition's levels. At 0 it ends."""
    limits.within(level, limits.NUMBER, "for a number (level)")
    for name in effect.conditions:
        level = min(level, fight.book.conditions[name].levels or level)
    if level <= 0:
        end(fight, bearer, effect, message("ended.run-down"))
        return
    bearer.store(effect, replace(effect, amount=level))
    cause = message("counter.level", bearer)
    fight.tell(CounterChanged(bearer.name, effect.name, level - (effect.amount or 0), level, cause))
    fire(fight, bearer, "changed")


def _take_from_others(fight: AnyFight, bearer: Creature, name: str, source: str | None) -> None:
    for other in fight.where(lambda it: name in it.conditions and it is not bearer):
        for effect in having(other, name):
            if effect.source == source:
                end(fight, other, effect, message("ended.moved-on", bearer), only=name)


def _ask_source(fight: AnyFight, bearer: Creature, name: str) -> str | None:
    prompt = message("ask.source", bearer, condition=name)
    question = Question(bearer.name, "source", prompt, default=NOBODY, names_creature=True)
    answer = fight.table.choose(fight, question)
    if answer and answer != NOBODY:
        return fight.find_source(answer)
    option, choice = ("from", None) if fight.takes("from") else ("choose", question.key)
    flip = Flip(option, choice=choice, names_creature=True)
    fight.assume(message("assumed.no-source", bearer, condition=name), flip)
    return None


def _make_room(
    fight: AnyFight,
    bearer: Creature,
    name: str,
    source: str | None,
    until: Sequence[str],
    details: dict[str, Any],
) -> bool:
    """Deal with the copies of a condition that a creature has. False if the new one is moot."""
    repeat = fight.book.conditions[name].repeat
    for old in having(bearer, name):
        moot = repeat == "ignore"
        if repeat in ("replace", "move") and old.source != source:
            end(fight, bearer, old, message("ended.displaced", source=source), only=name)
        elif (
            repeat == "highest"
            and old.type == details.get("type")
            and old.until == durations.schedule(fight, until, bearer, source, (name,))
            and not (moot := (old.amount or 0) >= (details.get("amount") or 0))
        ):
            end(fight, bearer, old, message("ended.outranked"), only=name)
        if moot:
            fight.now.imposed.append((bearer.name, old.id))
            fight.note(message("already", bearer, effect=refer_to(fight, bearer, old)))
            return False
    return True


def _add(
    fight: AnyFight,
    bearer: Creature,
    names: tuple[str, ...],
    source: str | None,
    until: Sequence[str],
    details: dict[str, Any],
) -> Effect:
    scene = fight.scene
    ends = durations.schedule(fight, until, bearer, source, names)
    effect = Effect(scene.effects + 1, names, source, ends, scene.round > 0, **details)
    for old in bearer.effects:
        if old.until == ends and _repeats(fight, old, effect):
            # The repeat takes the old one's place, in the order of saves and under its badges.
            effect = replace(effect, id=old.id, in_fight=effect.in_fight and old.in_fight)
            bearer.store(old, effect)
            unlink(fight, old)
            break
    else:
        limits.within(len(bearer.effects) + 1, limits.EFFECTS, "effects on a creature")
        bearer.effects.append(effect)
        scene.effects += 1
    if effect.rules:
        fight.subjects.note_rules(bearer, effect.rules)
    if bearer.waived:
        bearer.waived = tuple(name for name in bearer.waived if name not in names)
    fight.tell(Gained(bearer.name, names, refer_to(fight, bearer, effect)))
    if not fight.book.linking.isdisjoint(names):
        effect = link(fight, bearer, effect, roles_of(fight, names))
    fight.now.imposed.append((bearer.name, effect.id))
    refresh(fight, bearer, names)
    if not names and "changed" in fight.subjects[bearer.name]:
        fire(fight, bearer, "changed")
    if names and "imposed" in fight.subjects[bearer.name]:
        fire(fight, bearer, "imposed", _gaining(names, source))
    return effect


def drop_repeated(fight: AnyFight, bearer: Creature, effect: Effect) -> None:
    """A new effect has been given more rules. If that makes it a repeat, the old one goes."""
    for old in list(bearer.effects):
        older = old.id < effect.id and not old.holds
        if older and old.until == effect.until and _repeats(fight, old, effect):
            bearer.store(old, None)
            unlink(fight, old)


def _repeats(fight: AnyFight, old: Effect, new: Effect) -> bool:
    """Whether two effects that end in the same way are otherwise the same too."""
    same = (old.amount, old.type, old.text, old.after, old.failed, old.rules, old.dc)
    if same != (new.amount, new.type, new.text, new.after, new.failed, new.rules, new.dc):
        return False
    if sorted(old.conditions) != sorted(new.conditions):
        return False
    if old.source == new.source:
        return True
    repeats = {fight.book.conditions[name].repeat for name in new.conditions}
    return repeats == {"merge"} and new.until in ((), (SAVE,))


def end(
    fight: AnyFight, bearer: Creature, effect: Effect, why: Reason, only: str | None = None
) -> None:
    """End an effect, or only one of its conditions, and the other end of its link."""
    current = effect_of(bearer, effect.id)
    if current is None or (only and only not in current.conditions):
        return
    ended = (only,) if only else current.conditions
    kept = tuple([name for name in current.conditions if name != only]) if only else ()
    bearer.store(current, replace(current, conditions=kept) if kept else None)
    if not bearer.dead:
        now = derive(fight, bearer)
        still = tuple([name for name in ended if name in now])
        lost = replace(current, conditions=ended) if kept else current
        fight.tell(Ended(bearer.name, ended, refer_to(fight, bearer, lost), why, still))
    if current.linked:
        _part(fight, bearer, current, kept, why)
    refresh(fight, bearer, ended)
    if not kept:
        if current.holds:
            _drop_what_hangs(fight, bearer, current)
        for until in current.until:
            if until.kind == "while":
                end_if_idle(fight, fight.creatures[until.who], until.at)
    for name in ended:
        if (sequel := fight.book.conditions[name].leaves) and name not in bearer.conditions:
            apply(fight, bearer, (sequel,), current.source)
    if fight.scene.zones:
        close_zones(fight)
    if current.after and not kept:
        follow(fight, bearer, current.after, current.source)
    if current.rules and not (kept or bearer.dead or why == FIGHT_OVER):
        _answer_the_end(fight, bearer, current)


def end_condition(fight: AnyFight, bearer: Creature, name: str, why: Reason) -> None:
    """End every copy of a condition. Any other conditions of the same effects stay."""
    for effect in having(bearer, name):
        end(fight, bearer, effect, why, only=name)


def _answer_the_end(fight: AnyFight, bearer: Creature, ended: Effect) -> None:
    for rule in ended.rules:
        if isinstance(rule, React) and "ended" in rule.subjects:
            last = AppliedRule(rule, EVERYONE, bearer.name, ended, ended.origin or "")
            after_the_saves(fight, partial(react, fight, bearer, last))


def _hung_on(fight: AnyFight, holder: Creature, held: Effect) -> list[tuple[Creature, Effect]]:
    hung = Until("while", holder.name, held.id)
    bearers = filter(None, map(fight.creature, dict.fromkeys(held.holds)))
    return [(it, effect) for it in bearers for effect in it.effects if hung in effect.until]


def _drop_what_hangs(fight: AnyFight, holder: Creature, ended: Effect) -> None:
    for bearer, effect in _hung_on(fight, holder, ended):
        end(fight, bearer, effect, message("ended.let-lapse", holder))


def end_if_idle(fight: AnyFight, holder: Creature, number: int) -> None:
    """End an effect that is there only for what hangs on it, if nothing now does."""
    held = effect_of(holder, number)
    if held and held.upkeep and not _hung_on(fight, holder, held):
        end(fight, holder, held, message("ended.idle"))


def use_up(fight: AnyFight, reasons: Iterable[Reason]) -> None:
    """These rules have counted. Spend those that count only so often, or only once."""
    for reason in reasons:
        if isinstance(reason, AppliedRule) and isinstance(rule := reason.rule, (Modify, Forbid)):
            if rule.once:
                matching.spend(fight, fight.creatures[reason.bearer], reason)
            if rule.uses_up and reason.effect:
                bearer = fight.creatures[reason.bearer]
                for effect in (reason.effect, *_copies(bearer, reason.effect)):
                    end(fight, bearer, effect, USED_UP)


def _copies(bearer: Creature, effect: Effect) -> list[Effect]:
    """The same ability's effect from other users, which counted as one with it."""
    same = (effect.origin, effect.amount, effect.rules)
    others = (it for it in bearer.effects if it.origin and it.rules and it.source != effect.source)
    return [it for it in others if (it.origin, it.amount, it.rules) == same]


def close_zones(fight: AnyFight, *, every: bool = False) -> None:
    """End the areas whose time is up or whose owner has gone, and put everyone out of them."""
    scene = fight.scene
    over = [zone for zone in scene.zones if every or not durations.zone_lasts(fight, zone)]
    scene.zones = tuple(zone for zone in scene.zones if zone not in over)
    for zone in over:
        end_zone(fight, zone)


def end_zone(fight: AnyFight, zone: Zone) -> None:
    """End an area, and put everyone out of it."""
    fight.scene.zones = tuple(it for it in fight.scene.zones if it is not zone)
    why = message("ended.area", name=zone.name)
    fight.note(message("area-ends", zone.owner, name=zone.name))
    put_out(fight, zone.name, zone.owner, why)


def put_out(fight: AnyFight, area: str, owner: str | None, why: Reason) -> None:
    """Take everyone out of an area."""
    for member in fight.where(lambda it: it.effects):
        for effect in member.effects:
            if effect.inside and (effect.origin, effect.source) == (area, owner):
                end(fight, member, effect, why)


def follow(
    fight: AnyFight,
    bearer: Creature,
    conditions: Sequence[str],
    source: str | None,
    after: tuple[str, ...] = (),
) -> None:
    """Start the conditions that an effect leaves behind."""
    after_the_saves(
        fight, partial(apply, fight, bearer, conditions, source, ("save",), after=after)
    )


def after_the_saves(fight: AnyFight, start: Callable[[], object]) -> None:
    """Do something now, or once the saves under way have all been made."""
    if fight.sequels is None:
        start()
    else:
        fight.sequels.append(start)


def _part(
    fight: AnyFight, bearer: Creature, effect: Effect, kept: tuple[str, ...], why: Reason
) -> None:
    """End what cannot outlast the conditions that one end of a link has just lost."""
    conditions = fight.book.conditions
    other = fight.creatures[effect.source or ""]
    if (twin := effect_of(other, effect.id)) is None:
        return
    needed = {conditions[name].link for name in kept}
    for name in twin.conditions:
        partner = conditions[name].link
        if (partner and partner not in kept) or (conditions[name].role and name not in needed):
            end(fight, other, twin, why, only=name)
    for one, another in ((bearer, other), (other, bearer)):
        if (left := effect_of(one, effect.id)) and not effect_of(another, effect.id):
            one.store(left, replace(left, linked=False))
