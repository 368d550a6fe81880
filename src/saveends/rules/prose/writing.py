"""Writing a statement as the rules of a bearer who has been settled."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from saveends.rules.facts import AMONG_TARGETS
from saveends.rules.language import ENDS_IT, AnyRule, Forbid, Imply, Modify, React, Situational
from saveends.rules.prose.addressing import addressed, without
from saveends.rules.prose.frames import Frame, R, borne_by, restricted
from saveends.rules.prose.parts import (
    ME,
    SAME_TIME,
    SUBJECT,
    THIS_ACTION,
    THIS_WAY,
    Action,
    Aside,
    Becomes,
    Changes,
    Check,
    Choice,
    Do,
    Duration,
    Has,
    Moment,
    Rules,
    Statement,
    Statements,
    Terms,
    UnclearError,
    Who,
    alternatives,
    do,
    is_offer,
    mentions,
)
from saveends.rules.prose.readings import Kind

OCCASION = ("on", "of", "when", "any", "unless", "once", "uses_up")
"""The keys of a reaction that say when it acts."""
_MOVES = ("moved", "force-moved", "entered")
_CLOCK = ("turn-start", "turn-end", "round-start", "round-end", "entered")
_NEARNESS = ("given:adjacent", "given:near")
_AT_ARMS_LENGTH = {"melee", "grab", "gaining:grabbed"}
_AT_REACH = "given:farther-away"
"""Whoever fights hand to hand is taken to be adjacent, unless the table says this."""


class Context(Struct, frozen=True):
    """What the rest of the passage, and of the creature's text, settles."""

    kind: Kind
    conditions: frozenset[str]
    state_rules: Callable[[str], Rules]
    area: Callable[[], React]
    """The reaction that makes the passage's area, with its duration and no rules yet."""


def is_standing(it: Statement) -> bool:
    """Whether it holds for as long as something else does, and is not done here and now."""
    if it.moments:
        return True
    if isinstance(it.effect, Changes):
        return it.effect.action.scope == "any" and not it.until
    if isinstance(it.effect, Becomes):
        return not it.until and not it.effect.timeless
    return isinstance(it.effect, Has) and not it.until


def as_rules(it: Statement, frame: Frame, context: Context, known: Terms = ()) -> Rules:
    """The statement as rules of the frame's bearer, of whom the `known` facts go without saying."""
    it = replace(
        it,
        checks=tuple(replace(c, terms=without(c.terms, known)) for c in it.checks),
    )
    if it.moments:
        rules = tuple(rule for m in it.moments for rule in _at(m, it, frame, context, known))
        return _once_in_all(it.moments, rules) + _lapses(it.moments, rules)
    if not is_standing(it):
        raise UnclearError
    return _standing(it, frame, known)


def _once_in_all(moments: tuple[Moment, ...], rules: Rules) -> Rules:
    """`Once per turn, when it pushes or shifts` is once in all, and not once for each."""
    limited = [moment.event for moment in moments if moment.once]
    if not limited[1:]:
        return rules
    events = "-or-".join(limited)
    # Each thing that follows keeps its own count, or the first would use up that of the rest.
    return tuple(
        replace(it, shares=f"{events}/{it.do}/{it.to}/{it.condition or it.text or ''}")
        if isinstance(it, React) and it.once
        else it
        for it in rules
    )


def _lapses(moments: tuple[Moment, ...], rules: Rules) -> Rules:
    """What needs something to be so on the next turn has no second chance on a later one."""
    events = {moment.event for moment in moments if moment.next_turn}
    asking = (it for it in rules if isinstance(it, React) and (it.when or it.any or it.unless))
    return tuple(do("use-up", on=it.on, of=it.of).reaction for it in asking if it.on in events)


def _standing(it: Statement, frame: Frame, known: Terms = ()) -> Rules:
    effect = it.effect
    if isinstance(effect, Changes):
        return modifiers(it, effect, frame, known)
    if frame.role(it.who) != "bearer":
        raise UnclearError
    terms = frame.tests(without(it.who.tests, known)) + frame.checks(it.checks)
    if isinstance(effect, Has):
        rules = (rule for rule in effect.rules if isinstance(rule, Situational))
        return tuple(restricted(each, terms) for rule in rules for each in _apart(rule, terms))
    if isinstance(effect, Becomes) and not effect.invented:
        implied = (Imply(says="", condition=effect.name),)
        if known and not terms:
            return implied
        if it.who.place and frame.role(ME) == "source":
            # Only some of those who are inside have it, so it joins their being there.
            return (restricted(do("attach", on="entered", rules=implied).reaction, terms),)
    raise UnclearError


