"""Turns: sides alternate, groups act in a row, and squads share a turn."""

from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter

from saveends.engine.game.turn_rules import TurnRules
from saveends.engine.play import saving_throws, turns
from saveends.engine.play.dice import Check
from saveends.engine.play.triggers import fire
from saveends.engine.play.turns import turns_left
from saveends.engine.state.events import Flip
from saveends.engine.state.messages import AppliedRule, Message, message
from saveends.engine.state.records import Effect
from saveends.engine.state.situation import Situation, modified
from saveends.games.draw_steel import resources
from saveends.games.draw_steel.heroes import gains, lasting
from saveends.games.draw_steel.sheet import Creature, Fight, Scene
from saveends.rules.language import Forbid, Modify, React

_CUTTING_IN = "cutting-in"
Claim = tuple[Callable[[Creature], bool], str]
"""Who may go, and the code of what to tell one who may not."""


def choose_opener(fight: Fight, surprised: Sequence[Creature]) -> None:
    """Settle which side opens every round: by the table's order, by surprise, or by a d10."""
    scene, living = fight.scene, fight.living()
    scene.ordered = scene.ordered or any(it.score is not None for it in living)
    ready = {it.side: it for it in reversed(living) if it not in surprised}
    heroes = ready.pop("heroes", None)
    foes = next(reversed(ready.values()), None)
    scene.opener = None
    if scene.ordered:
        scene.opener = min(living, key=lambda it: fight.roster.order.index(it.name)).side
    elif heroes and foes:
        if not scene.remind or fight.table.brings_a_roll():
            roll = fight.roll(Check(heroes, message("draw-steel.who-opens"), (10,), target=6))
            scene.opener = heroes.side if roll.result == "success" else foes.side
    elif alone := heroes or foes:
        scene.opener = alone.side
    if not scene.ordered:
        fight.note(message("draw-steel.opener", side=scene.opener))


def crew(fight: Fight, creature: Creature) -> list[Creature]:
    """A creature, and those who share its turn: the squads of one group, with their captains."""
    if creature.kind == "minion":
        groups = {creature.group}
    elif creature.name in fight.scene.captains:
        groups = {it.group for it in fight.where(lambda it: it.captain == creature.name)}
    else:
        return [creature]
    minions = fight.where(lambda it: it.squad and it.group in groups and not it.dead)
    leaders = dict.fromkeys(it.captain for it in (creature, *minions))
    captains = [fight.creatures[name] for name in leaders if name]
    others = [it for it in (*minions, *captains) if it is not creature and turns_left(fight, it)]
    return [creature, *others]


def _may_go_twice(fight: Fight, creature: Creature) -> bool:
    return creature.consecutive and not fight.rules(Forbid, creature, "turn-again")


def _claims(fight: Fight) -> Iterator[Claim]:
    """Who has the next turn, strongest claim first. It is the first that anyone can make."""
    scene = fight.scene
    if scene.cuts_in:
        yield lambda it: it.name == scene.cuts_in, "cuts-in"
    if (last := fight.creature(scene.last)) is None:
        yield lambda it: it.side == scene.opener, "other-side-opens"
    else:
        if last.group and last.kind != "pc":
            yield (
                lambda it: it.group == last.group and it.went != scene.round,
                "group-in-a-row",
            )
        yield lambda it: it.side != last.side, "sides-alternate"
        yield lambda it: it is not last or _may_go_twice(fight, it), "not-twice-running"
    yield lambda _: True, ""


def claimant(fight: Fight) -> tuple[Creature, Claim]:
    """The first in the order whom the rules let go, and why. A solo's second turn comes last."""
    scene = fight.scene
    for claim in _claims(fight):
        again = None
        for creature in map(fight.creatures.peek, fight.roster.order[scene.cursor :]):
            if claim[0](creature) and turns_left(fight, creature):
                if creature.went != scene.round:
                    return fight.creatures[creature.name], claim
                again = again or creature.name
        if again:
            return fight.creatures[again], claim
    raise AssertionError("The engine asks only while somebody has a turn left.")


