"""Spending a check's kept opportunity, and saying what is left of it."""

from collections import Counter
from collections.abc import Sequence

from saveends.engine.play import effects, health
from saveends.engine.play.triggers import fire, mark
from saveends.engine.state.messages import Message, because, message
from saveends.engine.state.situation import Situation, modified
from saveends.games.l5r import spends, strain
from saveends.games.l5r.checks import KeptRoll, SkillCheck
from saveends.games.l5r.sheet import USUAL_SPEED, Creature, Fight
from saveends.games.l5r.spends import CRITICAL, Wish
from saveends.rules.language import Forbid, Modify

STEPPED = "stepped"
"""The mark of a turn in which opportunity has bought a range band."""
_MOST_PLANNED = 12
"""The odds treat more opportunity than this as all alike."""
_WALKING = frozenset({"walk"})


def plan(fight: Fight, who: Creature, check: SkillCheck, words: Sequence[str]) -> None:
    """Before the roll, note what its opportunity is to buy: these, and what amendments add."""
    place = 1 + sum(isinstance(it, KeptRoll) and it.who == who.name for it in fight.events)
    forced = fight.forced
    for amendment in fight.now.amendments:
        if (amendment.who, amendment.check) == (who.name, place):
            words = (*words, *amendment.spend)
            fight.forced |= amendment.force
    check.wishes = spends.read_wishes(fight, who, words, check.at.facts, check.other)
    fight.forced = forced
    cost = min(sum(it.spend.cost for it in check.wishes), _MOST_PLANNED)
    check.prices = tuple(range(1, cost + 1)) or check.prices


def buy(fight: Fight, who: Creature, check: SkillCheck) -> None:
    """Buy what was named, in order, while the opportunity lasts, and report the rest."""
    bought: Counter[Wish] = Counter()
    unmet = []
    for wish in check.wishes:
        if why := obstacle(fight, who, wish, check.passed, check.at):
            unmet.append(why)
        elif wish.spend.cost > check.left:
            cost = wish.spend.cost
            unmet.append(message("l5r.uncovered", who, name=wish.name, cost=cost, left=check.left))
        else:
            check.left -= wish.spend.cost
            bought[wish] += 1
    check.bought = tuple(it.name for it in bought.elements())
    for wish, times in bought.items():
        cost = wish.spend.cost * times
        fight.note(message("l5r.spends", who, name=wish.name, cost=cost, times=times))
        _carry_out(fight, who, check, wish, wish.spend.amount * times)
    for why in unmet:
        fight.note(why)


def obstacle(
    fight: Fight, who: Creature, wish: Wish, passed: bool, at: Situation
) -> Message | None:
    """Why a spend cannot be had, now that the dice are seen."""
    spend, recipient = wish.spend, fight.creatures[wish.to]
    if spend.do == CRITICAL and not passed:
        return message("l5r.strike-failed")
    if spend.do == "step":
        return _cannot_step(fight, who)
    # A spend's own minor state, such as being distracted, is no condition of the book's.
    harms = spend.condition and not fight.book.conditions[spend.condition].minor
    if (spend.do == CRITICAL or harms) and recipient is not who:
        bans = fight.rules(Forbid, recipient, "suffer-opportunity", at)
        if bans and spend.do == CRITICAL:
            return because(message("l5r.no-critical", recipient), bans)
        if bans:
            return because(message("immune", recipient, condition=spend.condition), bans)
    return None


def _cannot_step(fight: Fight, who: Creature) -> Message | None:
    at = Situation(_WALKING, who.name)
    if bans := fight.rules(Forbid, who, "move", at):
        return because(message("cannot.move", who, mode="walk"), bans)
    slowing = fight.rules(Modify, who, "speed", at)
    most = int(modified((USUAL_SPEED if who.speed is None else who.speed) + 1, slowing))
    if (who.moved or 0) >= most:
        return because(message("l5r.too-far", who, most=max(0, most)), slowing)
    return None


def _carry_out(fight: Fight, who: Creature, check: SkillCheck, wish: Wish, amount: int) -> None:
    recipient = fight.creatures[wish.to]
    match wish.spend.do:
        case "strife":
            strain.take_strife(fight, recipient, amount, ())
        case "shed":
            strain.ease(fight, recipient, "strife", amount)
        case "calm":
            amount = min(amount, check.strife_given)
            check.strife_given -= amount
            strain.ease(fight, who, "strife", amount)
        case "heal":
            health.heal_if_able(fight, recipient, amount)
        case "apply":
            _apply(fight, who, recipient, wish, amount)
        case "pierce":
            says = str(message("l5r.pierced", amount=amount))
            rule = Modify(says=says, on="armor", when=("attack",), add=-amount)
            fight.subjects.lend(wish.to, "", [rule])
        case "step":
            fight.note(message("l5r.steps", who))
            if fight.scene.round and mark(who, STEPPED, who.begun):
                who.moved = (who.moved or 0) + 1
            fire(fight, who, "moved", Situation(_WALKING, who.name))


def _apply(fight: Fight, who: Creature, bearer: Creature, wish: Wish, amount: int) -> None:
    name = wish.spend.condition or ""
    if wish.spend.repeats:
        for earlier in effects.having(bearer, name):
            if earlier.source == who.name:
                effects.set_level(fight, bearer, earlier, (earlier.amount or 0) + amount)
                return
    level = amount if wish.spend.repeats else None
    effects.apply(fight, bearer, (name,), who.name, amount=level, type=wish.detail)


def report_the_rest(fight: Fight, check: SkillCheck) -> None:
    """Say what opportunity is left, with all that is needed to offer spends for it."""
    who, names = check.who.name, spends.affordable(fight.book, check.at.facts, check.left)
    if check.bought or not check.passed:
        rows = spends.all_spends(fight.book)
        names = tuple(
            it
            for it in names
            if (rows[it].repeats or it not in check.bought) and (check.passed or it != CRITICAL)
        )
    fight.note(
        message(
            "l5r.unspent",
            who,
            left=check.left,
            names=names,
            target=check.other,
            passed=check.passed,
            conditions=check.conditions,
            strife=check.strife_given,
            bought=check.bought,
            by_default=not check.wishes,
        )
    )