def _apart(rule: R, terms: Terms) -> list[R]:
    """A ban on any of several things, as one for each if these terms need its `any`."""
    if not (isinstance(rule, Forbid) and rule.any) or all(isinstance(it, str) for it in terms):
        return [rule]
    return [replace(rule, any=(), when=(*rule.when, fact)) for fact in rule.any]


def modifiers(it: Statement, effect: Changes, frame: Frame, known: Terms = ()) -> Rules:
    """A change to actions, on whichever of their maker and their target bears the rule."""
    rule, action = effect.rule, effect.action
    by, against = (it.who if who == SUBJECT else who for who in (action.by, action.against))
    if not isinstance(rule, Situational):
        raise UnclearError
    if by and frame.role(by) == "bearer":
        bearer, other, role = by, against, "target"
        if AMONG_TARGETS in action.terms:
            if frame.role(ME) != "source":
                raise UnclearError
            whole = (*without(action.terms, (AMONG_TARGETS,)), "targets-source")
            action, other = replace(action, terms=whole), None
    elif against and frame.role(against) == "bearer" and isinstance(rule, Modify):
        bearer, other, role = against, by, "actor"
        rule = incoming(rule)
    else:
        raise UnclearError
    terms = action.terms + frame.tests(without(bearer.tests, known))
    terms += _other(other, role, frame, this=action.scope == "this")
    terms += frame.with_role(other, role).checks(it.checks)
    rules = [replace(rule, uses_up=action.scope == "next", once=action.once or rule.once)]
    if action.scope == "next" and role == "target" and rule.on != "own-roll":
        # The next action is the one chance, even if it gives this rule nothing to change.
        rules.append(do("use-up", on="hit").reaction)
    elif action.scope == "next" and rule.on == "incoming-potency":
        rules.append(do("use-up", on="targeted").reaction)
    return tuple(restricted(it, terms) for it in rules)


def incoming(rule: Modify) -> Modify:
    """The same change to an action, borne by the one whom the action is for."""
    if rule.on == "damage-taken":
        return rule
    first_word = rule.subjects[0].removeprefix("own-").partition("-")[0]
    return replace(rule, on=f"incoming-{first_word}")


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
    event, terms = moment.event, without(moment.terms, (AMONG_TARGETS,))
    if event == "dropping" and who.identity != ME and (not who.tests or "enemy" in who.tests):
        raise UnclearError  # A hero at 0 health is not about to die.
    if event.startswith("round-") or role == "bearer":
        of, terms = "bearer", terms + frame.tests(without(who.tests, known))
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
        terms += (*_other(replace(other, place=None), moment.other_role, frame), f"!{_AT_REACH}")
    elif other and frame.role(other) == "bearer":
        terms += (f"{moment.other_role}.self", *frame.tests(without(other.tests, known)))
    else:
        terms += _other(other, moment.other_role, frame)
    heard = do("remind", on=event, of=of, once=moment.once, uses_up=moment.next_only)
    rule = restricted(heard.reaction, terms)
    return rule, frame.with_role(who, "affected").with_role(other, moment.other_role)


def _at(moment: Moment, it: Statement, frame: Frame, context: Context, known: Terms) -> Rules:
    """The statement's effect, at one of its moments."""
    if isinstance(it.effect, Changes) and it.effect.action.scope in ("trigger", "this"):
        return _on_the_blow(moment, it, it.effect, frame, known)
    offered = is_offer(it) or (isinstance(it.effect, Do) and it.effect.reaction.do == "remind")
    listener, frame = listening(moment, frame, known)
    if offered:
        # Whoever takes up an offer can see for themselves that the creature is near enough.
        listener = replace(
            listener,
            when=tuple(it for it in listener.when if it not in _NEARNESS),
            unless=tuple(it for it in listener.unless if it != _AT_REACH),
        )
    reaction, who = reaction_for(it, frame, context)
    if isinstance(it.effect, Do) and it.effect.parting:
        if moment.event != "dropping" or moment.who.identity != ME or who != ME:
            raise UnclearError
        who = Who("some")
    if reaction.do == "redirect" or (reaction.do == "survive" and moment.event != "dropping"):
        raise UnclearError
    acts = is_offer(it) or (isinstance(it.effect, Do) and it.effect.against)
    if acts and moment.event in ("dropping", "died") and who.identity == moment.who.identity:
        raise UnclearError  # It would be dead by the time that the table took this up.
    heard = replace(reaction, **{key: getattr(listener, key) for key in OCCASION})
    tested = who.identity in (moment.who.identity, moment.other and moment.other.identity)
    if frame.role(who):
        tested = tested or (who.role, who.tests) == (moment.who.role, moment.who.tests)
    return addressed(heard, who, it.checks, frame, known=who.tests if tested else known)