def next_up(fight: Fight) -> Creature:
    """Who goes on `next`: the table's order while it is being followed, else as the rules say."""
    scene, order, stated = fight.scene, fight.roster.order, fight.roster.stated
    follows = order.index(scene.last) + 1 if stated and scene.last else 0
    if not scene.cuts_in and follows < len(order) and order[follows] in stated:
        successor = fight.creatures[order[follows]]
        earlier = map(fight.creatures.peek, order[scene.cursor : follows])
        in_step = all(it.dead or it.went == scene.round for it in earlier)
        if in_step and not successor.dead and successor.went != scene.round:
            return successor
    creature = claimant(fight)[0]
    if not scene.ordered and fight.table.asks:
        fight.assume(message("draw-steel.goes-next", creature), Flip("who", names_creature=True))
    return creature


def cut_in(fight: Fight, creature: Creature, reason: AppliedRule[React], _: Situation) -> None:
    """The reaction `cut-in`: it claims the next turn, or that after those who already have."""
    if creature.name in fight.scene.acting and not turns_left(fight, creature):
        return
    fight.note(message("rule", creature, rule=reason))
    if fight.scene.cuts_in in (None, creature.name):
        fight.scene.cuts_in = creature.name
    else:
        creature.marks[_CUTTING_IN] = fight.scene.round


def _pass_the_claim(fight: Fight, going: Creature) -> None:
    going.marks.pop(_CUTTING_IN, None)
    waiting = fight.where(lambda it: it.marks.get(_CUTTING_IN) == fight.scene.round and not it.dead)
    fight.scene.cuts_in = waiting[0].name if waiting else None


class Turns(TurnRules[Creature, Scene]):
    """Sides alternate, and the table picks who goes."""

    table_picks = True

    def open_fight(self, fight: Fight, surprised: Sequence[Creature]) -> bool:
        choose_opener(fight, surprised)
        for hero in fight.where(attrgetter("resource")):
            gains.open_fight(fight, hero)
        return fight.scene.ordered

    def begin_round(self, fight: Fight) -> None:
        resources.gain_malice(fight)

    def turns_in_round(self, fight: Fight, creature: Creature) -> int:
        has_rules = creature.effects or creature.traits or creature.like
        rules = fight.rules(Modify, creature, "turns") if has_rules else ()
        return max(1, int(modified(creature.turns, rules))) if rules else creature.turns

    def next_up(self, fight: Fight, first: Creature) -> Creature:
        return next_up(fight)

    def out_of_turn(self, fight: Fight, creature: Creature, first: Creature) -> Message | None:
        allowed, (may_go, why) = claimant(fight)
        return None if may_go(creature) else message(f"draw-steel.{why}", allowed)

    def crew(self, fight: Fight, creature: Creature) -> Sequence[Creature]:
        return crew(fight, creature)

    def prolong(self, fight: Fight, creature: Creature) -> None:
        if gains.PERSISTENT in creature.conditions:
            lasting.prolong(fight, creature)

    def begin_turn(self, fight: Fight, creature: Creature) -> None:
        if fight.scene.cuts_in:
            _pass_the_claim(fight, creature)
        if "turn-starting" in fight.subjects[creature.name]:
            fire(fight, creature, "turn-starting")
        fire(fight, creature, "turn-start")

    def end_turn(self, fight: Fight, creature: Creature) -> None:
        if "turn-ending" in fight.subjects[creature.name]:
            fire(fight, creature, "turn-ending")
        fight.scene.extra.clear()
        turns.lapse_at_turn_end(fight, creature)
        fire(fight, creature, "turn-end")
        saving_throws.roll_saves(fight, creature)
        resources.offer_end_effect(fight, creature)

    def ends_with_fight(self, effect: Effect) -> bool:
        return True

    def close_fight(self, fight: Fight) -> None:
        scene = fight.scene
        scene.malice, scene.villain_round, scene.extra = 0, 0, {}
        scene.feature_turn, scene.malicious_rounds, scene.cuts_in = 0, (), None
        gains.close_fight(fight, fight.where(attrgetter("counters")))
        for creature in fight.where(lambda it: it.temp):
            creature.temp = 0
            fight.note(message("draw-steel.temp-lost", creature))
