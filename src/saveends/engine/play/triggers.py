"""Firing the reactions that an event sets off, or leaving them as badges."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from saveends.basics import limits
from saveends.basics.errors import LimitExceeded
from saveends.engine.play import matching
from saveends.engine.play.dice import Deferred
from saveends.engine.play.durations import refer_to
from saveends.engine.play.fight import AnyFight
from saveends.engine.state import Creature
from saveends.engine.state.events import Waiting
from saveends.engine.state.messages import AppliedRule
from saveends.engine.state.progress import Moment
from saveends.engine.state.records import WITH_EFFECT, Effect, PendingReaction
from saveends.engine.state.situation import PLAIN, Situation, joined
from saveends.rules.facts import OVERHEARD, ROLES, read_fact
from saveends.rules.language import EVERYONE, Forbid, React, chain

NOTHING = "nothing"
_BESIDES_DAMAGE = frozenset({"apply", "force", "counter"})

Answer = tuple[AppliedRule[React], Situation]
"""A reaction that is due, and the situation as its bearer sees it."""


def fire(fight: AnyFight, creature: Creature, event: str, at: Situation = PLAIN) -> None:
    """Tell the rules that something has happened to a creature."""
    if event in fight.subjects[creature.name]:
        for reason, seen in answers_to(fight, creature, event, at):
            react(fight, fight.creatures[reason.bearer], reason, seen)


def answers_to(fight: AnyFight, creature: Creature, event: str, at: Situation) -> list[Answer]:
    """The reactions that an event sets off: the creature's own, then those who overhear it."""
    found = []
    for reason in fight.rules(React, creature, event, at):
        found.append((reason, at))
    if fight.now.moments is not None:
        fight.now.moments.append(Moment(event, replace(at, affected=creature.name)))
    if event in fight.roster.listeners:
        heard = replace(at, facts=joined(at.facts, OVERHEARD), affected=creature.name)
        for listener in fight.creatures.peek_all(fight.roster.listeners[event]):
            if listener is creature or (listener.dead and not _outlives(fight, listener, event)):
                continue
            for reason in fight.rules(React, listener, event, heard):
                if reason.rule.after_death or not listener.dead:
                    found.append((reason, heard))
    return found


def _outlives(fight: AnyFight, dead: Creature, event: str) -> bool:
    """Whether a dead creature has a trait that still answers this event."""
    hook = fight.subjects[dead.name].get(event)
    return not dead.gone and hook is not None and any(it.rule.after_death for it in hook.traits)


def react(
    fight: AnyFight, bearer: Creature, reason: AppliedRule[React], at: Situation = PLAIN
) -> None:
    """Carry out a reaction that nobody ordered, if its condition still stands."""
    rule, reacting = reason.rule, fight.now.reacting
    if bearer.dead and not reason.feature:
        return
    if not (reason.condition == EVERYONE or reason.condition in bearer.conditions):
        return
    if rule.once and matching.is_spent(fight, bearer, reason):
        return
    if matching.SUFFER in fight.subjects[bearer.name] and matching.is_suspended(
        fight, bearer, reason
    ):
        return
    is_carried = reason.feature or (reason.effect and reason.condition == EVERYONE)
    if is_carried and reason in reacting:
        return
    aimed = rule.to != "bearer" and rule.to in ROLES and not rule.then
    if aimed and not matching.in_role(fight, rule.to, reason, at):
        return  # With nobody to reach, it has not been used.
    if rule.once:
        matching.spend(fight, bearer, reason)
    fight.firings += 1
    if fight.firings > limits.FIRINGS or fight.automatic_depth >= limits.NESTED_FIRINGS:
        raise LimitExceeded(
            f"Rules keep setting each other off, in a loop or past the limit of {limits.FIRINGS:,}"
            f" trigger firings a command. The last was {reason}"
        )
    fight.automatic_depth += 1
    reacting.append(reason)
    try:
        if rule.logged and fight.scene.remind:
            leave(fight, bearer, reason, at)
        else:
            _carry_out(fight, bearer, reason, at, None)
    finally:
        fight.automatic_depth -= 1
        reacting.pop()


