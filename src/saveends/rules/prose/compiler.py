"""Turning statements into rules.

A statement is compiled in two steps. First its bearer is found: the speaker, those in an area,
whoever has some effect, or whoever is given one now. Then it is written as that bearer's rules.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from saveends.rules.language import AnyRule, Area, Imply, Modify, React, Situational
from saveends.rules.prose.english.subjects import EVERYWHERE
from saveends.rules.prose.frames import SPEAKERS, Frame, borne_by, last_if_reported, restricted
from saveends.rules.prose.parts import (
    ALREADY,
    ANYONE,
    IN_STATE,
    ME,
    SUBJECT,
    TARGET,
    THIS_WAY,
    Becomes,
    Changes,
    Check,
    Do,
    Duration,
    Has,
    Moment,
    Statement,
    Terms,
    UnclearError,
    Who,
    alternatives,
    do,
    negated,
)
from saveends.rules.prose.readings import Kind

Rules = tuple[AnyRule, ...]

INCOMING = {
    "own-roll": "incoming-roll",
    "extra-damage": "incoming-extra",
    "potency": "incoming-potency",
    "forced-distance": "incoming-forced",
}
"""For each thing that a creature's own action has, its name on the one whom the action is for."""
_AFTER_THE_ROLL = ("edged", "baned", "tier-1", "tier-2", "tier-3")
_NEARNESS = ("given:adjacent", "given:near")
_AT_ARMS_LENGTH = {"melee", "grab"}


class Context(Struct, frozen=True):
    """What the rest of the passage, and of the creature's text, settles."""

    kind: Kind
    conditions: frozenset[str]
    state_rules: Callable[[str], Rules]
    area: Callable[[], React]
    """The reaction that makes the passage's area, with its duration and no rules yet."""


class Compiled(NamedTuple):
    """Rules for the speaker to bear, or if a `state` is named, for whoever is in that state."""

    rules: Rules
    state: str | None = None


def compile_statement(it: Statement, context: Context) -> Compiled:
    """The rules that mean the same as a statement that has no pronouns left in it."""
    upkeep = tuple(rule for check in it.checks for rule in check.upkeep)
    if upkeep and (context.kind != "trait" or it.who != ME):
        raise UnclearError
    if _is_standing(it):
        for find in (_on_an_effect, _on_a_hold, _in_an_area):
            if found := find(it, context):
                return found
    if it.during:
        return Compiled(_for_a_while(it, context))
    if context.kind in ("trait", "area"):
        return Compiled(_borne(it, SPEAKERS, context) + upkeep)
    return Compiled(_on_use(it, context))


def _is_standing(it: Statement) -> bool:
    """Whether it holds for as long as something else does, and is not done here and now."""
    if it.moments:
        return True
    if isinstance(it.effect, Changes):
        return it.effect.action.scope == "any" and not it.until
    if isinstance(it.effect, Becomes):
        return not it.until and not it.effect.timeless
    return isinstance(it.effect, Has) and not it.until


def _creatures(it: Statement) -> Iterator[Who]:
    """Each creature that a statement names, with what its conditions say of it."""
    named = [it.who, *(who for moment in it.moments for who in (moment.who, moment.other))]
    if isinstance(it.effect, Changes):
        named += (it.effect.action.by, it.effect.action.against)
    yield from filter(None, named)
    for check in it.checks:
        if check.who:
            yield check.who


def _said_of(it: Statement, who: Who) -> Terms:
    checks = (check for check in it.checks if check.who and check.who.identity == who.identity)
    return who.tests + tuple(term for check in checks for term in check.terms)


