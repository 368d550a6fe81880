"""One hero's player, at one moment of a fight."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from hashlib import blake2b
from itertools import islice
from typing import Any

import msgspec
from msgspec.structs import replace

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import Field, form_of
from saveends.basics.names import fold, pick
from saveends.engine.commands import Command, Resolve
from saveends.engine.commands.history import HistoryCommand
from saveends.engine.commands.interruptions import Interruption
from saveends.engine.commands.players import for_players
from saveends.engine.play import sheets
from saveends.engine.play.dice import seeded_face
from saveends.engine.play.fight import AnyFight, Fight
from saveends.engine.state.events import Roll
from saveends.engine.state.ledger import Records
from saveends.engine.state.messages import Message, message
from saveends.engine.state.records import Creature
from saveends.history.attempts import Offer
from saveends.history.steps import History, Step
from saveends.notation import parse
from saveends.notation.complete import Completion, complete
from saveends.seats import allowance, offers
from saveends.seats.allowance import Forbidden
from saveends.seats.knowledge import Knowledge, known_badges
from saveends.seats.renaming import renamed
from saveends.views.audience import ROOM, Audience, Screen
from saveends.views.creatures import CreatureView
from saveends.views.log import LogEntry, echoes_of, lines_of, looking_back
from saveends.views.players import PlayersView, players_view


class Room:
    """All the players of a fight as it stands. What they share is worked out once."""

    def __init__(
        self, fight: AnyFight, history: History, find_offers: Callable[[], list[Offer]]
    ) -> None:
        self.fight, self.history, self._find_offers = fight, history, find_offers
        self.screen = Screen(fight, ROOM)

    def player(self, name: str) -> "Player | None":
        """The player of the hero who has this name, if the fight has one."""
        present = map(self.fight.creatures.peek, self.fight.roster.names)
        heroes = (it for it in present if it.is_hero and not it.gone)
        return next((Player(self, it) for it in heroes if fold(it.name) == fold(name)), None)

    def log(self, count: int | None) -> list[LogEntry]:
        """The latest steps that the players know of, the last first."""
        return [*islice(looking_back(self.screen, self.history), count)]

    @cached_property
    def table(self) -> PlayersView:
        """The round and the order, with no cards."""
        return players_view(self.screen, cards=False)

    @cached_property
    def last_step(self) -> Step | None:
        """The last step, if it can be taken again."""
        last = self.history.last
        return last if last and last.attempt else None

    @cached_property
    def first_attempt(self) -> int:
        """The number of the step that the last one took again, or else of the last one."""
        last = self.last_step
        return self.history.done - 1 - (last.attempt.retakes if last and last.attempt else 0)

    @cached_property
    def reactions(self) -> list[Offer]:
        """Everyone's triggered actions that fit the last step, if the players witnessed it."""
        is_witnessed = self.last_step and offers.is_witnessed(self.screen, self.last_step)
        return self._find_offers() if is_witnessed else []

    @cached_property
    def stamp(self) -> bytes:
        """Tells the last action from another, by only what the players know of it."""
        first = self.history.steps(self.first_attempt, self.first_attempt + 1)[0]
        told = [it.sentence for it in lines_of(self.screen, first)]
        return msgspec.json.encode([self.fight.scene.round, told])

    def basis(self, command: Command) -> str:
        """What a command is about that it does not name. If this changes, it would do another."""
        scene = self.fight.scene
        about: object = None
        if self._takes_again(command):
            first = self.first_attempt
            about = first, [it.command for it in self.history.steps(max(0, first), first + 1)]
        elif command.ends_turn:
            about = scene.round, scene.turns, scene.acting
        elif isinstance(command, Resolve) and command.badge:
            bearers = filter(self.fight.creatures.has, command.who)
            about = [command.badges_of(self.fight.creatures.peek(it)) for it in bearers]
        return blake2b(msgspec.json.encode([bool(scene.round), about]), digest_size=8).hexdigest()

    def _takes_again(self, command: Command) -> bool:
        with suppress(InvalidCommand):  # It will meet that mistake when it is tried.
            if isinstance(command, Interruption) and command.shields(self.fight):
                return True
        return isinstance(command, HistoryCommand)

    def roll(self, dice: Sequence[int], occasion: object) -> str:
        """Faces for an occasion, which depend on no roll that anyone else has made."""
        key = msgspec.json.encode([self.fight.scene.seed, occasion])
        seed = int.from_bytes(blake2b(key, digest_size=7).digest())
        return " ".join(str(seeded_face(seed, *die)) for die in enumerate(dice))


