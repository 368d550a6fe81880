"""Finding who is to bear a statement's rules.

That is the speaker, those in an area, whoever has some effect, or whoever is given one now.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple, get_args

from msgspec.structs import replace

from saveends.rules.language import OWNER, AnyRule, Area, Modify, React, Situational
from saveends.rules.prose.addressing import addressed
from saveends.rules.prose.frames import SPEAKERS, Frame, borne_by, restricted
from saveends.rules.prose.parts import (
    ANYONE,
    EVERYWHERE,
    FRESH,
    IN_STATE,
    ME,
    SUBJECT,
    TARGET,
    THIS_ACTION,
    THIS_WAY,
    UNHURT,
    Action,
    Becomes,
    Changes,
    Check,
    Do,
    Duration,
    Moment,
    Place,
    Rules,
    Statement,
    Terms,
    UnclearError,
    Who,
    do,
    is_done_at_once,
    mentions,
)
from saveends.rules.prose.writing import (
    Context,
    applying,
    as_rules,
    incoming,
    is_standing,
    kept_checks,
    listening,
    modifiers,
    reaction_for,
    until_word,
)

_SPRUNG = "sprung"
_NO_TIME_FOR_AN_AREA = ("save", "eot", THIS_ACTION.word)
_THIS_BLOW = Action((), "this", ME, SUBJECT)
_AS_AN_ACTION = {"targeted": "targeted", "damaged": "targeted", "dealt-damage": "acted"}
_OF_THE_DAMAGE = ("type:", "amount-", "rolled")
_NEVER_CHANGES = re.compile(r"!?(?:keyword:|minion$|pc$)")


class Compiled(NamedTuple):
    """Rules for the speaker to bear, or if a `state` is named, for whoever is in that state."""

    rules: Rules
    state: str | None = None


def compile_statement(it: Statement, context: Context) -> Compiled:
    """The rules that mean the same as a statement that has no pronouns left in it."""
    try:
        return _as_worded(it, context)
    except UnclearError:
        return _as_worded(_about_the_action(it), context)


def _about_the_action(it: Statement) -> Statement:
    """`Whenever an ally strikes the ogre, they gain an edge` is `allies' strikes gain an edge`."""
    it = _of_that_blow(it)
    match it:
        case Statement(
            effect=Changes(rule=Modify(on="own-roll" | "extra-damage"), action=action) as effect,
            moments=(Moment(event="acted" | "targeted", once=None) as moment,),
            until=None,
            price=None,
        ) if action.scope in ("trigger", "unsaid") and action.against is None:
            by, against = (
                (moment.who, None) if moment.event == "acted" else (moment.other, moment.who)
            )
        case _:
            raise UnclearError
    if action.by and (by is None or it.who.identity != by.identity):
        raise UnclearError
    placed = against and against.place and by != ME
    defends = against and (by is None or placed or against.role in ("speaker", "target"))
    action = Action(moment.terms, "next" if moment.next_only else "any", by, against)
    action = replace(action, against=SUBJECT) if defends else replace(action, by=SUBJECT)
    who = against if defends else by
    if who is None or (moment.next_only and who.role not in ("speaker", "target")):
        raise UnclearError
    return Statement(replace(effect, action=action), who, it.checks, until=it.during)


def _of_that_blow(it: Statement) -> Statement:
    """In `whenever it strikes a creature, it deals an extra 2 damage`, that strike deals more."""
    match it:
        case Statement(
            effect=Changes(rule=Modify(on="extra-damage"), action=Action(scope="this")) as effect,
            moments=(moment,),
        ) if moment.event in _AS_AN_ACTION and not mentions(moment.terms, _OF_THE_DAMAGE):
            suffered = effect.action.against == SUBJECT and moment.other and it.who == moment.who
            if effect.may_last or suffered:
                once = None if moment.once == "action" else moment.once
                moment = replace(moment, event=_AS_AN_ACTION[moment.event], once=once)
                action = Action(scope="trigger", by=None if suffered else SUBJECT)
                return replace(it, effect=replace(effect, action=action), moments=(moment,))
    return it


def _as_worded(it: Statement, context: Context) -> Compiled:
    if isinstance(it.effect, Changes) and it.effect.action.scope == "unsaid":
        raise UnclearError
    if it.instead or (it.early and (context.kind not in ("rider", "answer") or it.moments)):
        raise UnclearError
    if isinstance(it.effect, Do) and it.effect.riders:
        inner = replace(context, kind="rider")
        rules = (rule for each in it.effect.riders for rule in compile_statement(each, inner).rules)
        given = replace(it.effect.reaction, rules=tuple(rules))
        measures = (getattr(rule, "times", None) or "" for rule in given.rules)
        if it.who != ME and any(word.startswith(OWNER) for word in measures):
            raise UnclearError  # It would be measured on whoever takes the action.
        it = replace(it, effect=replace(it.effect, reaction=given, riders=()))
    upkeep = tuple(rule for check in it.checks for rule in check.upkeep)
    if upkeep and (context.kind != "trait" or it.who != ME):
        raise UnclearError
    it = _while_inside(it)
    if it.price and not is_done_at_once(it):
        raise UnclearError
    if is_standing(it):
        for find in (_on_an_effect, _on_a_hold, _in_an_area):
            if found := find(it, context):
                return found
    if any(moment.next_only for moment in it.moments) or _strikes_by_the_clock(it, context):
        it = replace(it, during=it.during or Duration("encounter"))
    if it.during:
        return Compiled(_for_a_while(it, context))
    if context.kind in ("trait", "area"):
        return Compiled(as_rules(it, SPEAKERS, context) + upkeep)
    return Compiled(_on_use(it, context))


def left_at_death(it: Statement, context: Context) -> Compiled:
    """The rules of an area that the speaker leaves where it dies."""
    found = _in_an_area(it, replace(context, kind="rider"))
    if not found or any(isinstance(rule, React) and rule.text == "aura" for rule in found.rules):
        raise UnclearError
    made = (rule for rule in found.rules if isinstance(rule, React) and rule.do == "area")
    return Compiled(tuple(replace(rule, on="died") for rule in made))


def _while_inside(it: Statement) -> Statement:
    """In `Until the round ends, any enemy in the area is slowed`, it is the area that lasts."""
    until, inside = it.until, it.who.role == "any" and it.who.place
    if not (inside and until and until.whose in (None, ME)) or until.word in _NO_TIME_FOR_AN_AREA:
        return it
    timed = replace(it, until=None, during=until)
    return timed if is_standing(timed) and not it.moments else it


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
            _anywhere(it, who)
            rules = as_rules(it, borne_by(who), context, known=(term, f"held:{name}"))
            if defines:
                return Compiled(rules, name)
            if context.kind == "trait":
                raise UnclearError
            key = "condition" if name in context.conditions else "text"
            attach = do("attach", rules=rules, **{key: name}).reaction
            to = {"speaker": "bearer", "triggerer": "triggerer"}.get(who.role, _targets(context))
            return Compiled((replace(attach, on="used", to=to),))
    return None


def _anywhere(it: Statement, bearer: Who) -> None:
    """What rides on an effect goes wherever its bearer does, so it can ask for no place."""
    if any(
        who.place and (who.role, who.tests) == (bearer.role, bearer.tests) for who in _creatures(it)
    ):
        raise UnclearError


def _on_a_hold(it: Statement, context: Context) -> Compiled | None:
    """`A creature grabbed by the ogre...` rides on each such effect that the ogre imposes."""
    who = it.moments[0].who if it.moments else it.who
    holds = [t for t in _said_of(it, who) if isinstance(t, str) and t.startswith("held:")]
    if not holds or it.during or who.role not in ("any", "target"):
        return None
    _anywhere(it, who)
    name = holds[0].removeprefix("held:")
    frame = borne_by(who).with_role(it.who, "bearer") if _same(it.who, who) else borne_by(who)
    attach = do("attach", condition=name, rules=as_rules(it, frame, context, (holds[0],))).reaction
    if context.kind != "trait":
        return Compiled((replace(attach, on="used", to=_targets(context)),))
    when = ("actor.self", f"gaining:{name}")
    return Compiled((replace(attach, on="imposed", of="anyone", when=when, to="affected"),))


def _in_an_area(it: Statement, context: Context) -> Compiled | None:
    """`Each ally within 3 squares...` and `Any enemy in the area...` bear on those inside."""
    lasting = context.kind in ("trait", "area")
    places = get_args(Place) if lasting or it.during else ("area",)
    if it.moments:
        inside = [moment.who for moment in it.moments]
        if not all(m.who.place in places and _is_positional(m) for m in it.moments):
            return None
    else:
        entered = [check.who for check in it.checks if check.place]
        inside = [who for who in _creatures(it) if who.place in places or who in entered][:1]
        invented = isinstance(it.effect, Becomes) and it.effect.invented
        if not inside or (invented and not lasting and not entered):
            return None
        if entered:
            it = replace(it, who=replace(it.who, place="area")) if it.who in entered else it
    it = replace(it, checks=tuple(replace(check, place=None) for check in it.checks))
    frame = Frame(
        (
            *((who.identity, "bearer") for who in (*inside, it.who) if _same(who, inside[0])),
            (ME, "source"),
        )
    )
    rules = as_rules(it, frame, context)
    if not lasting and [(m.event, m.once) for m in it.moments] == [("entered", "fight")]:
        return Compiled(_trap(it, frame, context))
    if any(moment.next_only or moment.once == "fight" for moment in it.moments):
        raise UnclearError  # Each creature inside would keep its own count.
    if any(moment.fleeting for moment in it.moments):
        if context.kind not in ("trait", "rider"):
            raise UnclearError
        rules += (do("use-up", on="entered").reaction,)
    if context.kind == "area":
        return Compiled(rules)
    if context.kind == "trait":
        if it.during:
            raise UnclearError
        own: Rules = ()
        if "!enemy" in inside[0].tests:  # `The ogre or any ally within 2 squares`
            roles = tuple((who, "bearer") for who, _ in frame.roles)
            own = as_rules(it, Frame(roles), context, known=("!enemy",))
        return Compiled((Area(says="", rules=rules), *own))
    area = do("area", until=until_word(it.during, ME)).reaction if it.during else context.area()
    if inside[0].place not in ("area", None):
        area = replace(area, text="aura")
    elif any(who.place not in ("area", None) for who in inside):
        raise UnclearError
    return Compiled((replace(area, on="used", rules=rules),))


def _trap(it: Statement, frame: Frame, context: Context) -> Rules:
    """An area that goes off for the first to enter it. Its owner keeps the note of that."""
    moment = replace(it.moments[0], once=None)
    heard = listening(moment, frame)[0]
    springs = replace(heard, do="mark", text=_SPRUNG, to="source", after_death=True)
    rules = (*as_rules(replace(it, moments=(moment,)), frame, context), springs)
    unsprung = (f"!source.has-mark:{_SPRUNG}",)
    armed = tuple(restricted(rule, unsprung) for rule in rules if isinstance(rule, Situational))
    area = do("area", until=until_word(it.during, ME)).reaction if it.during else context.area()
    return do("unmark", on="used", text=_SPRUNG).reaction, replace(area, on="used", rules=armed)


def _strikes_by_the_clock(it: Statement, context: Context) -> bool:
    """Whether it is `each round, each enemy in the area...`, of an area that lasts the fight."""
    timed = (m.who == ME and m.event.endswith(("-start", "-end")) for m in it.moments)
    crowd = it.who.place == "area" and it.who.role in ("any", "each")
    open_ended = context.kind == "rider" and it.moments and all(timed) and crowd and not it.during
    return bool(open_ended) and context.area().until == "encounter"


def _is_positional(moment: Moment) -> bool:
    """Whether the table would keep track of who is there, for the sake of this moment."""
    return moment.who.place == "area" or moment.event in ("turn-start", "turn-end", "entered")


def _same(one: Who, other: Who) -> bool:
    if other.role == "speaker":
        raise UnclearError
    return (one.role, one.tests) == (other.role, other.tests)


def _for_a_while(it: Statement, context: Context) -> Rules:
    """`Until the end of the round, whenever the target moves...` is an effect with that rule."""
    named = (it.who, *(who for m in it.moments for who in (m.who, m.other) if who))
    holder = next((who for who in named if who.role == "target"), it.moments[0].who)
    if holder.role == "any" and all(m.other == ME and m.next_only for m in it.moments):
        holder = ME
    if context.kind in ("trait", "area") or holder.role == "triggerer":
        raise UnclearError
    if any(_ends_first(it.during, moment) for moment in it.moments):
        raise UnclearError
    if it.who == TARGET and any(m.who == ME and m.event in ("used", "acted") for m in it.moments):
        raise UnclearError  # That is the target of the later action.
    picked = holder.role in ("each", "some") and all(m.next_only for m in it.moments)
    if not (picked or holder.role in ("speaker", "target")):
        return _on_everyone(it, holder, context)
    known = holder.tests if picked else ()
    rules = as_rules(replace(it, during=None), borne_by(holder), context, known)
    return _on_use(Statement(Do(applying(rules, it.during, holder)), holder.identity), context)


def _ends_first(during: Duration | None, moment: Moment) -> bool:
    """Whether an effect would be over just before the only moment that it waits for."""
    whose = during.whose if during and during.word == "start" else None
    return moment.event == "turn-start" and whose is not None and whose == moment.who


def _on_everyone(it: Statement, holder: Who, context: Context) -> Rules:
    """What waits for any creature of some kind is an effect on each creature of that kind."""
    lasting = tuple(term for term in holder.tests if _NEVER_CHANGES.match(str(term)))
    if holder.place or holder.role == "some" or any(map(_counts, it.moments)):
        raise UnclearError
    if not lasting:
        rules = as_rules(replace(it, during=None), SPEAKERS, context)
        return _on_use(
            Statement(do("apply", rules=rules, until=until_word(it.during, ME)), ME), context
        )
    rules = as_rules(replace(it, during=None), borne_by(holder), context, known=lasting)
    effect = do("apply", rules=rules, until=until_word(it.during, holder))
    return _on_use(Statement(effect, Who("each", (*lasting, EVERYWHERE))), context)


def _counts(moment: Moment) -> bool:
    """Whether it is limited in a way that each of several bearers would count for itself."""
    return moment.next_only or moment.once not in (None, "action")


def _targets(context: Context) -> str:
    return "target" if context.kind == "result" else "targets"


def _on_use(it: Statement, context: Context) -> Rules:
    """What an ability does as it is used."""
    it = _asked_of_its_aim(it)
    named = {
        term.removeprefix(THIS_WAY)
        for who in _creatures(it)
        for term in _said_of(it, who)
        if isinstance(term, str) and term.startswith(THIS_WAY)
    }
    return tuple(_just_now(rule, named & context.conditions) for rule in _done_on_use(it, context))


def _asked_of_its_aim(it: Statement) -> Statement:
    """`a free strike against each target who is prone` is `if the target is prone, ...`."""
    effect = it.effect
    if not (isinstance(effect, Do) and effect.against and effect.against.role == "target"):
        return it
    if not effect.against.tests or effect.against.place:
        return it
    check = Check(effect.against.tests, TARGET)
    return replace(it, effect=replace(effect, against=TARGET), checks=(*it.checks, check))


def _just_now(rule: AnyRule, conditions: set[str]) -> AnyRule:
    """`Slowed this way` is by this use, as far as that can be asked before the use is over."""
    if not (conditions and isinstance(rule, React)) or rule.on != "used":
        return rule
    fresh = {f"held:{it}": FRESH + it for it in conditions}
    rule = replace(rule, when=tuple(_reworded(it, fresh) for it in rule.when))
    waits = rule.optional or rule.to == "named"
    return rule if waits else replace(rule, only=tuple(_reworded(it, fresh) for it in rule.only))


def _reworded(fact: str, words: dict[str, str]) -> str:
    role, dot, name = fact.rpartition(".")
    return role + dot + words.get(name, name)


def _done_on_use(it: Statement, context: Context) -> Rules:
    frame = SPEAKERS.with_role(TARGET, "target")
    if context.kind == "answer":
        frame = frame.with_role(Who("triggerer"), "triggerer")
    effect = it.effect
    if it.moments:
        return _on_a_kill(it, frame, context)
    if context.kind == "rider" and isinstance(effect, Changes):
        if effect.action == _THIS_BLOW and it.who.place == "area" and it.who.role != "some":
            it = replace(it, who=replace(TARGET, tests=it.who.tests))
        effect = _with_nothing_to_answer(effect)
    if isinstance(effect, Changes) and effect.action.scope == "this":
        if (
            it.until
            or context.kind == "result"
            or (effect.action.by == SUBJECT and it.who.identity != ME)
        ):
            raise UnclearError
        if effect.action.against == SUBJECT and it.who.role != "target":
            raise UnclearError
        if any(mentions(_said_of(it, who), THIS_WAY) for who in _creatures(it)):
            raise UnclearError  # What the ability imposes comes only after its roll and damage.
        return modifiers(it, effect, frame)
    if isinstance(effect, Changes) and effect.action.scope == "trigger":
        return _amendments(it, effect, frame, context)
    if it.until == THIS_ACTION and it.who.place == "area" and it.who.role != "some":
        it = replace(it, who=replace(TARGET, tests=it.who.tests))  # The rest take no damage anyway.
    reaction, who = reaction_for(it, frame, context)
    if reaction.against == "target" and context.kind != "result":
        reaction = replace(reaction, against="targets")
    if reaction.do == "survive" or (reaction.do == "redirect" and context.kind != "answer"):
        raise UnclearError
    if it.interrupts and (context.kind != "answer" or who.place or who.role == "some"):
        raise UnclearError
    if reaction.do == "redirect":
        return addressed(replace(reaction, on="answer"), who, it.checks, frame)
    it = replace(it, checks=tuple(check for check in it.checks if check not in kept_checks(it)))
    reaction = replace(
        reaction, on="answer" if it.interrupts else "declared" if it.early else "used"
    )
    some_targets = who.role == "target" and who.tests not in ((), ("enemy",))
    if (it.early and who.place) or (reaction.do == "test" and some_targets):
        raise UnclearError  # The roll comes at once, and for every target that is no ally.
    if context.kind == "answer" and it.until == THIS_ACTION and effect == UNHURT:
        raise UnclearError  # That is the damage which it answers.
    if who.role != "target" and any(c.after_the_roll and c.who for c in it.checks):
        return addressed(replace(reaction, on="hit"), who, it.checks, frame)
    if who.role != "target":
        return addressed(reaction, who, it.checks, frame)
    if any(check.after_the_roll for check in it.checks):
        return addressed(replace(reaction, on="hit"), who, it.checks, frame)
    each = SPEAKERS.with_role(TARGET, _targets(context))
    return addressed(reaction, who, it.checks, Frame(each.roles + frame.roles))


def _with_nothing_to_answer(effect: Changes) -> Changes:
    """In an ability that has no trigger, `the strike` is the ability itself."""
    action = effect.action
    own = isinstance(effect.rule, Modify) and effect.rule.on in ("own-roll", "extra-damage")
    if action.scope != "trigger" or not own:
        return effect
    return replace(effect, action=replace(action, scope="this", by=action.by or ME))


def _on_a_kill(it: Statement, frame: Frame, context: Context) -> Rules:
    """The only event that an ability's own rules wait for is the fall of a target."""
    if any(m.event not in ("killed", "dealt-damage") or m.who != ME for m in it.moments):
        raise UnclearError
    return as_rules(it, frame, context)


def _amendments(it: Statement, effect: Changes, frame: Frame, context: Context) -> Rules:
    """A triggered action's change to the action that it answers."""
    rule = effect.rule
    if context.kind != "answer" or it.until or not isinstance(rule, Situational):
        raise UnclearError
    if it.who.role in ("any", "each", "some") and effect.action.against == SUBJECT:
        raise UnclearError  # Only one creature's part in the action is changed.
    measure: dict[str, object] = {}
    if isinstance(rule, Modify) and rule.times:
        if not rule.times.startswith(OWNER):
            raise UnclearError  # It would be measured on whoever the action is for.
        measure = {"amount": rule.add, "times": rule.times}
        rule = replace(rule, add="amount", times=None)
    to = "everyone" if effect.action.against == ANYONE else "affected"
    if isinstance(rule, Modify) and rule.on != "damage-taken" and not effect.defends:
        rule, to = incoming(rule), "affected" if effect.action.against == SUBJECT else "everyone"
    amend = do("amend", on="answer", to=to, rules=(rule,), **measure).reaction
    return (restricted(amend, frame.checks(it.checks)),)
