"""Putting effects on creatures, linking them, and ending them."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from saveends.basics import limits
from saveends.engine.play import durations, matching
from saveends.engine.play.conditions import derive, refresh, supplier
from saveends.engine.play.durations import refer_to
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.triggers import WITH_EFFECT, effect_of, fire, react
from saveends.engine.state import Creature
from saveends.engine.state.events import Corrected, CounterChanged, Ended, Flip, Gained
from saveends.engine.state.messages import AppliedRule, Reason, because, message
from saveends.engine.state.questions import Question
from saveends.engine.state.records import SAVE, Effect, Until, Zone
from saveends.engine.state.situation import Situation
from saveends.rules.index import gaining
from saveends.rules.language import EVERYONE, Condition, Forbid, Modify, React, as_words

LOST = "lost"
"""The mark of the round in which a creature died or left."""

NOBODY = "nobody"
REMOVED = message("ended.removed")
USED_UP = message("ended.used-up")
FIGHT_OVER = message("ended.fight-over")
TIME_IS_UP = message("ended.time")


def died_with(condition: str, source: str | None) -> str:
    """The mark of having died with a linked condition, for the rules that answer the death."""
    return f"died-with/{condition}/{source}"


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
        store(bearer, old, latest := replace(latest, until=ends if until else old.until))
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
    store(bearer, effect, changed := replace(effect, amount=level))
    name = next(iter(effect.conditions), effect.text or "")
    cause = message("counter.level", bearer)
    fight.tell(
        CounterChanged(bearer.name, name, level - (effect.amount or 0), changed.amount or 0, cause)
    )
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
            store(bearer, old, effect)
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
        effect = link(fight, bearer, effect, _roles(fight, names))
    fight.now.imposed.append((bearer.name, effect.id))
    refresh(fight, bearer, names)
    if effect.rules and not names and "changed" in fight.subjects[bearer.name]:
        fire(fight, bearer, "changed")
    if names and "imposed" in fight.subjects[bearer.name]:
        fire(fight, bearer, "imposed", _gaining(names, source))
    return effect


def _roles(fight: AnyFight, names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(role for name in names if (role := fight.book.conditions[name].link))


def _repeats(fight: AnyFight, old: Effect, new: Effect) -> bool:
    """Whether two effects that end in the same way are otherwise the same too."""
    if sorted(old.conditions) != sorted(new.conditions):
        return False
    repeats = {fight.book.conditions[name].repeat for name in new.conditions}
    merges = repeats == {"merge"} and new.until in ((), (SAVE,))
    same = (old.amount, old.type, old.text, old.after, old.failed, old.rules, old.dc)
    return (merges or old.source == new.source) and (
        same == (new.amount, new.type, new.text, new.after, new.failed, new.rules, new.dc)
    )


def unlink(fight: AnyFight, effect: Effect) -> None:
    """Take the other end of a link off an effect's source, without a word."""
    if effect.linked and (other := fight.creature(effect.source)):
        store(other, effect, None)
        other.conditions = derive(fight, other)


def store(bearer: Creature, old: Effect, new: Effect | None) -> None:
    """Put a changed effect in the place of the old one. With None, its badges go too."""
    if new is None:
        bearer.effects = [effect for effect in bearer.effects if effect.id != old.id]
    else:
        bearer.effects = [new if effect.id == old.id else effect for effect in bearer.effects]
    if new is None and bearer.pending:
        bearer.pending = [
            replace(due, effect=None) if due.effect == old.id else due
            for due in bearer.pending
            if due.effect != old.id or due.rule.do not in WITH_EFFECT
        ]


def link(fight: AnyFight, bearer: Creature, effect: Effect, roles: tuple[str, ...]) -> Effect:
    """Give an effect's source the other end of it. A thing cannot be linked."""
    other = fight.creature(effect.source)
    current = effect_of(bearer, effect.id)
    if current is None or other is None or other is bearer or other.dead:
        return effect
    linked = replace(current, linked=True)
    store(bearer, effect, linked)
    limits.within(len(other.effects) + 1, limits.EFFECTS, "effects on a creature")
    twin = Effect(effect.id, roles, bearer.name, in_fight=effect.in_fight, linked=True)
    other.effects.append(twin)
    fight.tell(Gained(other.name, roles, refer_to(fight, other, twin)))
    refresh(fight, other, roles)
    return linked