def _carry_out(
    fight: AnyFight,
    bearer: Creature,
    reason: AppliedRule[React],
    at: Situation,
    named: Sequence[Creature] | None,
) -> None:
    """Do a reaction and all that follows it. `named` is None until the table has had its say."""
    rule, thrown, words = reason.rule, fight.now.thrown, fight.book.vocabulary
    # The same rule may be under way for another bearer, whose amount must outlast this one's.
    outer = thrown.pop(id(rule), None)
    try:
        if named is None and waits_for_the_table(rule):
            raise Deferred
        for creature in _reached(fight, bearer, reason, at, named or ()):
            if creature.dead and not (rule.after_death or rule.do in words.even_if_dead):
                continue
            if rule.do in _BESIDES_DAMAGE and _shrugs_off(fight, creature, reason):
                continue
            if not rule.only or _qualifies(fight, creature, reason, at):
                words.reactions[rule.do](fight, creature, reason, at)
    except Deferred:
        leave(fight, bearer, reason, at)
        return
    finally:
        if outer is None:
            thrown.pop(id(rule), None)
        else:
            thrown[id(rule)] = outer
    if rule.then:
        sequel = replace(reason, rule=rule.sequel)
        clauses = fight.book.clauses(rule.sequel, bearer.conditions, at.facts, heard=True)
        if not matching.passes(fight, clauses, sequel, bearer, at):
            sequel = replace(sequel, rule=React(says=rule.says, do=NOTHING, then=rule.then[1:]))
        _carry_out(fight, bearer, sequel, at, named)
    if rule.uses_up:
        words.reactions["use-up"](fight, bearer, reason, at)


def _shrugs_off(fight: AnyFight, creature: Creature, reason: AppliedRule[React]) -> bool:
    """Whether it suffers only the damage of the ability whose own text this is."""
    blow, rule = fight.now.blows.get(creature.name), reason.rule
    if not blow or reason.feature != fight.now.ability or rule.to not in ("target", "targets"):
        return False
    return bool(fight.rules(Forbid, creature, "effects", blow))


def waits_for_the_table(rule: React) -> bool:
    """Whether the table must say whom it reaches, or whether it is taken at all."""
    return rule.optional or rule.to == "named"


def _reached(
    fight: AnyFight,
    bearer: Creature,
    reason: AppliedRule[React],
    at: Situation,
    named: Sequence[Creature],
) -> Sequence[Creature]:
    """Whom a reaction's `to` means."""
    match reason.rule.to:
        case "bearer":
            return (bearer,)
        case "named":
            return named
        case "targets":
            return [*filter(None, map(fight.creature, at.targets))]
        case "allies" | "enemies" as kin:
            return _of_a_side(fight, bearer, same=kin == "allies")
        case "everyone":
            return fight.living()
        case role:
            return [*filter(None, [matching.in_role(fight, role, reason, at)])]


def _of_a_side(fight: AnyFight, bearer: Creature, *, same: bool) -> list[Creature]:
    return fight.where(lambda it: (it.side == bearer.side) is same and it is not bearer)


def _qualifies(
    fight: AnyFight, creature: Creature, reason: AppliedRule[React], at: Situation
) -> bool:
    """Whether a reaction's `only` is true of a creature, as the action turned out for it."""
    own = fight.now.blows.get(creature.name, at)
    own = replace(own, affected=at.affected, triggerer=at.triggerer)
    clauses = fight.book.clauses_of(reason.rule.only, creature.conditions, own.facts)
    return matching.passes(fight, clauses, reason, creature, own)


def within_reach(fight: AnyFight, reason: AppliedRule[React]) -> tuple[str, ...]:
    """Those of the right side and kind to be named for a reaction that waits for names."""
    rules = [it for it in chain(reason.rule) if it.to == "named"]

    def fits(creature: Creature, rule: React) -> bool:
        kinds = tuple(it for it in rule.only if read_fact(it).name in fight.book.vocabulary.kinds)
        clauses = fight.book.clauses_of(kinds, creature.conditions, PLAIN.facts)
        return matching.passes(fight, clauses, reason, creature, PLAIN)

    return tuple(it.name for it in fight.living() if any(fits(it, rule) for rule in rules))