class Player:
    """A command is `read` in the names that the player knows, and then made `real`."""

    def __init__(self, room: Room, hero: Creature) -> None:
        self.room, self.hero, self.game = room, hero, room.fight.game
        self.screen = Screen(room.fight, Audience(hero=hero.name))
        self.name = self.screen.name(hero.name) or hero.name

    @cached_property
    def knowledge(self) -> Records:
        """The records of a copy of the fight that holds only what this player knows."""
        return Knowledge(self.screen).records()

    @cached_property
    def known(self) -> AnyFight:
        """That copy, to read."""
        return Fight(self.game, self.knowledge)

    @cached_property
    def known_screen(self) -> Screen:
        """The player's screen on that copy."""
        return Screen(self.known, Audience(hero=self.name))

    @cached_property
    def conditions(self) -> list[str]:
        """The conditions whose names the player may know."""
        return [*filter(self.screen.shows_condition, self.room.fight.book.names)]

    def screen_for(self, command: object) -> Screen:
        """The player's screen, while they take a step with this command."""
        return Screen(self.room.fight, self.screen.audience, echoes=echoes_of(command))

    # Commands

    def read(self, sent: str | Command | Mapping[str, Any]) -> Command:
        """The command that a player sent, with its names in full. It may be `Forbidden`."""
        game = self.game
        if isinstance(sent, str):
            allowance.open_type(game, next(iter(sent.split()), ""))
            command = parse.parse(game, sent, self.screen.names(self.room.fight.roster.names))
        else:
            if isinstance(sent, Mapping):
                allowance.open_type(game, str(sent.get("verb")))
            command = parse.from_data(game, sent)
        allowance.require_open(game, command)
        parse.spell(command)  # for its limits
        command = replace(command, given=tuple(map(self._own_proviso, command.given)))
        if isinstance(command, Resolve):
            command = replace(command, badge=command.badge or 1)
        allies = allowance.ally_keys(game, type(command))
        return renamed(game, command, lambda field, word: self._find(field, word, allies))

    def _find(self, field: Field, word: str, allies: frozenset[str]) -> str:
        known = self.known
        match field.names:
            case "creature":
                name = pick("creature", word, known.roster.names)
                if field.key == "who" and name != self.name:
                    raise Forbidden(f"This seat acts only for {self.name}.")
                if field.key in allies and known.creatures.peek(name).side != self.hero.side:
                    raise InvalidCommand(f"{name} is not {self.name}'s ally.")
                return name
            case "condition":
                return pick("condition", word, self.conditions)
            case "counter":
                return pick("counter", word, CreatureView(known, self.name).counters)
        return word

    def _own_proviso(self, given: str) -> str:
        """A proviso that a player vouches for is in one of the hero's own rules."""
        word, at, whom = given.partition("@")
        if not self._is_own_proviso(word):
            raise Forbidden(f'"{word}" is none of {self.name}\'s own traits or abilities.')
        return word + at + (pick("creature", whom, self.known.roster.names) if at else "")

    def _is_own_proviso(self, word: str) -> bool:
        known = self.known
        hero = known.creatures.peek(self.name)
        own = [
            *sheets.abilities(known, hero),
            *(it.name for it in known.readings.printed_traits(hero)),
            *(it.origin or it.text or "" for it in hero.effects),
            *hero.conditions,
        ]
        names = {fold(word), fold(word.rpartition(":")[0])}
        return not names.isdisjoint(map(fold, filter(None, own)))

    def real(self, command: Command) -> Command:
        """A command that was `read`, in the game master's names."""

        def rename(field: Field, word: str) -> str:
            if field.names == "creature":
                return self.real_name(word)
            stem, colon, last = word.rpartition(":")  # as in `reassure:WHO`
            is_item = colon and isinstance(field.type, msgspec.inspect.VarTupleType)
            return stem + colon + self.real_name(last) if is_item else word

        provisos = (it.partition("@") for it in command.given)
        given = tuple(word + at + self.real_name(whom) for word, at, whom in provisos)
        command = replace(renamed(self.game, command, rename), given=given)
        if isinstance(command, Resolve):
            places = [place for place, _ in known_badges(self.screen, self.hero)]
            if (command.badge or 1) > len(places):
                raise InvalidCommand(f"No such thing is waiting for {self.name}.")
            return replace(command, badge=places[(command.badge or 1) - 1])
        return command

    def real_name(self, word: str) -> str:
        """The game master's name for a creature that the player knows by this one."""
        names = self.room.fight.roster.names
        known = {fold(seen): name for name in names if (seen := self.screen.name(name))}
        return known.get(fold(word), word)

    def obstacle(self, command: Command, *, really: bool = False) -> Message | None:
        """Why a command needs the game master's leave: as far as the player knows, or `really`."""
        declared = for_players(type(command))
        if declared and allowance.needs_leave(self.game, command):
            return message("seat.needs-granting")
        if not (declared and declared.obstacle):
            return None
        fight, name = (self.room.fight, self.hero.name) if really else (self.known, self.name)
        return declared.obstacle(command, fight, fight.creatures.peek(name))

    @cached_property
    def taps(self) -> offers.Taps:
        """What the player can do about the last step."""
        room, step = self.room, self.room.last_step
        if step is None:
            return []
        found: offers.Taps = []
        if any(it.who == self.hero.name for it in room.reactions):
            found += offers.reactions(self.screen, room.reactions, room.stamp)
        if any(isinstance(it, Roll) and it.against == self.hero.name for it in step.events):
            found += offers.interruptions(self.screen, self.known, step, room.stamp)
        if any(it.kind == "roll" and it.who == self.hero.name for it in step.events):
            found += offers.purchases(self.screen, self.known, step, room.stamp)
        if step.taken_by == self.hero.name:
            provisos = offers.provisos(self.screen, step, room.stamp)
            found += (it for it in provisos if self._is_own_proviso(it[1].given[0]))
        return found

    def complete(self, line: str) -> list[Completion]:
        """What could finish the last word of a command that the player may send."""
        verbs, (verb, space, _) = allowance.open_verbs(self.game), line.lstrip().partition(" ")
        found = complete(self.known, line)
        if not space:
            return [it for it in found if it.text in verbs]
        if fold(verb) not in verbs:
            return []
        kind = self.game.verbs[fold(verb)]
        fields = {
            k: it for form in parse.forms_for(self.game, kind) for k, it in form.fields.items()
        }
        allowed = {*allowance.open_fields(self.game, kind), *form_of(Command).fields} - {"force"}
        closed = {*self.room.fight.book.names} - {*self.conditions}
        for key in fields.keys() - allowed:
            closed |= {key, f"{key}=", *fields[key].bare_words}
        return [it for it in found if it.text.strip('"') not in closed]
