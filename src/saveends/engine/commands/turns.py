"""Commands that start the fight, pass its turns and finish it."""

from typing import Annotated, Literal

from msgspec import field

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import Options, about, read_number
from saveends.engine.commands.base import Command, Who, Whom
from saveends.engine.commands.conditions import find_held
from saveends.engine.commands.players import ForPlayers
from saveends.engine.play import turns
from saveends.engine.play.fight import AnyFight
from saveends.engine.state.events import Finished, ModeSet, TimePassed, TurnEnded
from saveends.engine.state.messages import Message, because, message
from saveends.engine.state.questions import Refused
from saveends.engine.state.records import Creature
from saveends.rules.durations import read_time

Creatures = tuple[str, ...]


def _require_fight(fight: AnyFight) -> None:
    if not fight.scene.round:
        raise Refused(message("no-fight"))


def _ends_own_turn(_: Command, fight: AnyFight, hero: Creature) -> Message | None:
    return None if hero.name in fight.scene.acting else message("not-your-turn", hero)


def _passes_in_order(command: Command, fight: AnyFight, hero: Creature) -> Message | None:
    picked = fight.game.turns.table_picks and not fight.scene.ordered
    return _ends_own_turn(command, fight, hero) or (message("seat.table-picks") if picked else None)


def _interrupts(_: Command, fight: AnyFight, hero: Creature) -> Message | None:
    return message("seat.turn-open", fight.scene.acting[0]) if fight.scene.acting else None


class Start(Command, frozen=True, kw_only=True):
    """Begin the fight."""

    order: Annotated[Creatures, about("the order, with no roll", names="creature")] = ()
    surprised: Annotated[Creatures, about("who is caught unready", names="creature")] = ()

    def run(self, fight: AnyFight) -> None:
        if fight.scene.round:
            raise Refused(message("already-started"))
        if not fight.living():
            raise Refused(message("nobody-here"))
        if self.order:
            turns.reorder(fight, fight.find_all(self.order))
            fight.scene.ordered = True
        turns.start(fight, fight.find_all(self.surprised))


class Next(Command, frozen=True, kw_only=True):
    """End the open turn and open the next."""

    aliases = ("n",)
    ends_turn = True
    for_players = ForPlayers(obstacle=_passes_in_order)
    who: Annotated[str | None, about("who goes, in place of the next", names="creature")] = None

    def run(self, fight: AnyFight) -> None:
        _require_fight(fight)
        if self.who:
            Turn(who=self.who).run(fight)
        else:
            turns.begin_next(fight)


class End(Command, frozen=True, kw_only=True):
    """End the open turn, and leave the pick of the next to the table."""

    ends_turn = True
    for_players = ForPlayers(obstacle=_ends_own_turn)

    def run(self, fight: AnyFight) -> None:
        _require_fight(fight)
        if not fight.scene.acting:
            raise Refused(message("no-turn-open"))
        fight.tell(TurnEnded(fight.scene.acting[0]))
        turns.end(fight)


class Turn(Command, frozen=True, kw_only=True):
    """End any open turn and open this creature's."""

    args = ("who",)
    ends_turn = True
    for_players = ForPlayers(obstacle=_interrupts)
    who: Who

    def run(self, fight: AnyFight) -> None:
        _require_fight(fight)
        group = fight.find_group(self.who)
        first = turns.end(fight) or turns.next_round(fight)
        creature = next((it for it in group if turns.turns_left(fight, it)), group[0])
        if creature.dead:
            fight.refuse(message("is-dead", creature))
        elif not turns.turns_left(fight, creature):
            fight.refuse(message("no-turn-left", creature))
        elif why := fight.game.turns.out_of_turn(fight, creature, first):
            fight.refuse(because(message("cannot.go", creature), [why]))
        turns.begin(fight, creature)


class Order(Command, frozen=True, kw_only=True):
    """Change the order. Nobody gains or loses a turn this round."""

    args = ("who",)
    who: Whom
    after: Annotated[str | None, about("move them to just after this one", names="creature")] = None

    def run(self, fight: AnyFight) -> None:
        creatures = fight.find_all(self.who)
        if self.after:
            anchor = fight.find(self.after)
            if anchor in creatures:
                raise InvalidCommand(f"{anchor.name} cannot go after {anchor.name}.")
            for creature in reversed(creatures):
                turns.place(fight, creature, anchor.name)
        else:
            turns.reorder(fight, creatures)
        fight.scene.ordered = True
        fight.tell(turns.ordering(fight))


class Init(Command, frozen=True, kw_only=True):
    """Announce initiative. Give NAME=TOTAL for each creature."""

    aliases = ("initiative",)
    totals: Annotated[Options, about("NAME=TOTAL", rest=True)] = field(default_factory=dict)

    def run(self, fight: AnyFight) -> None:
        if not self.totals:
            raise InvalidCommand(
                "Give each creature's total, as in: init Moss=17 Volt=12",
                plain="Give at least one creature's total.",
            )
        for word, total in self.totals.items():
            for creature in fight.find_group(word):
                creature.score = read_number(creature.name, str(total))
                turns.place_by_score(fight, creature)
        fight.tell(turns.ordering(fight))


class Finish(Command, frozen=True, kw_only=True):
    """End the fight, and the effects that end with it."""

    keep: Annotated[tuple[str, ...], about("what to keep, as WHO:CONDITION")] = ()

    def run(self, fight: AnyFight) -> None:
        _require_fight(fight)
        keep, who = set(), ""
        for entry in self.keep:
            named, _, word = entry.rpartition(":")
            if not (who := named or who):
                raise InvalidCommand(f'Say whose "{entry}" to keep, as in keep=Kira:{entry}')
            bearer = fight.find(who)
            name, found = find_held(fight, bearer, word)
            if not found and name not in bearer.conditions:
                raise InvalidCommand(f"{bearer.name} has no {name} to keep.")
            keep |= {(effect.id, name) for effect in found}
        fight.tell(Finished(None))
        turns.finish(fight, keep)


class Wait(Command, frozen=True, kw_only=True):
    """Let clock time pass, outside a fight."""

    args = ("time",)
    time: Annotated[str, about("such as 30s, 10m or 1h")]

    def run(self, fight: AnyFight) -> None:
        seconds = read_time(self.time)
        if fight.scene.round:
            fight.refuse(message("wait-in-fight"))
        fight.tell(TimePassed(None, seconds))
        turns.wait(fight, seconds)


class Mode(Command, frozen=True, kw_only=True):
    """Enforce the rules, or only remind: warn instead of refusing, and roll nothing unasked."""

    args = ("mode",)
    mode: Annotated[Literal["enforce", "remind"], about("how strict to be")]

    def run(self, fight: AnyFight) -> None:
        fight.scene.remind = self.mode == "remind"
        fight.tell(ModeSet(None, self.mode))
