"""What can be done about an action that has landed: amending it, and reacting to it."""

import re
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from saveends.basics.errors import InvalidCommand
from saveends.basics.names import matches
from saveends.engine.commands import Amendment, AttackCommand, Command, TakeTriggered, Use
from saveends.engine.commands.abilities import attack_from, triggered_actions
from saveends.engine.commands.interruptions import Interruption
from saveends.engine.play import sheets
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.riders import THE_TABLE
from saveends.engine.play.table import Table
from saveends.engine.state.events import Assumed
from saveends.engine.state.messages import message
from saveends.engine.state.progress import Moment
from saveends.engine.state.questions import Refused
from saveends.engine.state.records import Creature
from saveends.engine.state.situation import Situation
from saveends.history import offered
from saveends.history.hunches import likely_moments
from saveends.history.steps import Response
from saveends.notation import parse
from saveends.rules.language import AnyRule, React
from saveends.rules.prose.readings import Cue, Trigger

_AIMED = ("targeted", "damaged")
_A_DEATH = " dies."
"""If a trigger ends so, the triggering creature is the one who died."""
_TARGET_ACTS = re.compile(
    r"(?:The target|(?:A creature|An enemy)(?: within distance)?(?!.*the target))"
    r" (?:makes|uses|deals|obtains|spends) "
)
"""However such a trigger goes on, its target is whoever took the action."""
_ON_ITSELF = (Cue(React(says="", do="nothing", on="targeted")),)
"""When an ability that prints no trigger may be taken."""


def run(fight: AnyFight, command: Command, responses: Sequence[Response]) -> None:
    """Carry out a command, as these responses to it change it."""
    afterwards: list[Callable[[], object]] = []
    for place, response in enumerate(responses, 1):
        if response.event and fight.now.moments is None:
            fight.now.moments = []  # what it answers may come out otherwise this time
            fight.subjects.clear()
        match parse.from_data(fight.game, response.command):
            case Amendment() as amend:
                _amend(fight, amend, response)
            case TakeTriggered() as triggered:
                _react(fight, triggered, response, place, afterwards)
            case Interruption() as interruption:
                forced, fight.forced = fight.forced, interruption.force
                interruption.run(fight)
                fight.forced = forced
    command.run(fight)
    fight.now.lent.clear()
    fight.now.redirects.clear()
    for sequel in afterwards:
        sequel()
    if responses:
        _own_flips(fight, 0, since=0)


def _own_flips(fight: AnyFight, place: int, since: int) -> None:
    """Say whose options the assumptions since some event are, unless that has been said."""
    for index, event in enumerate(fight.events[since:], since):
        if isinstance(event, Assumed):
            flips = tuple(
                replace(it, response=place)
                if it.response is None and it.option not in ("given", "choose")
                else it
                for it in event.flips
            )
            fight.events[index] = replace(event, flips=flips)


def _amend(fight: AnyFight, amend: Amendment, response: Response) -> None:
    fight.now.amendments += (amend,)
    for name in response.targets or filter(None, [response.affected]):
        # A roll with no target, such as a test, is changed on whoever makes it.
        rules = [
            it if response.targets else replace(it, on="own-roll") for it in amend.adjustments()
        ]
        fight.subjects.lend(name, THE_TABLE, rules)


def _react(
    fight: AnyFight,
    triggered: TakeTriggered,
    response: Response,
    place: int,
    afterwards: list[Callable[[], object]],
) -> None:
    """One that changes the action is paid for first. Any other waits until that is resolved."""

    def take(held_back: list[Callable[[], object]] | None) -> None:
        attack = _ability(fight, triggered, response.targets)
        now, forced = fight.now, fight.forced
        affected = now.redirects.get(response.affected or "", response.affected)
        amount = response.amount
        if response.event and held_back is None:
            amount = offered.amount_now(response, now.moments or ())
        now.answering = Situation(affected=affected, triggerer=response.triggerer, amount=amount)
        now.held_back, fight.forced = held_back, triggered.force
        answered, fight.table.command, since = fight.table.command, attack, len(fight.events)
        attack.run(fight)
        fight.table.command = answered
        _own_flips(fight, place, since)
        if attack.is_area and response.targets and not triggered.target:
            fight.hand_over(message("area-assumed", response.targets[0], name=attack.name))
        now.answering, now.held_back, fight.forced = None, None, forced

    if _comes_first(fight, triggered):
        take(afterwards)
    else:
        afterwards.append(lambda: take(None))


