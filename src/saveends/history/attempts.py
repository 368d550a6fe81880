"""Carrying out a command: afresh, or as the last one again with something changed."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, zip_longest

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from saveends.basics import limits
from saveends.basics.errors import SaveEndsError
from saveends.basics.forms import as_text
from saveends.engine.commands import Amendment, AttackCommand, Command, Retake, TakeTriggered
from saveends.engine.commands.abilities import triggered_actions
from saveends.engine.commands.interruptions import Interruption
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.retaking import RetakingTable
from saveends.engine.play.table import Answers, Table, TableDice
from saveends.engine.state.events import Retaken
from saveends.engine.state.progress import Moment
from saveends.engine.state.questions import NeedsInput
from saveends.engine.state.records import Creature
from saveends.history import offered, responses, retakes
from saveends.history.steps import Attempt, History, Response
from saveends.notation import parse

_MOST_OFFERS = 16


class Call(Struct, frozen=True):
    """What comes with one command."""

    answers: Answers = ()
    table_dice: TableDice = "none"
    asks: bool = False


class Offer(Struct, frozen=True):
    """A triggered action that fits the last step. `command` takes it."""

    who: str
    ability: str
    target: str | None = None
    choices: tuple[str, ...] = ()
    """If only the table can pick its target, who could be that, the likeliest first."""
    several: bool = False
    """Whether it has an area, and so reaches as many of `choices` as the table names."""
    proviso: str | None = None
    """Its printed trigger, if only the table can tell whether that was met."""
    benefit: str | None = None
    """Which of the ability's benefits it is for, if that has several."""

    @property
    def command(self) -> TakeTriggered:
        """The command that takes it."""
        target = (self.target,) if self.target else ()
        return TakeTriggered(
            who=self.who, ability=self.ability, target=target, benefit=self.benefit
        )


def carry_out(fight: AnyFight, history: History, command: Command, call: Call) -> Attempt:
    """Run a command on the fight, committing nothing, and return what taking it again needs."""
    if isinstance(command, (Amendment, TakeTriggered, Interruption)) and (
        response := _response_to(fight, history, command)
    ):
        attempt = _answered(fight, history, command, response)
        changed = _changes(response.command)
    elif isinstance(command, Retake):
        attempt = _changed(fight, history, command)
        changed = {key: as_text(it) for key, it in command.options.items()} | command.choose
        changed |= dict.fromkeys(command.given, "yes")
    else:
        return _run(fight, Attempt(command), call, None)
    return _run(fight, attempt, call, Retaken(None, changed))


def _answered(fight: AnyFight, history: History, command: Command, response: Response) -> Attempt:
    """Wind back, and return the last attempt with one more response, which this command makes."""
    choose = dict(command.choose)
    if response.benefit:
        choose.pop(offered.BENEFIT, None)  # it is this response's own, and has been read
    own = Retake(dice=command.dice, called=command.called, choose=choose, given=command.given)
    attempt = retakes.wind_back(fight, history, own)
    limits.within(len(attempt.responses) + 1, limits.RESPONSES, "responses to one action")
    return replace(attempt, responses=(*attempt.responses, response))


def _changed(fight: AnyFight, history: History, retake: Retake) -> Attempt:
    """Wind back, and return the last attempt with the options of one of its parts changed."""
    last = retakes.last_attempt(history)
    if not (place := retakes.response_meant(fight, last, retake)):
        return retakes.wind_back(fight, history, retake)
    responses = [*last.responses]
    earlier = parse.from_data(fight.game, responses[place - 1].command)
    command = parse.amended(fight.game, earlier, Retake(options=retake.options, force=retake.force))
    if isinstance(command, Amendment | TakeTriggered):
        responses[place - 1] = _aim(fight, history, command, after=place - 1)
    else:
        responses[place - 1] = Response(command)
    attempt = retakes.wind_back(fight, history, replace(retake, options={}, force=False))
    # A triggered action's dice go with it to a new target.
    dropped = {*last.responses[place - 1].targets} - {*responses[place - 1].targets}
    reactor = command.who if isinstance(command, TakeTriggered) else None
    throws = [
        replace(it, against=None) if it.who == reactor and it.against in dropped else it
        for it in attempt.throws
    ]
    return replace(attempt, throws=throws, responses=tuple(responses))