def _on_an_effect(it: Statement, context: Context) -> Compiled | None:
    """`A target grabbed this way...` and `A burning creature...` ride on that effect."""
    if it.during:
        return None
    for who in _creatures(it):
        for term in _said_of(it, who):
            if not isinstance(term, str) or not term.startswith((THIS_WAY, IN_STATE)):
                continue
            name = term.partition(":")[2]
            defines = term.startswith(IN_STATE)
            if defines and (who.identity == ME or (it.who == ME and context.kind == "trait")):
                continue
            if (
                defines
                and isinstance(it.effect, Becomes)
                and not it.moments
                and who.role == "target"
            ):
                raise UnclearError
            rules = _borne(it, borne_by(who), context, known=(term, f"held:{name}"))
            if defines:
                return Compiled(rules, name)
            if context.kind == "trait":
                raise UnclearError
            key = "condition" if name in context.conditions else "text"
            attach = do("attach", rules=rules, **{key: name}).reaction
            to = "bearer" if who.identity == ME else _targets(context)
            return Compiled((replace(attach, on="used", to=to),))
    return None


def _on_a_hold(it: Statement, context: Context) -> Compiled | None:
    """`A creature grabbed by the ogre...` rides on each such effect that the ogre imposes."""
    who = it.moments[0].who if it.moments else it.who
    holds = [t for t in _said_of(it, who) if isinstance(t, str) and t.startswith("held:")]
    if not holds or it.during or who.role not in ("any", "target"):
        return None
    name = holds[0].removeprefix("held:")
    frame = borne_by(who).with_role(it.who, "bearer") if _same(it.who, who) else borne_by(who)
    attach = do("attach", condition=name, rules=_borne(it, frame, context, (holds[0],))).reaction
    if context.kind != "trait":
        return Compiled((replace(attach, on="used", to=_targets(context)),))
    when = ("actor.self", f"gaining:{name}")
    return Compiled((replace(attach, on="imposed", of="anyone", when=when, to="affected"),))


def _in_an_area(it: Statement, context: Context) -> Compiled | None:
    """`Each ally within 3 squares...` and `Any enemy in the area...` bear on those inside."""
    lasting = context.kind in ("trait", "area")
    places = ("area", "adjacent", "near", "in-range") if lasting else ("area",)
    if it.moments:
        inside = [moment.who for moment in it.moments]
        if not all(m.who.place in places and _is_positional(m) for m in it.moments):
            return None
    else:
        entered = [check.who for check in it.checks if check.place]
        inside = [who for who in _creatures(it) if who.place in places or who in entered][:1]
        if not inside or (isinstance(it.effect, Becomes) and not lasting and not entered):
            return None
    it = replace(it, checks=tuple(replace(check, place=None) for check in it.checks))
    frame = Frame(
        (
            *((who.identity, "bearer") for who in (*inside, it.who) if _same(who, inside[0])),
            (ME, "source"),
        )
    )
    rules = _borne(it, frame, context)
    if context.kind == "area":
        return Compiled(rules)
    if context.kind == "trait":
        if it.during:
            raise UnclearError
        return Compiled((Area(says="", rules=rules),))
    area = do("area", until=_until(it.during, ME)).reaction if it.during else context.area()
    return Compiled((replace(area, on="used", rules=rules),))


def _is_positional(moment: Moment) -> bool:
    """Whether the table would keep track of who is there, for the sake of this moment."""
    return moment.who.place == "area" or moment.event in ("turn-start", "turn-end", "entered")


def _same(one: Who, other: Who) -> bool:
    if other.role == "speaker":
        raise UnclearError
    return (one.role, one.tests) == (other.role, other.tests)


def _for_a_while(it: Statement, context: Context) -> Rules:
    """`Until the end of the round, whenever the target moves...` is an effect with that rule."""
    holder = it.who if it.who.role == "target" else it.moments[0].who
    if context.kind in ("trait", "area") or holder.role not in ("speaker", "target"):
        raise UnclearError
    rules = _borne(replace(it, during=None), borne_by(holder), context)
    effect = do("apply", rules=rules, until=_until(it.during, holder))
    return _on_use(Statement(effect, holder.identity), context)


def _targets(context: Context) -> str:
    return "target" if context.kind == "result" else "targets"


