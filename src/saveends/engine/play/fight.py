"""The fight that rule code works on: its records, its rules, and the table around it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import chain
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from msgspec.structs import replace

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import as_key, as_text, form_of, read_whole
from saveends.basics.names import fold
from saveends.engine.play import lookup, matching
from saveends.engine.play.dice import AmountRoll, Check
from saveends.engine.play.readings import Readings
from saveends.engine.play.subjects import Subjects
from saveends.engine.play.table import Table
from saveends.engine.state import Creature, Scene
from saveends.engine.state.events import (
    Assumed,
    Event,
    Flip,
    ForTheTable,
    Noted,
    Overruled,
    Roll,
    Warned,
)
from saveends.engine.state.ledger import Change, Ledger, Records, RecordSet
from saveends.engine.state.messages import AppliedRule, Message, Reason, because, message
from saveends.engine.state.progress import Progress
from saveends.engine.state.questions import Question, Refused
from saveends.engine.state.records import Block, Roster
from saveends.engine.state.situation import PLAIN, Situation, modified
from saveends.rules import reader
from saveends.rules.amounts import Amount
from saveends.rules.index import Rulebook
from saveends.rules.language import Forbid, Modify, Situational
from saveends.rules.pinning import Homebrew

if TYPE_CHECKING:
    from saveends.engine.game import Game

C = TypeVar("C", bound=Creature)
S = TypeVar("S", bound=Scene)
R = TypeVar("R", bound=Situational)

ONLY = "only"
"""The key of the record in a set that holds just one."""

NOTHING, UNKNOWN = "nothing", "unknown"
"""The answers of a table that has no result, or no number, to give."""


class Fight(Generic[C, S]):
    """Rule code mutates this freely. Whoever runs a command then commits or restores it."""

    scene: S
    roster: Roster

    def __init__(self, game: "Game[C, S]", records: Records) -> None:
        self.game = game
        kinds: dict[str, type[Any]] = {
            "scene": game.scene,
            "roster": Roster,
            "creatures": game.creature,
        }
        self.ledger = Ledger(records, kinds | {"blocks": Block, "homebrew": Homebrew})
        self.creatures: RecordSet[C] = self.ledger.sets["creatures"]
        self.blocks: RecordSet[Block] = self.ledger.sets["blocks"]
        self.homebrew: RecordSet[Homebrew] = self.ledger.sets["homebrew"]
        self.readings = Readings(self)
        self.subjects = Subjects(self)
        self.library: Mapping[str, Block] = {}
        """More creatures for `add`, kept outside this fight."""
        self.abandon()

    def begin_command(self, table: Table, *, forced: bool = False) -> None:
        """Get ready for a command."""
        self.table = table
        self.forced = forced
        self.events: list[Event] = []
        self.tell = self.events.append
        """Reports what has happened."""
        self.firings = 0
        self.fired: tuple[str, ...] = ()
        """What may happen only once in a command, and has."""
        self.sequels: list[Callable[[], object]] | None = None
        """What is held back until the saves under way have all been made."""
        self.automatic_depth = 0
        """How deep the engine is in things that it does unasked."""
        self.now = Progress(table.given)

    def commit(self) -> list[Change]:
        """Accept everything done since the last commit, and return the difference."""
        changes = self.ledger.commit()
        self.subjects.note_commit(changes)
        self._fetch()
        return changes

    def restore(self, changes: Iterable[Change] = ()) -> None:
        """Drop everything done since the last commit, then make these changes."""
        self.ledger.restore(changes)
        self._fetch()
        self.reread_rules()

    def abandon(self) -> None:
        """Drop the command under way, with all that it has done."""
        self.restore()
        self.begin_command(Table())

    def take_back(self, changes: Sequence[Change]) -> None:
        """Reverse committed changes, until the next commit accepts that or a restore drops it."""
        self.ledger.take_back(changes)
        self._fetch()
        self.reread_rules()

    def _fetch(self) -> None:
        self.scene = self.ledger.sets["scene"][ONLY]
        self.roster = self.ledger.sets["roster"].peek(ONLY)

    def reread_rules(self) -> None:
        """Bring the rulebook into line with the homebrew on record."""
        files = tuple((name, self.homebrew.peek(name)) for name in self.roster.homebrew)
        self.use_rules(reader.load(self.game, files))

    def use_rules(self, book: Rulebook) -> None:
        """Play by this rulebook from now on."""
        self.book = book
        self.subjects.clear()

    # Creatures

    def revise_roster(self, **lists: Any) -> None:
        """Replace some of the roster's lists."""
        self.roster = self.ledger.sets["roster"][ONLY] = replace(self.roster, **lists)

    def enrol(self, names: Sequence[str]) -> None:
        """Add creatures to the roster, last in the order."""
        order = (*(it for it in self.roster.order if it not in names), *names)
        self.revise_roster(names=(*self.roster.names, *names), order=order)

    def where(self, wanted: Callable[[C], object]) -> list[C]:
        """The creatures that pass a test, the dead included, in the order they were added."""
        creatures = self.creatures
        return [creatures[it.name] for it in filter(wanted, creatures.peek_all(self.roster.names))]

    def living(self) -> list[C]:
        """Everyone still in the fight."""
        return self.where(lambda creature: not creature.dead)

    def creature(self, name: str | None) -> C | None:
        """The creature of exactly this name; None for a thing, or for nothing."""
        creatures = self.creatures
        if name is None:
            return None
        return creatures.get(name) or (creatures[name] if name in creatures.saved else None)

    def find(self, word: str) -> C:
        """The creature that a typed word stands for."""
        if (creature := self.creatures.get(word) or self.creature(word)) and not creature.gone:
            return creature
        return self.creatures[lookup.one(word, self._everyone())]

    def find_group(self, word: str, *, dead_too: bool = False) -> list[C]:
        """The creature that a word stands for or, failing that, the living of a group or side."""
        if (creature := self.creatures.get(word) or self.creature(word)) and not creature.gone:
            return [creature]
        names = lookup.several(word, self._everyone(), dead_too=dead_too)
        return [self.creatures[name] for name in names]

    def find_all(self, words: Sequence[str]) -> list[C]:
        """The creatures that a typed list stands for, each once."""
        if len(words) == 1:
            return self.find_group(words[0])
        found = {it.name: it for it in chain.from_iterable(map(self.find_group, words))}
        return list(found.values())

    def find_source(self, word: str) -> str:
        """The name of a creature, or else of a thing such as `the web`."""
        if self.creatures.has(word) and word in self.roster.names:
            return word
        return lookup.source(word, self._everyone(), forced=self.forced)

    def _everyone(self) -> list[C]:
        """All who are or have been in the fight, to read. Those present come first, as added."""
        return self.creatures.peek_all(dict.fromkeys((*self.roster.names, *self.roster.order)))

    # Rules

    rules = matching.rules_for

    def roll_modifiers(
        self, actor: C, target: C | None, at: Situation
    ) -> list[AppliedRule[Modify]]:
        """What the roller's conditions, and its target's, do to a roll."""
        reasons = self.rules(Modify, actor, "own-roll", at)
        return reasons + self.rules(Modify, target, "incoming-roll", at) if target else reasons

    def value(self, bearer: C, stat: str, base: float, at: Situation = PLAIN) -> float:
        """A stat as it stands now. No penalty takes a speed below 0."""
        value = self.game.sheets.rounded(modified(base, self.rules(Modify, bearer, stat, at)))
        return max(0, value) if stat == "speed" else value

    def permit(self, bearer: C, attempt: str, at: Situation, refusal: Message) -> None:
        """Refuse an attempt that a condition forbids."""
        if bans := self.rules(Forbid, bearer, attempt, at):
            self.refuse(because(refusal, bans))

    def refuse(self, why: Message) -> None:
        """Stop the command, unless it is forced or the table only wants reminders."""
        why = because(why, (*why.why, *self._origins(why)))
        if self.forced:
            self.events.append(Overruled(why.who, why))
        elif self.scene.remind:
            self.events.append(Warned(why.who, why))
        else:
            raise Refused(why, forceable=True)

    def _origins(self, why: Message) -> Iterator[Message]:
        """What brings with it each condition that a refusal cites."""
        cited = {(it.bearer, it.condition): None for it in why.why if isinstance(it, AppliedRule)}
        for bearer, name in cited:
            held = {*self.creatures.peek(bearer).conditions}
            if origins := sorted(self.book.suppliers(name, held) - {name}):
                yield message("implied-by", bearer, condition=name, origins=tuple(origins))

    # The table

    def note(self, said: Message, *why: Reason) -> None:
        """Explain something that changes nothing."""
        self.events.append(Noted(said.who, said, why))

    def hand_over(self, said: Message) -> None:
        """Leave something to the table, as the engine cannot run it."""
        self.events.append(ForTheTable(said.who, said))

    def assume(self, said: Message, *flips: Flip) -> None:
        """Report, once a command, that the usual case was taken, and the flips open to it."""
        event = Assumed(said.who, said, tuple([it for it in flips if self.takes(it.option)]))
        if event not in self.events:
            self.events.append(event)

    def takes(self, option: str) -> bool:
        """Whether the command under way has this option."""
        return self.table.command is not None and self.table.command.takes(self.game, option)

    @contextmanager
    def automatic(self) -> Iterator[None]:
        """Within this, a roll is one that nobody ordered: in remind mode it raises `Deferred`."""
        self.automatic_depth += 1
        try:
            yield
        finally:
            self.automatic_depth -= 1

    def roll(self, check: Check) -> Roll:
        """Make a check, and report it."""
        if check.reasons:
            self.game.dice.prepare(self, check)
        roll = check.read(self.table.throw(self, check))
        self.game.dice.report(self, roll)
        return roll

    def amount(self, who: C, what: str, amount: Amount, plus: int = 0) -> int:
        """Roll an amount if it has dice. It is never less than 0."""
        if not amount.dice:
            return max(0, amount.flat + plus)
        check = AmountRoll(who, _roll_for(what), amount.dice, amount.flat + plus)
        return max(0, self.roll(check).total or 0)

    def choose(self, key: str, prompt: Message, options: tuple[str, ...]) -> str:
        """Put a choice to `prompt.who`. The first option is the default; `choose=KEY:...` picks."""
        question = Question(prompt.who or "", key, prompt, options=options, default=options[0])
        if (answer := self.table.choose(self, question)) is not None:
            return answer
        taken = message("assumed.choice", prompt.who, prompt=prompt, answer=options[0])
        self.assume(taken, *(Flip("choose", other, key, who=prompt.who) for other in options[1:]))
        return options[0]

    def confirms(self, key: str, prompt: Message) -> bool:
        """Put a choice of yes or no, in which no is the default."""
        return self.choose(key, prompt, ("no", "yes")) == "yes"

    def ask_result(self, key: str, prompt: Message) -> str:
        """What a result does, when nothing that was entered says. Unasked, it does nothing."""
        if not self.table.asks:
            return ""
        question = Question(prompt.who or "", key, prompt, default=NOTHING)
        answer = self.table.choose(self, question, needed=True) or NOTHING
        return "" if fold(answer) == NOTHING else answer

    def need(self, who: C, attribute: str, name: str | None = None) -> Any:
        """A stat of the sheet. If nobody entered it, ask, or assume the game's default."""
        value = getattr(who, attribute)
        return self._ask_stat(who, attribute, name) if value is None else value

    def _ask_stat(self, who: C, attribute: str, name: str | None) -> Any:
        key, default = as_key(attribute), self.game.defaults[attribute]
        form, usual = form_of(type(who)), as_text(default)
        prompt = message("ask.stat", who, stat=name or self.game.sheets.stat_names.get(key, key))
        question = Question(who.name, key, prompt, options=form.fields[key].choices, default=usual)
        if (answer := self.table.choose(self, question, needed=True)) is None:
            self.assume(message("assumed.stat", who, stat=name or key, value=usual))
            return default
        setattr(who, attribute, form.read({key: answer})[attribute])
        return getattr(who, attribute)

    def ask_limit(self, who: C, key: str, name: str, usual: int | None = None) -> int | None:
        """A limit that has no default, such as health. If the table has none, it is asked once."""
        if not self.table.asks or f"unknown/{key}" in who.marks:
            return None
        prompt = message("ask.stat", who, stat=name)
        answer = self.table.choose(
            self, Question(who.name, key, prompt, default=str(usual or UNKNOWN))
        )
        if answer is None:
            return None
        if fold(answer) == UNKNOWN:
            who.marks[f"unknown/{key}"] = 1
            return None
        if (limit := read_whole(name, answer)) < 1:
            raise InvalidCommand(f"{name} must be at least 1, not {limit}.")
        return limit


@lru_cache(maxsize=1024)
def _roll_for(what: str) -> Message:
    return message("roll.amount", what=what)


AnyFight = Fight[Any, Any]