def _comes_first(fight: AnyFight, triggered: TakeTriggered) -> bool:
    """The action itself may be what gives the ability, which then can only follow it."""
    reactor = fight.find(triggered.who)
    has_it = triggered.ability in sheets.abilities(fight, reactor)
    return has_it and interrupts(fight, reactor, _ability(fight, triggered))


def follow(fight: AnyFight, response: Response, moments: Sequence[Moment]) -> bool:
    """Take a triggered action on the fight as it stands. False if it must change the last step."""
    triggered = parse.from_data(fight.game, response.command)
    if not isinstance(triggered, TakeTriggered) or _comes_first(fight, triggered):
        return False
    fight.begin_command(Table(triggered))
    fight.now.moments = [*moments]
    afterwards: list[Callable[[], object]] = []
    _react(fight, triggered, response, 1, afterwards)
    afterwards[0]()
    return True


def interrupts(fight: AnyFight, reactor: Creature, attack: AttackCommand) -> bool:
    """Whether a triggered action changes the action that it answers."""
    rules = attack.reading(fight, reactor).rules
    return attack.comes_first or any(
        isinstance(it, React) and "answer" in it.subjects for it in rules
    )


def _ability(
    fight: AnyFight, triggered: TakeTriggered, targets: tuple[str, ...] = ()
) -> AttackCommand:
    reactor, name = fight.find(triggered.who), triggered.ability
    if stored := sheets.abilities(fight, reactor).get(name):
        fixed = {
            "who": reactor.name,
            "name": name,
            "targets": targets,
            "benefit": triggered.benefit,
        }
        if (attack := attack_from(fight, stored, triggered.options, **fixed)).is_triggered:
            return attack
    # A word that fits one triggered action means that, whatever else is called so.
    fitting = matches(
        triggered.ability, tuple(it.name or "" for it in triggered_actions(fight, reactor))
    )
    name = fitting[0] if len(fitting) == 1 else triggered.ability
    use = Use(who=reactor.name, ability=name, targets=targets, options=triggered.options)
    return replace(use.attack(fight), benefit=triggered.benefit)


def struck_in(moments: Sequence[Moment]) -> tuple[str, ...]:
    """An action's targets or, if it had none, those whom it damaged."""
    aimed = [it for it in moments if it.event == "targeted"]
    blows = aimed or [it for it in moments if it.event == "damaged"]
    return tuple(dict.fromkeys(it.at.affected or "" for it in blows))


def aim_amendment(
    fight: AnyFight, amend: Amendment, moments: Sequence[Moment], roller: str | None
) -> Response:
    """Whom an amendment is for, given all that the action did."""
    buying = amend.for_a_roll(fight, moments)
    amend, rules = buying or amend, amend.adjustments()
    if buying and not rules:
        amend.reject("targets", because="nothing is changed for them")
        return Response(amend)
    if not rules:
        raise InvalidCommand(
            "Say what to change, such as half or extra=3.", plain="Nothing was changed."
        )
    struck = struck_in(moments)
    named = tuple(creature.name for creature in fight.find_all(amend.targets))
    if strangers := [name for name in named if name not in struck]:
        raise Refused(message("not-a-target", strangers[0]))
    on_rolls = [rule.subjects == ("incoming-roll",) for rule in rules]
    if (any(on_rolls) and not roller) or not (struck or all(on_rolls)):
        raise Refused(message("nothing-to-amend"))
    return Response(amend, named or struck, None if struck else roller)