def _on_the_blow(
    moment: Moment, it: Statement, effect: Changes, frame: Frame, known: Terms
) -> Rules:
    """`Whenever the ogre is struck, it halves the damage` is a modifier on that blow."""
    rule = effect.rule
    if not isinstance(rule, Modify) or it.until or it.price:
        raise UnclearError
    rule = replace(rule, uses_up=moment.next_only)
    if frame.role(moment.who) != "bearer":
        raise UnclearError
    if moment.event == "acted" and it.who.identity == moment.who.identity:
        if rule.on == "damage-taken" or effect.defends or effect.action.against:
            raise UnclearError
        terms = (
            moment.terms + frame.tests(without(moment.who.tests, known)) + frame.checks(it.checks)
        )
        return (restricted(replace(rule, once=moment.once), terms),)
    hurt = moment.event == "damaged" and it.who.identity == moment.who.identity
    if hurt and rule.on == "extra-damage" and effect.action.against == SUBJECT:
        if rule.dice or rule.times or (rule.type and f"type:{rule.type}" not in moment.terms):
            raise UnclearError
        more = replace(rule, on="damage-taken", type=None)
        taken = Changes(more, Action(scope="trigger"), defends=True)
        return _on_the_blow(moment, it, taken, frame, known)
    # Of `it` and `this`, only these are sure to be the blow's, and not the subject's own.
    sure = (rule.on, moment.event) in (("own-roll", "targeted"), ("forced-distance", "force-moved"))
    struck = moment.event in ("targeted", "damaged") and effect.action.scope == "trigger"
    if not (sure or struck):
        raise UnclearError
    terms = (
        moment.terms
        + frame.tests(without(moment.who.tests, known))
        + _other(moment.other, "actor", frame)
    )
    rule = rule if effect.defends else incoming(rule)
    return (restricted(replace(rule, once=moment.once), terms + frame.checks(it.checks)),)


def reaction_for(it: Statement, frame: Frame, context: Context) -> tuple[React, Who]:
    """What to do to bring the effect about, and to whom."""
    effect, who = it.effect, it.who
    if it.price:
        bought, who = reaction_for(replace(it, price=None), frame, context)
        if who.role not in ("speaker", "target", "that") and not frame.role(who):
            raise UnclearError  # It would be paid for each creature.
        return replace(it.price, optional=True, then=(replace(bought, optional=False),)), who
    if isinstance(effect, Do):
        by_the_square = (effect.reaction.times or "").endswith(("distance", "squares"))
        if by_the_square and not (it.moments and all(m.event in _MOVES for m in it.moments)):
            raise UnclearError
        blows = it.moments and all(m.event in ("damaged", "dealt-damage") for m in it.moments)
        if effect.reaction.times == "dealt" and blows and effect.reaction.do != "damage":
            return replace(effect.reaction, times="taken"), who  # It comes once for each target.
        if effect.reaction.times == "dealt" and effect.reaction.do == "damage":
            if context.kind != "answer" and {m.event for m in it.moments} != {"damaged"}:
                raise UnclearError
            return replace(effect.reaction, times="taken"), who
        if effect.reaction.times == "dealt" and context.kind == "answer":
            raise UnclearError  # Its own damage, or that which it answers?
        if effect.reaction.times == "taken" and not (it.moments or context.kind == "answer"):
            raise UnclearError
        if effect.reaction.times == "dealt" and any(m.event in _CLOCK for m in it.moments):
            raise UnclearError  # Other rules may deal damage at the same moment.
        if effect.parting and not it.moments:
            raise UnclearError
        if effect.against is None:
            return effect.reaction, who
        role = frame.role(effect.against)
        if role is None or (effect.against.tests and effect.against.role == "target"):
            raise UnclearError
        if effect.against.identity == who.identity:
            raise UnclearError
        return replace(effect.reaction, against=role), who
    if isinstance(effect, Choice):
        options = tuple(_option(option, frame, context) for option in effect.options)
        return do("choose", rules=options, optional=effect.optional).reaction, who
    if isinstance(effect, Becomes):
        if not it.moments and any(check.ongoing for check in it.checks):
            raise UnclearError  # It would end when that does.
        if effect.invented:
            gain = replace(
                applying(context.state_rules(effect.name), it.until, who), text=effect.name
            )
        else:
            gain = replace(applying((), it.until, who), condition=effect.name)
        return replace(gain, optional=effect.optional), who
    once = isinstance(effect, Changes) and effect.action.scope == "next"
    if isinstance(effect, Changes):
        if effect.action.scope in ("this", "trigger"):
            raise UnclearError
        if effect.action.against and effect.action.against.role == "target":
            # An effect on the target is used up once, and not once for each who strikes it.
            if effect.action.against.tests or (once and who.role in ("each", "some")):
                raise UnclearError
            who = effect.action.against
        elif effect.action.against and effect.action.against.role == "some" and who == ME:
            who = effect.action.against
    if not (it.until or once):
        raise UnclearError
    rules = _standing(replace(it, checks=kept_checks(it)), borne_by(who), known=who.tests)
    if context.kind == "result" and who == ME:
        rules = tuple(map(_from_the_next_action, rules))
    if it.until == THIS_ACTION:
        return do("amend", rules=rules).reaction, who
    return applying(rules, it.until or Duration("encounter"), who), who


