"""One command's back and forth with the table: its questions, and the answers so far."""

from saveends.basics.errors import InvalidCommand
from saveends.encounter import Encounter
from saveends.engine.state.questions import NeedsInput, Question, Refused
from saveends.history.steps import Outcome
from saveends.web.pages.submission import Submission

EVERYONE = ","
"""In `rolling`. No creature's name can hold a comma."""


class Exchange:
    """The page keeps all of this in hidden fields, so the server holds nothing between steps."""

    def __init__(self, fight: Encounter, submission: Submission) -> None:
        self.fight = fight
        self.text = submission.command(fight.game)
        self.answers = submission.answers()
        self.rolling = submission.all("rolling")
        self.defaults = bool(submission.one("defaults"))
        self.saves = submission.under("saves")

    def play(self) -> Outcome:
        """Carry out the command, answering each question that the table has answered already."""
        while True:
            try:
                return self.fight.do(self.text, self.answers)
            except NeedsInput as need:
                question = need.question
                if self.saves.get(question.text):
                    self.answers.append(self.saves[question.text].pop(0))
                elif question.dice and {question.who, EVERYONE} & {*self.rolling}:
                    self.answers.append("roll")
                elif self.defaults and question.default and not question.dice:
                    self.answers.append(question.default)
                else:
                    raise

    def saves_ahead(self) -> list[Question]:
        """The saves that come next, up to a roll of another kind, on which more could depend."""
        saves: list[Question] = []
        answers = list(self.answers)
        try:
            while question := self._next_question(answers):
                if "saved" in question.calls:
                    saves.append(question)
                    answers.append("later")
                elif question.dice or not saves:
                    break
                else:
                    answers.append("")
        except InvalidCommand:
            return saves[:-1]  # the last is a roll that cannot be left for later
        except Refused:
            pass
        return saves

    def _next_question(self, answers: list[str]) -> Question | None:
        try:
            self.fight.rehearse(self.text, answers)
        except NeedsInput as need:
            return need.question
        return None