def _on_use(it: Statement, context: Context) -> Rules:
    """What an ability does as it is used."""
    frame = SPEAKERS.with_role(TARGET, "target")
    if context.kind == "answer":
        frame = frame.with_role(Who("triggerer"), "triggerer")
    effect = it.effect
    if it.moments:
        return _on_a_kill(it, frame, context)
    if isinstance(effect, Changes) and effect.action.scope == "this":
        if (
            it.until
            or context.kind == "result"
            or (effect.action.by == SUBJECT and it.who.identity != ME)
        ):
            raise UnclearError
        return _modifiers(it, effect, frame)
    if isinstance(effect, Changes) and effect.action.scope == "trigger":
        return _amendments(it, effect, frame, context)
    reaction, who = _reaction(it, frame, context)
    if reaction.do == "survive" or (reaction.do == "redirect" and context.kind != "answer"):
        raise UnclearError
    if reaction.do == "redirect":
        return _sent(replace(reaction, on="answer"), who, it.checks, frame)
    if who.role != "target":
        return _sent(replace(reaction, on="used"), who, it.checks, frame)
    if ALREADY in _said_of(it, who):
        # `targeted` is the one event whose facts are read before the blow lands.
        seen = SPEAKERS.with_role(TARGET, "affected")
        facts = ("actor.self", *seen.tests(who.tests, "affected"), *seen.checks(it.checks))
        return (restricted(replace(reaction, on="targeted", of="anyone", to="affected"), facts),)
    if any(fact in _AFTER_THE_ROLL for c in it.checks for t in c.terms for fact in alternatives(t)):
        return _sent(replace(reaction, on="hit"), who, it.checks, frame)
    each = SPEAKERS.with_role(TARGET, _targets(context))
    return _sent(replace(reaction, on="used"), who, it.checks, Frame(each.roles + frame.roles))


def _on_a_kill(it: Statement, frame: Frame, context: Context) -> Rules:
    """The only event that an ability's own rules wait for is the fall of a target."""
    if any(m.event != "killed" or m.who != ME for m in it.moments):
        raise UnclearError
    return _borne(it, frame, context)


def _amendments(it: Statement, effect: Changes, frame: Frame, context: Context) -> Rules:
    """A triggered action's change to the action that it answers."""
    rule = effect.rule
    if context.kind != "answer" or it.until or not isinstance(rule, Situational):
        raise UnclearError
    to = "everyone" if effect.action.against == ANYONE else "affected"
    if rule.on in INCOMING:
        rule, to = replace(rule, on=INCOMING[rule.hooks[0]]), "everyone"
    amend = do("amend", on="answer", to=to, rules=(rule,)).reaction
    return (restricted(amend, frame.checks(it.checks)),)


def _borne(it: Statement, frame: Frame, context: Context, known: Terms = ()) -> Rules:
    """The statement as rules of the frame's bearer, of whom the `known` facts go without saying."""
    it = replace(
        it,
        checks=tuple(replace(c, terms=_without(c.terms, known)) for c in it.checks),
    )
    if it.moments:
        return tuple(rule for m in it.moments for rule in _at(m, it, frame, context, known))
    if not _is_standing(it):
        raise UnclearError
    return _standing(it, frame, known)


def _without(terms: Terms, known: Terms) -> Terms:
    return tuple(term for term in terms if term not in known)


def _standing(it: Statement, frame: Frame, known: Terms = ()) -> Rules:
    effect = it.effect
    if isinstance(effect, Changes):
        return _modifiers(it, effect, frame, known)
    if frame.role(it.who) != "bearer":
        raise UnclearError
    terms = frame.tests(_without(it.who.tests, known)) + frame.checks(it.checks)
    if isinstance(effect, Has):
        return tuple(
            restricted(rule, terms) for rule in effect.rules if isinstance(rule, Situational)
        )
    if isinstance(effect, Becomes) and not (terms or effect.invented or frame == SPEAKERS):
        return (Imply(says="", condition=effect.name),)
    raise UnclearError