def aim_triggered(
    fight: AnyFight,
    triggered: TakeTriggered,
    moments: Sequence[Moment],
    earlier: Sequence[Response],
) -> Response:
    """What in the action a triggered action answers. It is refused if its trigger is not met."""
    reactor, attack = fight.find(triggered.who), _ability(fight, triggered)
    if not attack.is_triggered:
        raise Refused(message("no-reaction", reactor, name=attack.name))
    if attack.offers(fight, reactor):
        return offered.aim(fight, triggered, attack, moments, earlier)
    triggered.reject(offered.BENEFIT, because="the ability has none to pick from")
    every = tuple(it.name for it in fight.find_all(triggered.target))
    named = every[0] if len(every) == 1 else None
    found = openings(fight, reactor, attack, moments)
    if not found and _may_be_unlogged(fight, reactor, attack):
        found = None
    unread = found is None and attack.printed_trigger is not None
    if found and named and not attack.is_area:
        found = [it for it in found if it.targets in ((), (named,))]
    if found is None or (not found and triggered.force):
        # Only the table can tell whether it fits, and by reacting it has said so.
        cue = _ON_ITSELF[0]
        trigger = attack.printed_trigger or ""
        if _TARGET_ACTS.match(trigger) and (attack.aims_at_triggerer or "The target" in trigger):
            cue = replace(cue, target="actor")
        aimed = () if trigger.endswith(_A_DEATH) else _AIMED
        found = [_response(it.at, cue) for it in moments if it.event in aimed]
        found = found or hunches(fight, reactor, trigger, moments) or [Response(None)]
    if not found:
        raise Refused(
            message("trigger-unmet", reactor, name=attack.name, trigger=attack.printed_trigger),
            forceable=True,
        )
    rules = attack.reading(fight, reactor).rules
    found = [it for it in found if it.affected == named] or found
    sparing = list(dict.fromkeys(it.affected for it in found))
    # A trigger that cannot be read is most likely about the reactor.
    if (
        sparing[1:]
        and interrupts(fight, reactor, attack)
        and not (unread and reactor.name in sparing)
    ):
        raise offered.NeedsTarget("whom it is for", [*map(str, sparing)])
    best = next((it for it in found if it.affected == reactor.name), found[0])
    usual = None
    if _is_for_the_dead(fight, attack, best) and every in ((), (best.affected,)):
        every = ()
    elif not every:
        usual = _usual_target(fight, reactor, attack, rules, best, unread=unread)
    triggered = replace(triggered, who=reactor.name, ability=attack.name or "")
    best = replace(best, amount=best.amount or _damage_to(best.affected, moments))
    return replace(best, command=triggered, targets=(usual,) if usual else every)


def _is_for_the_dead(fight: AnyFight, attack: AttackCommand, answered: Response) -> bool:
    """Whether its target is the creature whose death sets it off, to whom nothing can be done."""
    affected = fight.creature(answered.affected)
    is_aimed = attack.aims_at_triggerer and answered.triggerer == answered.affected
    return bool(is_aimed and affected and affected.dead)


def _damage_to(name: str | None, moments: Sequence[Moment]) -> int:
    """What a blow did, for a trigger that speaks of the blow and not of its damage."""
    hurts = (at.amount for event, at in moments if (event, at.affected) == ("damaged", name))
    return next(hurts, 0)


def trigger_of(fight: AnyFight, reactor: Creature, attack: AttackCommand) -> Trigger | None:
    """When a triggered action may be taken; None if that cannot be read."""
    if attack.name in reactor.muted:
        return None
    if text := attack.printed_trigger:
        return fight.readings.prose.trigger(text, fight.readings.speaker(reactor))
    changes_it = text is not None or interrupts(fight, reactor, attack)
    return _ON_ITSELF if changes_it else None