def _response_to(
    fight: AnyFight, history: History, command: Amendment | TakeTriggered | Interruption
) -> Response | None:
    """What the command does about the last step. An interruption may have nothing to interrupt."""
    if not isinstance(command, Interruption):
        return _aim(fight, history, command)
    last = history.last
    if not (last and last.attempt and (shielded := command.shields(fight))):
        return None
    try:
        moments = _replay(fight, history)[1]
    except SaveEndsError:
        return None
    attacks = (it.at for it in moments if it.event == "targeted" and "attack" in it.at.facts)
    if any(it.affected == shielded for it in attacks):
        return Response(replace(command, dice=(), called={}))
    return None


def _changes(amend: Amendment | TakeTriggered | Interruption) -> dict[str, str]:
    if isinstance(amend, Interruption):
        return {amend.who: amend.verb()}
    if isinstance(amend, TakeTriggered):
        return {amend.who: amend.ability}
    return {key: as_text(it) for key, it in msgspec.to_builtins(amend).items() if key != "verb"}


def _run(
    fight: AnyFight,
    attempt: Attempt,
    call: Call,
    again: Retaken | None,
    moments: list[Moment] | None = None,
) -> Attempt:
    command, answers, dice, asks = attempt.command, call.answers, call.table_dice, call.asks
    if again:
        table: Table = RetakingTable(
            command, answers, attempt.throws, attempt.choices, table_dice=dice, asks=asks
        )
    else:
        table = Table(command, answers, table_dice=dice, asks=asks)
    fight.begin_command(table, forced=command.force)
    fight.now.moments = moments
    if again:
        fight.tell(again)
    try:
        responses.run(fight, command, attempt.responses)
    except NeedsInput as need:
        need.so_far = tuple(fight.events)
        raise
    if moments is None:  # a replay may leave out the response that an option was for
        table.account(fight)
    return Attempt(
        command, tuple(table.throws), tuple(table.choices), attempt.retakes, attempt.responses
    )


def _replay(
    fight: AnyFight, history: History, after: int | None = None
) -> tuple[Attempt, list[Moment]]:
    """The last step and all that happened in it, as it stood `after` so many of its responses."""
    moments: list[Moment] = []
    try:
        attempt = retakes.wind_back(fight, history, Retake())
        attempt = replace(attempt, responses=attempt.responses[:after])
        attempt = _run(fight, attempt, Call(), Retaken(None), moments)
    finally:
        fight.abandon()
    return attempt, moments


def _aim(
    fight: AnyFight, history: History, command: Amendment | TakeTriggered, after: int | None = None
) -> Response:
    attempt, moments = _replay(fight, history, after)
    try:
        if isinstance(command, TakeTriggered):
            triggered = replace(command, dice=(), called={})
            return responses.aim_triggered(fight, triggered, moments, attempt.responses)
        roller = next((it.who for it in attempt.throws), None)
        return responses.aim_amendment(fight, replace(command, dice=(), called={}), moments, roller)
    finally:
        fight.restore()


def struck(fight: AnyFight, history: History) -> tuple[str, ...]:
    """Those for whom the last step can be amended."""
    try:
        return responses.struck_in(_replay(fight, history)[1])
    except SaveEndsError:
        return ()