def _from_the_next_action(rule: AnyRule) -> AnyRule:
    """A result lands just before its own `hit`, which must not use up what it gives its user."""
    if not (isinstance(rule, React) and (rule.on, rule.do) == ("hit", "use-up")):
        return rule
    if mentions(rule.when, ("using:", "target.")):
        raise UnclearError
    return replace(rule, on="acted")


def applying(rules: Rules, duration: Duration | None, bearer: Who) -> React:
    """The reaction that puts these rules on a creature, with those that end them early."""
    ends = []
    for moment in duration.ending if duration else ():
        if moment.event == "acted" and moment.who == ME:
            # The action that brings the effect is not yet over, so this waits for a new one.
            if bearer != ME or any(getattr(it, "on", "") != "incoming-roll" for it in rules):
                raise UnclearError
            moment = replace(moment, event="declared")  # noqa: PLW2901
        heard = listening(moment, borne_by(bearer), bearer.tests)[0]
        ends.append(replace(heard, do="use-up", id=ENDS_IT))
    until = until_word(duration and replace(duration, ending=()), bearer)
    return do("apply", rules=(*rules, *ends), until=until).reaction


def kept_checks(it: Statement) -> tuple[Check, ...]:
    """The conditions that go with a lasting effect, rather than settle whether it is given."""
    lasts = isinstance(it.effect, Has | Changes) and not it.moments
    return tuple(check for check in it.checks if lasts and check.ongoing)


def _option(statements: Statements, frame: Frame, context: Context) -> React:
    """One of the things that a creature chooses among. What is only about the map does nothing."""
    if any(it.moments or it.checks or it.instead for it in statements):
        raise UnclearError
    if any(isinstance(it.effect, Do) and it.effect.riders for it in statements):
        raise UnclearError  # The action would be taken without them.
    running = (it for it in statements if not isinstance(it.effect, Aside))
    steps = [replace(reaction_for(it, frame, context)[0], optional=False) for it in running]
    return replace(steps[0], then=(*steps[0].then, *steps[1:])) if steps else do("nothing").reaction


def until_word(duration: Duration | None, bearer: Who) -> str | tuple[str, ...]:
    """A duration as a rule of this bearer's has it."""
    if duration is None:
        return ()
    if duration == SAME_TIME or duration.ending:
        raise UnclearError
    if duration.or_down:
        return (str(until_word(replace(duration, or_down=False), bearer)), "down:source")
    if duration.whose is None:
        return duration.word
    if duration.whose.identity == bearer.identity:
        return duration.word if duration.word == "eot" else f"{duration.word}:bearer"
    if duration.whose == ME and duration.word != "eot":
        return f"{duration.word}:source"
    raise UnclearError