def _modifiers(it: Statement, effect: Changes, frame: Frame, known: Terms = ()) -> Rules:
    """A change to actions, on whichever of their maker and their target bears the rule."""
    rule, action = effect.rule, effect.action
    by, against = (it.who if who == SUBJECT else who for who in (action.by, action.against))
    if not isinstance(rule, Situational):
        raise UnclearError
    if by and frame.role(by) == "bearer":
        bearer, other, role = by, against, "target"
    elif against and frame.role(against) == "bearer" and rule.on in INCOMING:
        bearer, other, role = against, by, "actor"
        rule = replace(rule, on=INCOMING[rule.hooks[0]])
    else:
        raise UnclearError
    terms = action.terms + frame.tests(_without(bearer.tests, known))
    terms += _other(other, role, frame, this=action.scope == "this")
    terms += frame.with_role(other, role).checks(it.checks)
    return (restricted(replace(rule, uses_up=action.scope == "next"), terms),)


def _other(who: Who | None, role: str, frame: Frame, *, this: bool = False) -> Terms:
    """What must be true of the creature at the other end of an action."""
    if who is None:
        return ()
    if who.identity == ME:
        return frame.tests(("self", *who.tests), role)
    if who.role not in ("any", "each") and not (who.role == "target" and (this or who.tests)):
        raise UnclearError
    if any(str(term).startswith(THIS_WAY) for term in who.tests):
        raise UnclearError
    place = () if who.place in (None, "in-range") else (f"given:{who.place}",)
    return frame.tests(who.tests, role) + place


def listening(moment: Moment, frame: Frame, known: Terms = ()) -> tuple[React, Frame]:
    """A reaction that has yet to be given something to do, and the roles that its event fills."""
    who, other, role = moment.who, moment.other, frame.role(moment.who)
    event, terms = moment.event, moment.terms
    if event.startswith("round-") or role == "bearer":
        of, terms = "bearer", terms + frame.tests(_without(who.tests, known))
    elif role == "source":
        of, terms = "source", terms + frame.tests(who.tests, "source")
    elif event == "entered":
        raise UnclearError
    else:
        of, terms = "anyone", terms + _other(who, "affected", frame)
    if (
        other
        and other.place == "adjacent"
        and any(_AT_ARMS_LENGTH.issuperset(alternatives(term)) for term in moment.terms)
    ):
        terms += _other(replace(other, place=None), moment.other_role, frame)
    elif other and frame.role(other) == "bearer":
        terms += (f"{moment.other_role}.self", *frame.tests(_without(other.tests, known)))
    else:
        terms += _other(other, moment.other_role, frame)
    rule = restricted(do("remind", on=event, of=of, once=moment.once).reaction, terms)
    return rule, frame.with_role(who, "affected").with_role(other, moment.other_role)


def _at(moment: Moment, it: Statement, frame: Frame, context: Context, known: Terms) -> Rules:
    """The statement's effect, at one of its moments."""
    if isinstance(it.effect, Changes) and it.effect.action.scope == "trigger":
        return _on_the_blow(moment, it, it.effect, frame)
    offered = isinstance(it.effect, Do) and (
        it.effect.reaction.optional or it.effect.reaction.do == "remind"
    )
    listener, frame = listening(moment, frame, known)
    if offered:
        # Whoever takes up an offer can see for themselves that the creature is near enough.
        listener = replace(listener, when=tuple(it for it in listener.when if it not in _NEARNESS))
    reaction, who = _reaction(it, frame, context)
    if reaction.do == "redirect" or (reaction.do == "survive" and moment.event != "dropping"):
        raise UnclearError
    heard = replace(
        reaction,
        **{key: getattr(listener, key) for key in ("on", "of", "once", "when", "any", "unless")},
    )
    tested = who.identity in (moment.who.identity, moment.other and moment.other.identity)
    if frame.role(who):
        tested = tested or (who.role, who.tests) == (moment.who.role, moment.who.tests)
    return _sent(heard, who, it.checks, frame, known=who.tests if tested else known)


def _on_the_blow(moment: Moment, it: Statement, effect: Changes, frame: Frame) -> Rules:
    """`Whenever the ogre is struck, it halves the damage` is a modifier on that blow."""
    rule = effect.rule
    if moment.event not in ("targeted", "damaged") or frame.role(moment.who) != "bearer":
        raise UnclearError
    if not isinstance(rule, Modify) or it.until:
        raise UnclearError
    on = INCOMING.get(rule.hooks[0], rule.on)
    terms = moment.terms + frame.tests(moment.who.tests) + _other(moment.other, "actor", frame)
    return (restricted(replace(rule, on=on, once=moment.once), terms + frame.checks(it.checks)),)


