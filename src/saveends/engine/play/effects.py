"""Putting effects on creatures, linking them, and ending them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from saveends.basics import limits
from saveends.engine.play import durations
from saveends.engine.play.conditions import derive, refresh, supplier
from saveends.engine.play.durations import refer_to
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.triggers import WITH_EFFECT, effect_of, show_traits
from saveends.engine.state import Creature
from saveends.engine.state.events import Ended, Flip, Gained
from saveends.engine.state.messages import Reason, because, message
from saveends.engine.state.questions import Question
from saveends.engine.state.records import SAVE, Effect, Until
from saveends.rules.language import Forbid, as_words

NOBODY = "nobody"
REMOVED = message("ended.removed")
TIME_IS_UP = message("ended.time")


def having(bearer: Creature, condition: str) -> list[Effect]:
    """The bearer's effects that name this condition."""
    return [effect for effect in bearer.effects if condition in effect.conditions]


def apply(
    fight: AnyFight,
    bearer: Creature,
    conditions: Sequence[str],
    source: str | None = None,
    until: Sequence[str] = (),
    **details: Any,
) -> list[Effect]:
    """Impose conditions, or with none a tag, and return the effects that this made.

    They make one effect, unless no duration is stated and their usual ones differ.
    `details` are further fields of the effect.
    """
    book = fight.book
    if bearer.dead:
        return []
    if not conditions:
        return [_add(fight, bearer, (), source, until, details)]
    if bearer.like:
        show_traits(fight, bearer, "imposed")
    batches: dict[Sequence[str], tuple[str, ...]] = {}
    for name in conditions:
        condition = book.conditions[name]
        if condition.remove:
            fight.note(message("no-such-condition", bearer, condition=name))
        elif name in bearer.immune:
            fight.note(message("immune", bearer, condition=name))
        else:
            if source is None and condition.source == "required":
                source = _ask_source(fight, bearer, name)
            lasts = tuple(until) or as_words(condition.until)
            usual = not until and condition.otherwise
            if usual and not durations.can_time(fight, lasts, source):
                lasts = (usual,)
            if name not in bearer.conditions or _make_room(
                fight, bearer, name, source, lasts, details
            ):
                batches[lasts] = (*batches.get(lasts, ()), name)
    return [
        _add(fight, bearer, names, source, lasts, details)
        for lasts, names in batches.items()
        if not bearer.dead  # of an earlier batch
    ]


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
        if repeat == "replace" and old.source != source:
            end(fight, bearer, old, message("ended.displaced", source=source), only=name)
        elif (
            repeat == "highest"
            and old.type == details.get("type")
            and old.until == durations.schedule(fight, until, bearer, source, (name,))
            and not (moot := (old.amount or 0) >= (details.get("amount") or 0))
        ):
            end(fight, bearer, old, message("ended.outranked"), only=name)
        if moot:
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
        if _repeats(fight, old, effect):
            # The repeat takes the old one's place, in the order of saves and under its badges.
            effect = replace(effect, id=old.id, in_fight=effect.in_fight and old.in_fight)
            store(bearer, old, effect)
            unlink(fight, old)
            break
    else:
        limits.within(len(bearer.effects) + 1, limits.EFFECTS, "effects on a creature")
        bearer.effects.append(effect)
        scene.effects += 1
    if bearer.waived:
        bearer.waived = tuple(name for name in bearer.waived if name not in names)
    fight.tell(Gained(bearer.name, names, refer_to(fight, bearer, effect)))
    if not fight.book.linking.isdisjoint(names):
        roles = tuple(role for name in names if (role := fight.book.conditions[name].link))
        effect = link(fight, bearer, effect, roles)
    refresh(fight, bearer, names)
    return effect


def _repeats(fight: AnyFight, old: Effect, new: Effect) -> bool:
    if old.until != new.until or sorted(old.conditions) != sorted(new.conditions):
        return False
    repeats = {fight.book.conditions[name].repeat for name in new.conditions}
    merges = repeats == {"merge"} and new.until in ((), (SAVE,))
    same = (old.amount, old.type, old.text, old.after, old.failed)
    return (merges or old.source == new.source) and (
        same == (new.amount, new.type, new.text, new.after, new.failed)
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
    if current.after and not kept:
        follow(fight, bearer, current.after, current.source)


def follow(
    fight: AnyFight,
    bearer: Creature,
    conditions: Sequence[str],
    source: str | None,
    after: tuple[str, ...] = (),
) -> None:
    """Start what an effect leaves behind: now, or once the saves under way have all been made."""
    start = partial(apply, fight, bearer, conditions, source, ("save",), after=after)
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
