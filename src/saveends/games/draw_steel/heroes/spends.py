"""What a hero can put into one use of an ability, for its form: surges, enhancements, upkeep."""

from collections.abc import Iterator

from saveends.engine.commands.abilities import Spend
from saveends.engine.state.messages import Message, message
from saveends.games.draw_steel import passages, resources
from saveends.games.draw_steel.heroes import surges
from saveends.games.draw_steel.heroes.lasting import is_maintaining
from saveends.games.draw_steel.sheet import SURGES, Creature

_MOST_REPEATS = 4


def _text(words: object) -> Message:
    return message("text", text=str(words))


def of_surges(user: Creature, *, damage: bool, potency: bool) -> Iterator[Spend]:
    """The surges that it has, for an ability with rolled damage or a potency."""
    has = user.counters.get(SURGES, 0)
    if has and damage:
        counts = {str(it): _text(it) for it in range(min(has, surges.MOST) + 1)}
        yield Spend("surges", message("draw-steel.surges-on-damage", has=has), counts)
    if has >= surges.FOR_POTENCY and potency:
        choices = {"no": _text(0), "yes": _text(surges.FOR_POTENCY)}
        yield Spend("surges-potency", message("draw-steel.surges-on-potency"), choices)


def of_text(user: Creature, name: str, effect: str) -> Iterator[Spend]:
    """What an ability's enhancements can cost, and the choice that a Persistent entry brings."""
    every = passages.split(effect)
    costs = [cost for it in every if (cost := passages.cost_of(it))]
    repeats = [passages.cost_of(it) or 0 for it in every if passages.is_repeatable(it)]
    if costs:
        more = (cost * times for cost in repeats for times in range(2, _MOST_REPEATS + 1))
        amounts = {str(it): _text(it) for it in sorted({0, *costs, sum(costs), *more})}
        yield Spend(
            "spend", message("draw-steel.spend", currency=resources.currency(user)), amounts
        )
    values = [value for it in every if (value := passages.persistence_of(it)) is not None]
    no, yes = message("draw-steel.no"), message("draw-steel.yes")
    if values and is_maintaining(user, name):
        yield Spend("again", message("draw-steel.again"), {"no": no, "yes": yes})
    elif values:
        label = message("draw-steel.maintain", value=values[0])
        yield Spend("persist", label, {"no": no, "yes": yes})