def _reaction(it: Statement, frame: Frame, context: Context) -> tuple[React, Who]:
    """What to do to bring the effect about, and to whom."""
    effect, who = it.effect, it.who
    if isinstance(effect, Do):
        if effect.reaction.times == "dealt" and effect.reaction.do == "damage":
            if context.kind != "answer":
                raise UnclearError
            return replace(effect.reaction, times="taken"), who
        if effect.against is None:
            return effect.reaction, who
        role = frame.role(effect.against)
        if role is None or (effect.against.tests and effect.against.role == "target"):
            raise UnclearError
        return replace(effect.reaction, text=role), who
    if isinstance(effect, Becomes):
        until = _until(it.until, who)
        if effect.invented:
            rules = context.state_rules(effect.name)
            return do("apply", text=effect.name, rules=rules, until=until).reaction, who
        return do("apply", condition=effect.name, until=until).reaction, who
    once = isinstance(effect, Changes) and effect.action.scope == "next"
    if isinstance(effect, Changes):
        if effect.action.scope in ("this", "trigger"):
            raise UnclearError
        if effect.action.against and effect.action.against.role == "target":
            if effect.action.against.tests:
                raise UnclearError
            who = effect.action.against
    if not (it.until or once):
        raise UnclearError
    rules = _standing(replace(it, checks=()), borne_by(who), known=who.tests)
    return do("apply", rules=rules, until=_until(it.until, who) or "encounter").reaction, who


def _until(duration: Duration | None, bearer: Who) -> str | tuple[()]:
    if duration is None:
        return ()
    if duration.whose is None:
        return duration.word
    if duration.whose.identity == bearer.identity:
        return duration.word if duration.word == "eot" else f"{duration.word}:bearer"
    if duration.whose == ME and duration.word != "eot":
        return f"{duration.word}:source"
    raise UnclearError


def _sent(
    reaction: React, who: Who, checks: tuple[Check, ...], frame: Frame, known: Terms = ()
) -> Rules:
    """The reaction, addressed to its recipients. What is asked of them is asked of each."""
    own = [c for c in checks if c.who and c.who.identity == who.identity and not c.place]
    tests = _without(who.tests, known) + tuple(term for check in own for term in check.terms)
    if ALREADY in tests or any(ALREADY in check.terms for check in checks):
        raise UnclearError
    to = frame.role(who) or _crowd(who)
    if who.place and who.role == "target":
        to = "named"
    if reaction.times in ("dealt", "taken") and (to == "named" or reaction.optional):
        raise UnclearError  # By the time that the table settles it, the damage is forgotten.
    reaction = restricted(reaction, frame.checks(c for c in checks if c not in own))
    if reaction.once and to in ("bearer", "actor", "affected"):
        return (restricted(replace(reaction, to=to), frame.tests(tests, to)),)
    then = tuple(replace(more, to=to) for more in reaction.then)
    return tuple(
        replace(reaction, to=to, only=only, then=then) for only in _cases(frame.tests(tests))
    )


def _crowd(who: Who) -> str:
    if who.role not in ("any", "each", "some"):
        raise UnclearError
    if who.place or who.role == "some":
        return "named"
    if EVERYWHERE in who.tests or (who.role == "each" and who.tests):
        return "everyone"
    raise UnclearError


def _cases(terms: Terms) -> Iterator[tuple[str, ...]]:
    """Lists of facts, of which just one holds whenever the terms do."""
    facts = [term for term in terms if isinstance(term, str)]
    choices = [term for term in terms if not isinstance(term, str)]
    if len(choices) > 1:
        raise UnclearError
    if not choices:
        yield last_if_reported(facts)
    for choice in choices:
        for place, fact in enumerate(choice):
            yield last_if_reported((*facts, *map(negated, choice[:place]), fact))
