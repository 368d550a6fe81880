"""Valid, invalid and forced commands, from the game master and from players' seats.

`Table` throws them at a saved fight and at a twin that is never saved. `Campaign` throws them at a
party and its fights in turn, while another process looks on. One seed makes one evening of either.
"""

import os
import random
from collections import Counter
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import evening
import mayhem

from saveends.basics.errors import InvalidCommand, SaveEndsError
from saveends.encounter import Encounter
from saveends.engine.play.conditions import derive
from saveends.engine.state.questions import Refused
from saveends.notation.words import quote
from saveends.seats.allowance import SeatRefused
from saveends.store import StaleRevision, Store
from saveends.store.pool import PooledStore
from saveends.views.audience import ROOM
from saveends.web.pages.desk import moves, rulings
from saveends.web.pages.desk.desk import Desk, at_the_desk
from saveends.web.seats.state import states_of

COMMANDS = int(os.environ.get("SAVEENDS_COMMANDS", "600"))
BURST = 20


def answer(fight, line, seed=0):
    """Whether a command is carried out, and what is said. One in four uses the table's dice."""
    names = fight._fight.roster.names or ["Nobody"]
    asking = {"table_dice": "all", "asks": True} if seed % 4 == 1 else {}
    answers = evening.answerer(random.Random(seed), names) if asking else ()
    try:
        return True, str(fight.do(line, answers, **asking))
    except (InvalidCommand, Refused) as error:
        return False, str(error)


