"""The interactive table."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from saveends.basics import files, limits
from saveends.basics.errors import (
    InvalidCommand,
    InvalidFile,
    SaveEndsError,
    UnknownCommand,
    unknown,
)
from saveends.basics.forms import read_whole
from saveends.cli import board, library
from saveends.cli.homebrew import show_entries
from saveends.cli.keyboard import Keyboard
from saveends.cli.narration import complain, narrate, say
from saveends.cli.open_fight import VERBS, OpenFight
from saveends.engine.commands import Retake
from saveends.engine.state.events import Event, Joined, Left, RoundBegan, TurnBegan, TurnEnded
from saveends.engine.state.questions import NeedsInput, Question
from saveends.history import archive
from saveends.history.steps import Outcome
from saveends.notation import helptext
from saveends.notation.parse import command_type, spell, usage
from saveends.script import first_word, plain_words, run_line
from saveends.store import SavedEncounter, StaleRevision, StoreError
from saveends.views import reference

Handler = Callable[[str], None]

_WAYS_OUT = ("new", "game", "fights", "resume", "restore", "export", "parties", "help")


def _entry(method: Callable[[list[str]], None]) -> tuple[str, str, Handler]:
    """A command whose docstring gives its arguments, then what it does."""
    args, _, about = (method.__doc__ or "").partition(": ")
    return args, about, lambda rest: method(plain_words(rest))


def _entries(owner: object, verbs: Sequence[str]) -> dict[str, tuple[str, str, Handler]]:
    return {verb: _entry(getattr(owner, verb.replace("-", "_"))) for verb in verbs}


def _after_verb(line: str) -> str:
    return "".join(line.split(None, 1)[1:])


def _refuse_words(verb: str, rest: str) -> None:
    if words := plain_words(rest):
        raise InvalidCommand(
            f'{verb} takes nothing after it, so "{words[0]}" is one word too many.'
        )


def _is_saved_fight(words: list[str]) -> bool:
    path = files.typed_path(Path(), " ".join(words))
    is_json = path.suffix.lower() == ".json" and path.is_file()
    return is_json and archive.is_archive(files.read_text(path, limits.ARCHIVE_BYTES))


def _not_yet_told(events: Sequence[Event], told: Sequence[Event]) -> Iterator[Event]:
    """A command runs afresh with each answer, so its first events come again."""
    repeats = list(told)
    for event in events:
        if event in repeats:
            repeats.remove(event)
        else:
            yield event


class Terminal:
    """Reads lines, asks the questions that they raise, and shows what came of them."""

    def __init__(self, opened: OpenFight, keyboard: Keyboard) -> None:
        self.opened = opened
        self.keyboard = keyboard
        self.failed = False
        commands = library.LibraryCommands(lambda: self.fight, whole=not keyboard.interactive)
        self.verbs: dict[str, tuple[str, str, Handler | None]] = {
            "status": ("", "Show everyone, in turn order. So does an empty line.", self.status),
            "card": ("[WHO]", "Show a creature's stat block, and what it can do now.", self.card),
            "odds": ("COMMAND", "Show what bears on a command, and its chances.", None),
            "log": ("[STEPS]", "Show the last steps again.", self.log),
            "import": ("FILE", "Bring in stat blocks, a roster, or an exported fight.", None),
            "rules": ("FILE", "Load a homebrew file.", None),
            "explain": ("[CONDITION]", "Show what a condition does and how it ends.", self.explain),
            **_entries(opened, VERBS),
            **_entries(commands, library.VERBS),
            "help": ("[COMMAND]", "List the commands, or explain one.", self.help),
            "quit": ("", "Leave. So does Ctrl-D.", None),
        }

    @property
    def fight(self) -> SavedEncounter:
        """The open fight."""
        return self.opened.fight

    def catch_up(self) -> bool:
        """Show what has been done to the fight from elsewhere. Return whether anything was."""
        seen = self.fight.steps
        if not self.fight.refresh():
            return False
        say("Meanwhile, elsewhere:", "warning")
        self.show_steps(min(10, max(1, self.fight.steps - seen)))
        return True

    def run(self) -> None:
        """Play until the table quits."""
        while (line := self.keyboard.command(self.fight, self.verbs)) is not None:
            try:
                verb, _ = first_word(line)
                verb = {"board": "status", "?": "help", "exit": "quit"}.get(verb, verb)
                if verb == "quit":
                    _refuse_words(verb, _after_verb(line))
                    return
                self.obey(verb, line.strip())
            except SaveEndsError as error:
                self.failed = True
                complain(error)
            except BrokenPipeError:
                raise
            except OSError as error:
                self.failed = True
                complain(InvalidFile(f"{error.filename or 'A file'}: {error.strerror}."))
            except KeyboardInterrupt:
                say("Called off: nothing has changed.")

    def obey(self, verb: str, line: str) -> None:
        """Carry out one line."""
        try:
            moved_on = self.catch_up()
        except StoreError:
            # A fight that is damaged or gone must not keep the table from the others.
            if verb not in _WAYS_OUT:
                raise
            moved_on = False
        if moved_on and verb in ("undo", "redo", "retake"):
            raise StaleRevision(f"The last step is no longer yours. To {verb} it, say so again.")
        if not verb:
            if not line and self.keyboard.interactive:
                self.status("")
        elif verb == "import" and _is_saved_fight(words := plain_words(line)[1:]):
            self.opened.open(words)
        elif verb in self.verbs and (handler := self.verbs[verb][2]):
            handler(_after_verb(line))
        else:
            try:
                self.command(line)
            except UnknownCommand:
                known = [*self.fight.game.verbs, *self.verbs]
                raise UnknownCommand(unknown("command", verb, known)) from None

    def command(self, line: str) -> None:
        """Send a command to the fight, with one more answer each time that it asks for one."""
        answers: list[str] = []
        shown: Sequence[Event] = ()
        while True:
            try:
                # An answer belongs to the fight as it was when the question was put.
                with self.fight.expecting(self.fight.revision if answers else None):
                    outcome = run_line(self.fight, line, Path(), answers)
                break
            except NeedsInput as need:
                narrate(_not_yet_told(need.so_far, shown))
                shown, question = need.so_far, need.question
            except InvalidCommand as error:
                if not (answers and self.keyboard.interactive):
                    raise
                say(f"{error} (Ctrl-C calls the command off.)", "error")
                answers.pop()
            answers.append(self.ask(question))
        narrate(_not_yet_told(outcome.events, shown))
        self.prompt_next(outcome)

    def prompt_next(self, outcome: Outcome) -> None:
        """Show what the table may want after a command: a retake, a card, or a turn to open."""
        flips = [flip for assumed in outcome.assumptions for flip in assumed.flips]
        if flips:
            blank = "WHO" if flips[0].names_creature else "N"
            example = spell(Retake.of(flips[0], flips[0].value or blank))
            say(f"To change an assumption and keep the dice: {example}", "assumption", "  ")
        for offer in self.fight.offers():
            whom = ("WHO", "WHO") if offer.several else ("WHO",)
            command = replace(offer.command, target=whom) if offer.choices else offer.command
            proviso = f"  # only if: {offer.proviso}" if offer.proviso else ""
            say(f"{offer.who} may answer: {spell(command)}{proviso}", "due", "  ")
        for purse in self.fight.view().purses():
            for first, *_ in purse.by_name.values():
                say(f"{spell(first.command)}  # {first.does}", "due", "  ")
        kinds = {type(event) for event in outcome.events}
        if kinds & {Joined, Left}:
            board.show_difficulty(self.fight)
        if TurnBegan in kinds:
            board.show_cards(self.fight)
        elif kinds & {RoundBegan, TurnEnded} and self.fight.round and self.fight.turn is None:
            say("Open a turn with: turn WHO", "assumption", "  ")

    def ask(self, question: Question) -> str:
        """Put a question to the table. An empty answer rolls here, or takes the default."""
        say("\n  ".join([question.text, *question.reasons]), "turn", "  ")
        if question.dice:
            words = {"saved": "yes, no, later", "result": ", ".join(self.fight.game.dice.results)}
            calls = [words.get(key) or f"{key}=" for key in question.calls]
            hint = f"{', '.join(['faces', *calls])}, or Enter to roll here"
        else:
            hint = ", ".join([*question.options, f"Enter for {question.default}"])
        return self.keyboard.answer(hint, question.options) or ("roll" if question.dice else "")

    def status(self, rest: str) -> None:
        """`status`."""
        _refuse_words("status", rest)
        board.show(board.board(self.fight))

    def card(self, who: str) -> None:
        """`card [WHO]`."""
        if not (name := " ".join(plain_words(who)) or self.fight.turn):
            raise InvalidCommand("No turn is open, so say whose card: card WHO")
        board.show(board.card(self.fight, self.fight[name]))

    def explain(self, word: str) -> None:
        """`explain [CONDITION]`."""
        book = self.fight.book
        show_entries([reference.entry(book, book.find(word))] if word else reference.entries(book))

    def log(self, count: str) -> None:
        """`log [STEPS]`."""
        if (steps := read_whole("STEPS", " ".join(plain_words(count)) or "10")) < 1:
            raise InvalidCommand(f"STEPS must be 1 or more, not {steps}.")
        self.show_steps(steps)

    def show_steps(self, count: int) -> None:
        """Show the last steps, and who took any that the game master did not."""
        for step in self.fight.log(-count):
            say(f"{step.taken_by or ''}> {step.command}", "command")
            narrate(step.lines)

    def help(self, verb: str) -> None:
        """`help [COMMAND]`."""
        game = self.fight.game
        own = {word: (f"{word} {args}".strip(), it) for word, (args, it, _) in self.verbs.items()}
        if not verb:
            blank = [("", "")]
            general = [("On any command:", ""), *helptext.general_rows(game)]
            board.show(
                board.rows([*helptext.verb_rows(game), *blank, *own.values(), *blank, *general])
            )
        elif verb.lower() in own:
            board.show(board.rows([own[verb.lower()]]))
        else:
            kind = command_type(game, verb)
            board.show(
                board.rows(
                    [(usage(kind), helptext.summary(kind)), *helptext.option_rows(game, kind)]
                )
            )