def room_in(badge: PendingReaction) -> int | None:
    """How many creatures can be named for a badge, if its rule says."""
    rule = next((it for it in chain(badge.rule) if it.to == "named"), None)
    if rule is None or rule.up_to is None:
        return None
    return rule.up_to * max(1, len(badge.targets) if rule.per_target else 1)


def settle(
    fight: AnyFight,
    bearer: Creature,
    badges: Iterable[PendingReaction],
    named: Sequence[Creature] = (),
) -> None:
    """Carry out what badges were waiting for. Those that need names reach the `named`."""
    for pending in list(badges):
        if pending in bearer.pending:
            bearer.pending.remove(pending)
            target = next(iter(pending.targets), None)
            facts, fight.now.dealt = frozenset(pending.facts), pending.dealt
            at = Situation(facts, pending.actor, target, pending.targets, pending.affected)
            at = replace(at, amount=pending.taken, triggerer=pending.triggerer)
            _carry_out(fight, bearer, reason_for(bearer, pending), at, named)


def reason_for(bearer: Creature, pending: PendingReaction) -> AppliedRule[React]:
    """The rule behind a badge."""
    effect = effect_of(bearer, pending.effect)
    return AppliedRule(pending.rule, pending.condition, bearer.name, effect, pending.feature)


def waiting(fight: AnyFight, bearer: Creature, reason: AppliedRule[React]) -> Waiting:
    """What a badge is waiting for."""
    effect = reason.effect if reason.rule.do == "save" else None
    return Waiting(bearer.name, reason, refer_to(fight, bearer, effect) if effect else None)


def effect_of(bearer: Creature, number: int | None) -> Effect | None:
    """The bearer's effect with this id, as it now stands."""
    for effect in bearer.effects:
        if effect.id == number:
            return effect
    return None


def leave(
    fight: AnyFight, bearer: Creature, reason: AppliedRule[React], at: Situation = PLAIN
) -> None:
    """Leave a reaction as a badge. A save or a lapse waits once, however often it comes up."""
    rule, effect = reason.rule, reason.effect.id if reason.effect else None
    if rule.subjects == ("died",) and (source := fight.creature(reason.source)):
        rule = _from_its_own_side(rule, same=source.side == bearer.side)
    pending = PendingReaction(rule, reason.condition, effect, at.actor, triggerer=at.triggerer)
    links = list(chain(rule))
    if reason.feature or any(it.to != "bearer" for it in links):
        targets = (at.target,) if at.target and rule.to == "target" else at.targets
        pending = replace(pending, feature=reason.feature, targets=targets, affected=at.affected)
    if any(it.times in ("taken", "other-half", "dealt", "distance", "squares") for it in links):
        pending = replace(pending, taken=at.amount, dealt=fight.now.dealt)
    if rule.only or any(it.when or it.any or it.unless or it.only for it in links[1:]):
        pending = replace(pending, facts=tuple(sorted(at.facts)))
    kinds = [_kind_of(it) for it in (pending, *bearer.pending)]
    once = rule.do in WITH_EFFECT or (waits_for_the_table(rule) and rule.subjects != ("used",))
    if not (once and kinds[0] in kinds[1:]):
        bearer.pending = [*bearer.pending[1 - limits.EFFECTS :], pending]
    fight.tell(waiting(fight, bearer, reason))


def _from_its_own_side(rule: React, *, same: bool) -> React:
    """Whom a dying creature's effect may reach, in words that outlast the effect and its source."""
    foe, friend = ("enemy", "!enemy") if same else ("!enemy", "enemy")
    words = {"source-enemy": foe, "source-ally": friend}
    then = tuple(_from_its_own_side(it, same=same) for it in rule.then)
    return replace(rule, only=tuple(words.get(it, it) for it in rule.only), then=then)


def _kind_of(badge: PendingReaction) -> object:
    """What badges have in common when they wait for the same thing."""
    rule = badge.rule
    does = (rule.do, rule.condition, rule.text) if rule.do in WITH_EFFECT else rule
    return badge.condition, badge.effect, badge.feature, does, badge.taken, badge.dealt


def mark(creature: Creature, key: str, when: int) -> bool:
    """Record that something is being done at this time. False if it already has been."""
    fresh = creature.marks.get(key) != when
    creature.marks[key] = when
    return fresh