def _may_be_unlogged(fight: AnyFight, reactor: Creature, attack: AttackCommand) -> bool:
    """Whether its trigger is a move, which a table need not log in order to react to it."""
    text, readings = attack.printed_trigger, fight.readings
    cues = readings.prose.trigger(text, readings.speaker(reactor)) if text else None
    return any(cue.rule.on == "moved" for cue in cues or ())


def openings(
    fight: AnyFight, reactor: Creature, attack: AttackCommand, moments: Sequence[Moment]
) -> list[Response] | None:
    """Each thing in the action that meets an ability's trigger; None if that cannot be read."""
    if (trigger := trigger_of(fight, reactor, attack)) is None:
        return None
    met = (
        _response(moment.at, cue)
        for moment in moments
        for cue in trigger
        if offered.meets(fight, reactor, attack.name or "", cue.rule, moment)
    )
    return [
        it for it in met if all(_may_target(fight, reactor, attack, name) for name in it.targets)
    ]


def hunches(
    fight: AnyFight, reactor: Creature, trigger: str, moments: Sequence[Moment]
) -> list[Response]:
    """Each thing in the action that may meet a trigger which cannot be read."""
    found = []
    for _, at in likely_moments(fight, reactor, trigger, moments):
        parties = (at.affected,) if trigger.endswith(_A_DEATH) else (at.actor, at.affected)
        other = next((it for it in parties if it and it != reactor.name), None)
        is_target = trigger.startswith("The target ") and at.actor in (None, at.affected)
        targets = (at.affected,) if is_target and at.affected else ()
        found.append(Response(None, targets, at.affected, other, at.amount))
    return found


def _response(at: Situation, cue: Cue) -> Response:
    parties = {"actor": at.actor, "affected": at.affected}
    target = cue.target and parties[cue.target]
    return Response(
        None, (target,) if target else (), at.affected, parties[cue.triggerer], at.amount
    )


def _may_target(fight: AnyFight, reactor: Creature, attack: AttackCommand, name: str) -> bool:
    other = fight.creature(name)
    return other is None or attack.may_target(reactor, other)


def _usual_target(
    fight: AnyFight,
    reactor: Creature,
    attack: AttackCommand,
    rules: Sequence[AnyRule],
    answered: Response,
    *,
    unread: bool,
) -> str | None:
    """The target that the trigger points to. Where that would be a guess, the table must say."""
    reactions = [it for it in rules if isinstance(it, React)]
    if any((it.do, it.to[:6]) == ("redirect", "target") for it in reactions):
        return _stand_in(fight, reactor, answered)
    if answered.targets:
        return answered.targets[0]
    affected = fight.creature(answered.affected)
    defends = affected and affected.side == reactor.side and not attack.aims_at_triggerer
    likely = answered.affected if defends else answered.triggerer
    if not (attack.aims_at_triggerer or any(map(_reaches_the_target, reactions))):
        return likely
    strikes_back = attack.aims_at_triggerer and answered.affected == reactor.name
    if (strikes_back or not unread) and (not likely or _may_target(fight, reactor, attack, likely)):
        return likely
    names = [it.name for it in fight.living() if attack.may_target(reactor, it)]
    if names[1:]:
        raise offered.NeedsTarget("who its target is", names)
    return next(iter(names), None)


def _reaches_the_target(rule: React) -> bool:
    return not {"target", "targets"}.isdisjoint((rule.to, rule.against))


def _stand_in(fight: AnyFight, reactor: Creature, answered: Response) -> str:
    """The ally who takes the blow instead."""
    allies = fight.where(lambda it: it.side == reactor.side and it is not reactor and not it.dead)
    names = [it.name for it in allies if it.name != answered.affected]
    if len(names) == 1:
        return str(names[0])
    if not names:
        raise Refused(message("no-stand-in", reactor))
    raise offered.NeedsTarget("who takes the blow instead", names)