def offers(fight: AnyFight, history: History) -> list[Offer]:
    """The triggered actions that fit the last step, and that the rules would allow."""
    last = history.last
    reactors = [
        it
        for it in map(fight.creatures.peek, fight.roster.names)
        if not it.gone and (it.like or it.abilities or it.kind == "pc")
    ]
    known = [(it.name, attack) for it in reactors for attack in triggered_actions(fight, it)]
    if not (known and last and last.attempt):
        return []
    try:
        attempt, moments = _replay(fight, history)
    except SaveEndsError:
        return []
    commands = [parse.from_data(fight.game, it.command) for it in attempt.responses]
    taken = {(it.who, it.ability) for it in commands if isinstance(it, TakeTriggered)}
    met = [
        [*fitting(fight, fight.creatures.peek(name), attack, moments)]
        for name, attack in known
        if (name, attack.name) not in taken or attack.offers(fight, fight.creatures.peek(name))
    ]
    met = sorted(filter(None, met), key=lambda each: each[0][0].proviso is not None)
    # Only so many are tried, so every ability has its first before any has its second.
    in_turn = dict(filter(None, chain.from_iterable(zip_longest(*met))))
    order = [(each[0][0].who, each[0][0].ability) for each in met]
    allowed = _allowed(fight, in_turn, partial(_tried, fight, history, attempt, moments))
    return sorted(allowed, key=lambda it: order.index((it.who, it.ability)))


def fitting(
    fight: AnyFight, reactor: Creature, attack: AttackCommand, moments: Sequence[Moment]
) -> Iterator[tuple[Offer, tuple[str, ...]]]:
    """The offers of one ability, each with the parties to the moment that it answers."""
    offer = Offer(reactor.name, attack.name or "")
    if rules := attack.offers(fight, reactor):
        yield from _offered(offer, offered.openings(fight, reactor, attack, rules, moments))
        return
    found = responses.openings(fight, reactor, attack, moments)
    if found is None and attack.printed_trigger and attack.name not in reactor.muted:
        offer = replace(offer, proviso=attack.printed_trigger)
        found = responses.hunches(fight, reactor, attack.printed_trigger, moments)[:1]
    if not found:
        return
    if attack.is_area:
        reached = (it for it in fight.living() if attack.may_target(reactor, it))
        choices = tuple(it.name for it in reached if it.name != reactor.name)
        offer, found = replace(offer, choices=choices, several=bool(choices)), found[:1]
    whom = [
        next(iter(it.targets), None if attack.aims_at_triggerer else it.affected) for it in found
    ]
    for name, opening in zip(whom, found, strict=True):
        parties = (*opening.targets, opening.triggerer, opening.affected)
        target = name if len(set(whom)) > 1 else None
        yield replace(offer, target=target), tuple(filter(None, parties))


def _offered(offer: Offer, found: Sequence[Response]) -> Iterator[tuple[Offer, tuple[str, ...]]]:
    """An offer for each benefit, which names its target only where there are several."""
    for response in found:
        whom = {offered.about(it) for it in found if it.benefit == response.benefit}
        target = offered.about(response) if len(whom) > 1 else None
        yield replace(offer, target=target, benefit=response.benefit), ()


def _allowed(
    fight: AnyFight, met: Mapping[Offer, tuple[str, ...]], tried: Callable[[Offer], Offer | None]
) -> list[Offer]:
    """Those that the rules would allow. Of a squad's, only the first minion's who can take it."""
    found: dict[tuple[str | None, ...], Offer] = {}
    tries = 0
    for offer in met:
        squad = fight.creatures.peek(offer.who).squad or offer.who
        if (shared := (squad, offer.ability, offer.target, offer.benefit)) in found:
            continue
        if (tries := tries + 1) > _MOST_OFFERS:
            break
        if allowed := tried(offer):
            likeliest = (it for it in met[offer] if it in allowed.choices)
            choices = tuple(dict.fromkeys((*likeliest, *allowed.choices)))
            found[shared] = replace(allowed, choices=choices)
    return list(found.values())


def _tried(
    fight: AnyFight, history: History, last: Attempt, moments: Sequence[Moment], offer: Offer
) -> Offer | None:
    """The offer, if the rules would allow it. Only one that changes the last step replays that."""
    try:
        response = responses.aim_triggered(fight, offer.command, moments, last.responses)
        if not responses.follow(fight, response, moments):
            _run(fight, _answered(fight, history, offer.command, response), Call(), Retaken(None))
    except offered.NeedsTarget as need:
        allowed = _tried(fight, history, last, moments, replace(offer, target=need.names[0]))
        return allowed and replace(offer, choices=offer.choices or need.names)
    except SaveEndsError:
        return None
    finally:
        fight.abandon()
    return offer