class Machine:
    """One saved fight at a time, with a seat for each hero. `tally` counts what is carried out."""

    def __init__(self, store, game, seed, tally):
        self.store, self.seed, self.tally = store, seed, tally
        self.dice, self.lines = random.Random(seed), []
        self.store.database.run("PRAGMA synchronous = OFF")
        self.store.settings.make_secrets()
        self.number = self.store.add(evening.table(game, seed)).id
        self.fight = self.store.fight(self.number)
        self.is_secret_kept = True
        with at_the_desk(self.store) as desk:
            for hero in self.fight:
                if hero.is_hero:
                    desk.seating.admit(desk.seating.ask(hero.name)[0])

    def moves(self):
        return [self.commands, self.rewind, self.reopen, self.a_player_acts]

    def play(self):
        for _ in range(3):
            for move in self.dice.sample(moves := self.moves(), len(moves)):
                move()
                self.check()

    def note(self, what, done):
        self.tally["thrown"] += 1
        self.tally[what] += done

    def throw(self, line, seed=0):
        """Send the game master's command. Return what `answer` does."""
        self.lines.append((line, seed))
        done, told = answer(self.fight, line, seed)
        self.note(line.split()[0], done)
        self.is_secret_kept &= "hidden" not in line and f"add {evening.SECRET}" not in line
        return done, told

    def commands(self):
        for _ in range(BURST):
            self.throw(evening.line(self.dice, self.fight), self.dice.getrandbits(32))

    def rewind(self):
        self.throw(f"undo {self.dice.randint(1, 5)}")
        self.throw(f"redo {self.dice.randint(1, 3)}")
        self.commands()

    def reopen(self):
        before = self.fight.snapshot()
        self.store._open.clear()
        self.fight = self.store.fight(self.number)
        assert self.fight.snapshot() == before
        self.commands()

    # Seats

    def a_player_acts(self):
        if self.fight.is_party:
            return
        dice = self.dice
        self.store.show(self.number)
        seat = dice.choice(Desk(self.store).seating.seats)
        for line in ("start", f"revive {seat.hero}", f"heal {seat.hero} 9"):
            self.throw(line)
        for attempt in range(3):
            if attempt != 1:
                self.throw(f"turn {seat.hero} force")
            self.at_the_desk(partial(self.begin_step, dice, seat.id))
            for _ in range(12):
                if not Desk(self.store).steps:
                    break
                if dice.random() < 0.1:
                    self.throw(evening.line(dice, self.fight))
                self.at_the_desk(partial(self.carry_on, dice))
            self.throw(evening.line(dice, self.fight))
        self.is_discreet(states_of(desk := Desk(self.store), desk.seating.seats))

    def at_the_desk(self, move):
        """Make a move. It takes one step, or else leaves the fight as it was."""
        before, steps, revision = self.fight.snapshot(), self.fight.steps, self.fight.revision
        try:
            with at_the_desk(self.store) as desk:
                move(desk)
        except (InvalidCommand, SeatRefused, StaleRevision):
            self.fight = self.store.fight(self.number)
            assert self.fight.revision == revision
        if self.fight.revision == revision:
            assert self.fight.snapshot() == before
        else:
            self.tally["seat"] += 1
            self.was_taken_from_a_seat(self.fight.log(steps))

    def was_taken_from_a_seat(self, steps):
        assert steps[-1].taken_by

    def begin_step(self, dice, number, desk):
        self.tally["thrown"] += 1
        player = moves.player_of(desk, seat := desk.seating.with_id(number))
        known = Encounter.known_to(player)
        present = [*map(player.known.creatures.peek, player.known.roster.names)]
        if player.taps and dice.random() < 0.7:
            self.lines.append(offer := dice.choice(player.taps))
            moves.take_offer(desk, seat, offer[0].id)
            return
        if dice.random() < 0.7:
            line = evening.use_by(dice, known, player.known.creatures.peek(player.name), present)
        else:
            line = mayhem.command(dice, known, [quote(player.name), quote(present[-1].name)])
        self.lines.append((seat.hero, line))
        moves.send(desk, seat, line, is_request=dice.random() < 0.7)

    def carry_on(self, dice, desk):
        if not desk.steps:
            return
        step = dice.choice(desk.steps)
        self.lines.append((step.title, step.wait.kind))
        if step.asking and (step.draft or dice.random() < 0.8):
            reply = evening.answerer(dice, evening.HEROES)(step.asking.question)
            moves.answer(desk, desk.seating.with_id(step.asking.seat), step.asking.number, reply)
        elif step.asking:
            rulings.move_on(desk, step)
        elif step.wait.kind == "answer":
            desk.advance(rulings.answering(desk, step, evening.AS_USUAL))
        elif step.wait.kind == "mistake" or dice.random() < 0.2:
            rulings.decline(desk, step)
        else:
            rulings.allow(desk, step)

    def is_discreet(self, told):
        creatures = self.fight._fight.creatures
        self.is_secret_kept &= (
            creatures.has(evening.SECRET) and creatures.peek(evening.SECRET).hidden
        )
        assert not (self.is_secret_kept and evening.SECRET in repr(told))

    # What always holds

    def check(self):
        self.nothing_outlives_what_it_hangs_on()
        self.it_can_be_shown()

    def nothing_outlives_what_it_hangs_on(self):
        inner = self.fight._fight
        zones = {(it.name, it.owner) for it in self.fight.view().areas()}
        for creature in map(inner.creatures.peek, inner.roster.names):
            assert creature.conditions == derive(inner, creature)
            assert not (creature.dead and creature.effects)
            for effect in creature.effects:
                assert not effect.inside or (effect.origin, effect.source) in zones
                assert effect.linked or not any(
                    inner.book.conditions[it].role for it in effect.conditions
                )
                if effect.linked:
                    other = inner.creatures.peek(effect.source)
                    assert (effect.id, creature.name) in [
                        (it.id, it.source) for it in other.effects
                    ]
                for until in effect.until:
                    if until.kind == "while":
                        effects = inner.creatures.peek(until.who).effects
                        [held] = (it for it in effects if it.id == until.at)
                        assert creature.name in held.holds
                    elif until.who:
                        assert creature.name in inner.creatures.peek(until.who).timers

    def it_can_be_shown(self):
        for creature in self.dice.sample([*self.fight], min(2, len(self.fight))):
            assert creature.card and creature.public.card
        assert self.fight.view().board()
        self.is_discreet(self.fight.view(ROOM).board())


