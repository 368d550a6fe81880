"""Triggered actions whose own rules say when they may be taken, and for which benefit."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import read_choice
from saveends.basics.names import listed
from saveends.engine.commands import AttackCommand, TakeTriggered
from saveends.engine.play import matching
from saveends.engine.play.fight import AnyFight
from saveends.engine.state.messages import AppliedRule, message
from saveends.engine.state.progress import Moment
from saveends.engine.state.questions import Refused
from saveends.engine.state.records import Creature
from saveends.engine.state.situation import joined
from saveends.history.steps import Response
from saveends.notation import parse
from saveends.rules.blanks import in_general
from saveends.rules.facts import OVERHEARD
from saveends.rules.language import EVERYONE, GIVEN, React, Words

BENEFIT = "benefit"


class NeedsTarget(InvalidCommand):
    """Only the table can tell a triggered action's target, and any of `names` would do."""

    def __init__(self, whom: str, names: Sequence[str]) -> None:
        super().__init__(f"Say {whom}: {listed(names[:12], 'or')}.")
        self.names = tuple(names)


def meets(fight: AnyFight, reactor: Creature, feature: str, rule: React, moment: Moment) -> bool:
    """Whether something that happened is what a trigger waits for."""
    event, at = moment
    if event not in rule.subjects:
        return False
    heard = at if at.affected == reactor.name else replace(at, facts=joined(at.facts, OVERHEARD))
    # To react is the table's word for all that only the table knows.
    known = replace(rule, when=when) if (when := _without_givens(rule.when)) != rule.when else rule
    if (clauses := fight.book.clauses(known, reactor.conditions, heard.facts)) is None:
        return False
    applied = AppliedRule(rule, EVERYONE, reactor.name, None, feature)
    return matching.passes(fight, clauses, applied, reactor, heard)


@lru_cache(maxsize=1024)
def _without_givens(facts: Words) -> Words:
    return tuple(it for it in facts if GIVEN not in it)


def openings(
    fight: AnyFight,
    reactor: Creature,
    attack: AttackCommand,
    offers: Sequence[React],
    moments: Sequence[Moment],
) -> list[Response]:
    """Each thing in the action that meets one of these offers, in the order of the offers."""
    return [
        _response(offer, moment)
        for offer in offers
        for moment in moments
        if meets(fight, reactor, attack.name or "", offer, moment)
    ]


def _response(offer: React, moment: Moment) -> Response:
    event, at = moment
    target = {"affected": at.affected, "actor": at.actor}.get(offer.to)
    targets = (target,) if target else ()
    return Response(None, targets, at.affected, at.actor, at.amount, event, offer.text)


def about(response: Response) -> str | None:
    """The name by which a command tells one opening from another."""
    return next(iter(response.targets), response.affected)


def amount_now(response: Response, moments: Sequence[Moment]) -> int:
    """The damage that a triggered action answers, as later changes to the action have left it."""
    same = (response.event, response.affected, response.triggerer)
    return next((at.amount for event, at in moments if (event, at.affected, at.actor) == same), 0)


def aim(
    fight: AnyFight,
    triggered: TakeTriggered,
    attack: AttackCommand,
    moments: Sequence[Moment],
    earlier: Sequence[Response],
) -> Response:
    """What a triggered action answers, with the benefit named or else the first that fits."""
    reactor, name = fight.find(triggered.who), attack.name or ""
    offers = attack.offers(fight, reactor)
    named = tuple(it.name for it in fight.find_all(triggered.target))
    picking = {it.text for it in offers if it.to == "named"}
    wanted = _wanted(triggered, offers)
    found = [
        it
        for it in openings(fight, reactor, attack, wanted, moments)
        if not named or it.benefit in picking or {about(it), it.affected} >= {*named}
    ]
    fresh = [it for it in found if not _is_taken(fight, reactor, name, offers, it, earlier)]
    if not (fresh or triggered.force):
        trigger = " ".join(in_general(it, reactor.name) for it in wanted)
        why = message(
            "trigger-answered" if found else "trigger-unmet", reactor, name=name, trigger=trigger
        )
        raise Refused(why, forceable=True)
    best = _best(fresh or found or _forced(wanted[0], named, moments), picking)
    if best.benefit in picking:
        best = replace(best, targets=named or (_only_enemy(fight, reactor),))
    command = replace(triggered, who=reactor.name, ability=name, benefit=best.benefit)
    return replace(best, command=command)


def _wanted(triggered: TakeTriggered, offers: Sequence[React]) -> Sequence[React]:
    """The offers of the benefit that a command names, as an option or a choice; else all."""
    word = triggered.benefit or triggered.choose.get(BENEFIT)
    if not (word and (names := tuple(it.text for it in offers if it.text))):
        triggered.reject(BENEFIT, because="the ability has none to pick from")
        return offers
    benefit = read_choice(BENEFIT, word, names)
    return [it for it in offers if it.text == benefit]


def _is_taken(
    fight: AnyFight,
    reactor: Creature,
    name: str,
    offers: Sequence[React],
    opening: Response,
    earlier: Sequence[Response],
) -> bool:
    """Whether it has answered this already. The offers with `once` have one answer in all."""
    limited = {it.text for it in offers if it.once}
    for taken in earlier:
        command = parse.from_data(fight.game, taken.command)
        is_same = isinstance(command, TakeTriggered) and (command.who, command.ability) == (
            reactor.name,
            name,
        )
        again = (taken.benefit, taken.affected) == (opening.benefit, opening.affected)
        if is_same and (again or {taken.benefit, opening.benefit} <= limited):
            return True
    return False


def _forced(offer: React, named: tuple[str, ...], moments: Sequence[Moment]) -> list[Response]:
    """What a triggered action answers when the game master says that its trigger is met."""
    fitting = [it for it in moments if it.event in (*offer.subjects, "targeted")]
    found = [_response(offer, it) for it in fitting]
    found = [it for it in found if about(it) in named] or found[:1]
    return found or [Response(None, named, next(iter(named), None), benefit=offer.text)]


def _best(found: Sequence[Response], picking: set[str | None]) -> Response:
    """The first benefit's opening. If that has several, the table must say which."""
    alike = [it for it in found if it.benefit == found[0].benefit]
    whom = list(dict.fromkeys(str(about(it)) for it in alike))
    if whom[1:] and found[0].benefit not in picking:
        raise NeedsTarget("whom it is for", whom)
    return alike[0]


def _only_enemy(fight: AnyFight, reactor: Creature) -> str:
    names: list[str] = [it.name for it in fight.living() if it.side != reactor.side]
    if names[1:]:
        raise NeedsTarget("who its target is", names)
    if not names:
        raise Refused(message("no-enemy-left", reactor))
    return names[0]
