"""The interactive table."""

from collections.abc import Callable
from pathlib import Path

from saveends.basics import files, limits
from saveends.basics.errors import InvalidCommand, InvalidFile, SaveEndsError, unknown
from saveends.basics.forms import read_whole
from saveends.cli import board
from saveends.cli.homebrew import show_entries
from saveends.cli.keyboard import Keyboard
from saveends.cli.narration import complain, narrate, say
from saveends.cli.shelf import VERBS, Shelf
from saveends.engine.state.events import TurnBegan
from saveends.engine.state.questions import NeedsInput, Question
from saveends.history import archive
from saveends.notation import helptext
from saveends.notation.parse import command_type, usage
from saveends.script import first_word, plain_words, run_line
from saveends.store import SavedEncounter, StaleRevision, StoreError
from saveends.views import reference

Handler = Callable[[str], None]

_WAYS_OUT = ("new", "game", "fights", "resume", "restore", "export", "help")


def _entry(method: Callable[[list[str]], None]) -> tuple[str, str, Handler]:
    """A command whose docstring gives its arguments, then what it does."""
    args, _, about = (method.__doc__ or "").partition(": ")
    return args, about, lambda rest: method(plain_words(rest))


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


class Terminal:
    """Reads lines, asks the questions that they raise, and shows what came of them."""

    def __init__(self, shelf: Shelf, keyboard: Keyboard) -> None:
        self.shelf = shelf
        self.keyboard = keyboard
        self.failed = False
        self.verbs: dict[str, tuple[str, str, Handler | None]] = {
            "status": ("", "Show everyone, in turn order. So does an empty line.", self.status),
            "card": ("[WHO]", "Show what a creature can and cannot do.", self.card),
            "odds": ("COMMAND", "Show what bears on a command, and its chances.", None),
            "log": ("[STEPS]", "Show the last steps again.", self.log),
            "import": ("FILE", "Bring in stat blocks, a roster, or an exported fight.", None),
            "rules": ("FILE", "Load a homebrew file.", None),
            "explain": ("[CONDITION]", "Show what a condition does and how it ends.", self.explain),
            **{verb: _entry(getattr(shelf, verb.replace("-", "_"))) for verb in VERBS},
            "help": ("[COMMAND]", "List the commands, or explain one.", self.help),
            "quit": ("", "Leave. So does Ctrl-D.", None),
        }

    @property
    def fight(self) -> SavedEncounter:
        """The open fight."""
        return self.shelf.fight

    def catch_up(self) -> bool:
        """Show what has been done to the fight from elsewhere. Return whether anything was."""
        seen = self.fight.steps
        if not self.fight.refresh():
            return False
        say("Meanwhile, elsewhere:", "warning")
        self.log(str(min(10, max(1, self.fight.steps - seen))))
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
        if moved_on and verb in ("undo", "redo"):
            raise StaleRevision(f"The last step is no longer yours. To {verb} it, say so again.")
        if not verb:
            if not line and self.keyboard.interactive:
                self.status("")
        elif verb == "import" and _is_saved_fight(words := plain_words(line)[1:]):
            self.shelf.open(words)
        elif verb in self.verbs and (handler := self.verbs[verb][2]):
            handler(_after_verb(line))
        else:
            try:
                self.command(line)
            except InvalidCommand as error:
                if str(error).startswith("Unknown command"):
                    known = [*self.fight.game.verbs, *self.verbs]
                    raise InvalidCommand(unknown("command", verb, known)) from None
                raise

    def command(self, line: str) -> None:
        """Send a command to the fight, with one more answer each time that it asks for one."""
        answers: list[str] = []
        shown: list[str] = []
        while True:
            try:
                # An answer belongs to the fight as it was when the question was put.
                with self.fight.expecting(self.fight.revision if answers else None):
                    outcome = run_line(self.fight, line, Path(), answers)
                break
            except NeedsInput as need:
                narrate(event for event in need.so_far if str(event) not in shown)
                shown, question = list(map(str, need.so_far)), need.question
            except InvalidCommand as error:
                if not (answers and self.keyboard.interactive):
                    raise
                say(f"{error} (Ctrl-C calls the command off.)", "error")
                answers.pop()
            answers.append(self.ask(question))
        for event in outcome.events:
            if str(event) in shown:
                shown.remove(str(event))
            else:
                narrate([event])
        if any(isinstance(event, TurnBegan) for event in outcome.events):
            board.show_cards(self.fight, said=str(outcome))
        elif first_word(line)[0] in ("start", "end") and self.fight.turn is None:
            say("Open a turn with: turn WHO", "assumption", "  ")

    def ask(self, question: Question) -> str:
        """Put a question to the table. An empty answer rolls here, or takes the default."""
        say("\n  ".join([question.text, *question.reasons]), "turn", "  ")
        if question.dice:
            words = {"saved": "yes, no, later", "result": ", ".join(self.fight.game.results)}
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
        for step in self.fight.log(-steps):
            say(f"> {step.command}", "command")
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