class Table(Machine):
    def __init__(self, store, game, seed, tally):
        super().__init__(store, game, seed, tally)
        self.twin = Encounter.from_json(self.fight.to_json())
        self.states = {self.twin.steps: self.twin.snapshot()}

    def throw(self, line, seed=0):
        before = self.twin.snapshot()
        done, told = super().throw(line, seed)
        assert answer(self.twin, line, seed) == (done, told), line
        after = self.twin.snapshot()
        if not done:
            assert after == before, line
        elif line.startswith(("undo", "redo")):
            assert self.states.setdefault(self.twin.steps, after) == after, line
        else:
            self.states[self.twin.steps] = after
        return done, told

    def was_taken_from_a_seat(self, steps):
        super().was_taken_from_a_seat(steps)
        [step] = steps
        self.twin._history.push(step)
        self.twin._fight.restore(step.changes)
        self.states[self.twin.steps] = self.twin.snapshot()

    def check(self):
        super().check()
        assert self.fight.snapshot() == self.twin.snapshot()


class Campaign(Machine):
    def __init__(self, store, game, seed, tally):
        super().__init__(store, game, seed, tally)
        self.party = self.store.add_party(game, fight=self.fight).id
        self.numbers = [self.party, self.number]
        self.seen = {}

    def moves(self):
        return [*super().moves(), self.turn_to_another_fight, self.turn_to_another_fight]

    def play(self):
        with Store(self.store.folder) as self.elsewhere:
            super().play()
            for fight in map(self.store.fight, self.numbers):
                assert fight.party_trouble is None
                assert self.elsewhere.open(fight.id).snapshot() == fight.snapshot()
            Encounter.from_json(self.fight.to_json())

    def turn_to_another_fight(self):
        dice = self.dice
        if dice.random() < 0.5:
            self.throw("finish")
        if len(self.numbers) < 5 and dice.random() < 0.5:
            self.numbers.append(self.prepare(dice))
        self.number = dice.choice(self.numbers)
        self.fight = self.store.fight(self.number)
        self.lines.append(("open", self.number))
        if dice.random() < 0.3:
            self.bring_party()
        for _ in range(4):
            hero = dice.choice(evening.HEROES)
            turning = ["start", "finish", "undo", "redo", f"dismiss {hero}", f"add {hero} pc"]
            self.throw(dice.choice([*turning, f"revive {hero}", f"damage {hero} 3"]))
            self.throw(evening.line(dice, self.fight))

    def prepare(self, dice):
        """Another fight of the party: a copy, or a new one that gets the heroes as they stand."""
        if dice.random() < 0.5:
            return self.store.copy(self.numbers[1]).id
        game, party = self.fight.game.name, self.store.fight(self.party)
        new = self.store.add(Encounter(game, seed=self.seed))
        if living := {it.name: it.gauge for it in party if not it.dead}:
            new.take_party(party)
            assert {it.name: it.gauge for it in new} == living
            self.tally["party"] += 1
        for line in evening.CASTS[game].strip().splitlines():
            if not {"pc", "heroes"} & {*line.split()}:
                answer(new, line)
        return new.id

    def bring_party(self):
        self.lines.append(("party",))
        try:
            self.store.bring_party(self.fight)
        except SaveEndsError:
            self.note("party", False)
        else:
            self.note("party", True)

    def check(self):
        super().check()
        for number in {self.party, self.number}:
            there = self.seen[number] = self.seen.get(number) or self.elsewhere.open(number)
            there.refresh()
            assert there.party_trouble is None
            assert there.snapshot() == self.store.fight(number).snapshot()


def play_an_evening(game, seed, tally):
    machine = Campaign if seed % 3 == 1 else Table
    with TemporaryDirectory() as folder, PooledStore(Path(folder)) as store:
        playing = machine(store, game, seed, tally)
        try:
            playing.play()
        except Exception as error:
            error.add_note(f"Seed {seed} ended with: {playing.lines[-5:]}")
            raise


@mayhem.every_game
def test_state_machine(game):
    tally, seeds = Counter(), count()
    reached = {"use", "trait", "effect", "area", "enter", "resolve", "amend", "seat", "party"}
    reached |= {"react"} if "Flinch" in evening.CASTS[game] else set()

    def unreached():
        return [it for it in reached if tally[it] < COMMANDS / 1000]

    while tally["thrown"] < COMMANDS * (3 if unreached() else 1):
        play_an_evening(game, next(seeds), tally)
    assert not unreached(), tally
