"""An exchange that the game master and the players answer between them."""

from collections.abc import Mapping, Sequence
from itertools import dropwhile

from msgspec.structs import replace

from saveends.basics.errors import InvalidCommand
from saveends.basics.names import fold, pick
from saveends.encounter import Encounter
from saveends.engine.commands import Start
from saveends.engine.play.table import UNASKED
from saveends.engine.state.questions import Question, Refused
from saveends.history.steps import Outcome
from saveends.notation import parse
from saveends.seats.player import Player
from saveends.seats.questions import as_asked, is_against_a_foe, is_theirs_to_say
from saveends.store.seats import OpenStep
from saveends.views.audience import Screen
from saveends.web.pages.desk.drafts import gist
from saveends.web.pages.exchange import LATER, ROLL, Answerer, Asked, Exchange, Unanswered
from saveends.web.pages.submission import Submission

MOVING_ON = "moving-on"
"""The field by which whatever the phones have yet to say is put off, or takes its usual course."""


class Relay(Exchange):
    """It only rehearses. `commit` then takes the step on the same answers."""

    def __init__(
        self,
        fight: Encounter,
        step: OpenStep,
        seated: Mapping[str, Player],
        player: Player | None,
        entered: Sequence[tuple[str, str]] = (),
        ahead_to: str | None = None,
    ) -> None:
        """`player` is whose step it is, and `entered` is what has just been said of it.

        With `ahead_to`, it passes over everyone's open questions but that hero's.
        """
        command = parse.from_data(fight.game, step.command)
        submission = Submission([*step.fields, *entered])
        super().__init__(fight, submission, step.dice, command)
        self.leave_to(seated)
        self.step, self.player, self._seated = step, player, seated
        self.last_asked: list[Asked] = []
        self.stopped: Unanswered | None = None
        self._is_moving_on, self._ahead_to = bool(submission.one(MOVING_ON)), ahead_to

    def open_question(self) -> Asked | None:
        """The question that the step stops at, if it stops at one."""
        try:
            self.play()
        except Unanswered as stop:
            return stop.asked
        except (Refused, InvalidCommand):
            pass
        return None

    def question_beside(self, first: Asked) -> Asked | None:
        """The question that it looks ahead to, if that need not wait for the `first` one's answer.

        That is so of initiative, and of a roll that several creatures make alike.
        """
        later = self.open_question()
        if later is None or isinstance(self.command, Start):
            return later
        between = dropwhile(lambda it: it.slot != first.slot, self.last_asked[:-1])
        is_their_next = all(it.question.who != later.question.who for it in between)
        return later if is_their_next and _purpose(later) == _purpose(first) else None

    def commit(self) -> Outcome:
        """Take the step."""
        taken_by = self.player.hero.name if self.player else None
        return self.fight.do(
            self.command,
            Answerer(self._reply),
            table_dice=self._asked_dice,
            asks=True,
            taken_by=taken_by,
        )

    def _carry_out(self, answerer: Answerer) -> Outcome:
        self.last_asked = answerer.asked
        return self.fight.rehearse(self.command, answerer, table_dice=self._asked_dice, asks=True)

    def screen_of(self, player: Player) -> Screen:
        """A player's screen during this step."""
        return player.screen_for(self.command) if player is self.player else player.screen

    def for_its_player(self, question: Question) -> Question | None:
        """A question as the player of whoever it is put to would read it, if they can be asked."""
        player = self._seated.get(question.who)
        if player is None or not is_theirs_to_say(player.hero, question):
            return None
        screen = self.screen_of(player)
        rolls = [it.question for it in self.last_asked if it.question.who == question.who]
        aimed = any(is_against_a_foe(screen, it) for it in (*rolls, question))
        seen = as_asked(screen, question, tells_target=not aimed)
        foreseen = next((it for it, _ in self.step.said if it.dice), None)
        if seen and aimed and question.picks and foreseen and player is self.player:
            return as_asked(screen, replace(question, target=foreseen.target), tells_target=True)
        return seen

    def _reply(self, asked: Asked) -> str | None:
        slot, question = asked
        if self.player and slot not in self.answered:
            if self._is_secret(self.player, question):
                return self._usual(question)
            if question.who == self.player.hero.name:
                self._recall(self.player, asked)
        answer = super()._reply(asked)
        is_passed_over = self._ahead_to not in (None, question.who)
        if answer is None and (
            is_passed_over or (self._is_moving_on and question.who in self._seated)
        ):
            return self._usual(question)
        if self.player and question.dice and answer == ROLL:
            # The engine's own dice would fall otherwise if someone else rolled in the meantime.
            faces = self.player.room.roll(question.dice, (self.step.id, slot))
            answer = self.answered[slot] = faces
        return answer

    def _is_secret(self, player: Player, question: Question) -> bool:
        """Whether even a wait for the game master's answer would tell of something hidden."""
        screen, prompt = self.screen_of(player), question.prompt
        if not all(map(screen.name, (question.who, *prompt.others))):
            return True
        return question.who in self._seated and not (question.picks or screen.message(prompt))

    def _usual(self, question: Question) -> str:
        can_wait = "saved" in question.calls and getattr(self.command, "ends_turn", False)
        return LATER if can_wait else ROLL if question.dice else UNASKED

    def _recall(self, player: Player, asked: Asked) -> None:
        """Take over what the player said of the draft, if this is the same question."""
        slot, question = asked
        step, own = self.step, (it for it in self.last_asked if it.question.who == question.who)
        count = sum(it.slot in self.answered and gist(it.question) == gist(question) for it in own)
        alike = [it for it in step.said if gist(it[0]) == gist(question)][count:]
        chosen = step.chosen.get(question.key) if question.options else None
        answer = alike[0][1] if alike else chosen
        seen = self.for_its_player(question)
        if not (answer and seen):
            return
        # A result that was announced is right only if the player knew all that bears on it.
        if "=" in answer and question.dice and _terms(alike[0][0]) != _terms(question):
            return
        try:
            self.answered[slot] = real_answer(player, question, seen, answer)
        except InvalidCommand:
            return


def real_answer(player: Player, question: Question, seen: Question, answer: str) -> str:
    """A player's answer to a question as they have `seen` it, in the game master's names."""
    if question.options:
        chosen = pick("answer", answer, seen.options) if answer else seen.default or seen.options[0]
        return question.options[seen.options.index(chosen)]
    if not question.names_creature or fold(answer) == fold(question.default or ""):
        return answer
    words = filter(None, map(str.strip, answer.split(",")))
    names = (pick("creature", word, player.known.roster.names) for word in words)
    return ",".join(map(player.real_name, names))


def _purpose(asked: Asked) -> object:
    return gist(asked.question), asked.question.prompt.details.get("purpose")


def _terms(question: Question) -> object:
    return question.dice, question.prompt.details.get("bonus"), len(question.why)