def end(
    fight: AnyFight, bearer: Creature, effect: Effect, why: Reason, only: str | None = None
) -> None:
    """End an effect, or only one of its conditions, and the other end of its link."""
    current = effect_of(bearer, effect.id)
    if current is None or (only and only not in current.conditions):
        return
    ended = (only,) if only else current.conditions
    kept = tuple([name for name in current.conditions if name != only]) if only else ()
    store(bearer, current, replace(current, conditions=kept) if kept else None)
    if not bearer.dead:
        now = derive(fight, bearer)
        still = tuple([name for name in ended if name in now])
        lost = replace(current, conditions=ended) if kept else current
        fight.tell(Ended(bearer.name, ended, refer_to(fight, bearer, lost), why, still))
    if current.linked:
        _part(fight, bearer, current, kept, why)
    refresh(fight, bearer, ended)
    if current.holds and not kept:
        _drop_what_hangs(fight, bearer, current)
    for until in () if kept else current.until:
        if until.kind == "while":
            end_if_idle(fight, fight.creatures[until.who], until.at)
    for name in ended:
        if (sequel := fight.book.conditions[name].leaves) and name not in bearer.conditions:
            apply(fight, bearer, (sequel,), current.source)
    if fight.scene.zones:
        close_zones(fight)
    if current.after and not kept:
        follow(fight, bearer, current.after, current.source)
    for rule in () if kept or bearer.dead or why == FIGHT_OVER else current.rules:
        if isinstance(rule, React) and "ended" in rule.hooks:
            last = AppliedRule(rule, EVERYONE, bearer.name, current, current.origin or "")
            after_the_saves(fight, partial(react, fight, bearer, last))


def _hung_on(fight: AnyFight, holder: Creature, held: Effect) -> list[tuple[Creature, Effect]]:
    hook = Until("while", holder.name, held.id)
    bearers = filter(None, map(fight.creature, dict.fromkeys(held.holds)))
    return [(it, effect) for it in bearers for effect in it.effects if hook in effect.until]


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
                end(fight, fight.creatures[reason.bearer], reason.effect, USED_UP)


def close_zones(fight: AnyFight, *, every: bool = False) -> None:
    """End the areas whose time is up or whose owner has gone, and put everyone out of them."""
    scene = fight.scene
    over = [zone for zone in scene.zones if every or not _lasts(fight, zone)]
    scene.zones = tuple(zone for zone in scene.zones if zone not in over)
    for zone in over:
        empty_zone(fight, zone)


def empty_zone(fight: AnyFight, zone: Zone) -> None:
    """Put everyone out of an area that has ended."""
    why = message("ended.area", name=zone.name)
    fight.note(message("area-ends", zone.owner, name=zone.name))
    put_out(fight, zone.name, zone.owner, why)


def put_out(fight: AnyFight, area: str, owner: str | None, why: Reason) -> None:
    """Take everyone out of an area."""
    for member in fight.where(lambda it: it.effects):
        for effect in member.effects:
            if effect.inside and (effect.origin, effect.source) == (area, owner):
                end(fight, member, effect, why)


def _lasts(fight: AnyFight, zone: Zone) -> bool:
    if zone.condition and zone.condition not in fight.creatures.peek(zone.owner or "").conditions:
        return False
    return not any(_is_over(fight, until) for until in zone.until)


def _is_over(fight: AnyFight, until: Until) -> bool:
    """An area that is timed on the turns of the dead ends with the round in which they died."""
    clock = fight.creatures.peek(until.who) if until.who else None
    stopped = clock and clock.dead and clock.marks.get(LOST, 0) < fight.scene.round
    return bool(stopped) or durations.has_come(fight, until)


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
            store(one, left, replace(left, linked=False))


def remove(fight: AnyFight, bearer: Creature, name: str, source: str | None = None) -> None:
    """End a condition at the table's word, unless something keeps it in force."""
    refusal = message("cannot.remove", bearer, condition=name)
    bans = [ban for ban in fight.rules(Forbid, bearer, "remove") if ban.condition == name]
    if bans:
        fight.refuse(because(refusal, bans))
    if source is None and (keeper := supplier(fight, bearer, name)):
        fight.refuse(because(refusal, [keeper]))
        bearer.waived += (name,)
    for effect in having(bearer, name):
        if source in (None, effect.source):
            end(fight, bearer, effect, REMOVED, only=name)
    refresh(fight, bearer)


def lapse(fight: AnyFight, bearer: Creature, due: Callable[[Until], object], why: Reason) -> None:
    """End each of the bearer's effects that has a way of ending which is due."""
    for effect in bearer.effects:
        if any(map(due, effect.until)):
            end(fight, bearer, effect, why)


def lapse_on(
    fight: AnyFight, clock: Creature, kinds: tuple[str, ...], why: Reason, *, early: bool = False
) -> None:
    """End what was waiting for this moment of a creature's; if `early`, for a later one too."""
    timers, clock.timers = clock.timers, ()
    for name in timers:
        bearer = fight.creatures[name]
        for effect in bearer.effects:
            for until in effect.until:
                if until.who != clock.name:
                    continue
                if until.kind in kinds and (early or until.at <= clock.begun):
                    end(fight, bearer, effect, why)
                elif name not in clock.timers:
                    clock.timers += (name,)
