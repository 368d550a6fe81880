"""Reactions, for a game whose book has none: an ability that answers an action, with no roll."""

import re
from typing import Annotated

from msgspec.structs import replace

from saveends.basics.forms import about
from saveends.engine.commands import AttackCommand
from saveends.engine.commands.abilities import Outline, Passage
from saveends.engine.commands.creatures import living
from saveends.engine.play import actions
from saveends.engine.play.fight import AnyFight
from saveends.engine.state.messages import message
from saveends.engine.state.records import Creature
from saveends.rules.prose.readings import Cue, Reading

_THE_OTHER = re.compile(r"(?i)\b(?:(?:the|your) attacker|that (?:character|creature|enemy))\b")
_HARMS_THE_TARGET = re.compile(
    r"(?i)\bthe target (?:(?:takes|receives) \d\S* (?!less)|is|suffers|falls|must)"
)


class Answering(AttackCommand, frozen=True, kw_only=True):
    """An attack that, as a stored ability, may be a reaction instead."""

    triggered: Annotated[bool, about("it is a reaction, which has no roll")] = False
    trigger: Annotated[str | None, about('when it may answer, such as "an enemy hits you"')] = None
    answer: Annotated[str, about('what it then does, such as "you take half damage"')] = ""

    @property
    def is_triggered(self) -> bool:
        return self.triggered or self.trigger is not None or bool(self.answer)

    @property
    def printed_trigger(self) -> str | None:
        return self.trigger

    @property
    def aims_at_triggerer(self) -> bool:
        return bool(_THE_OTHER.search(self.answer) or _HARMS_THE_TARGET.search(self.answer))

    def passages(self) -> list[Passage]:
        return [Passage("", self.answer)] if self.answer else []

    def reading(self, fight: AnyFight, user: Creature) -> Reading:
        """In answer to a blow at its user, `that creature` can only be whoever struck."""
        readings = fight.readings
        cues = self.trigger and readings.prose.trigger(self.trigger, readings.speaker(user))
        if not (cues and all(map(_is_a_blow_at_it, cues))):
            return super().reading(fight, user)
        answer = _THE_OTHER.sub(
            lambda it: "Your attacker" if it[0][0].isupper() else "your attacker", self.answer
        )
        return AttackCommand.reading(replace(self, answer=answer), fight, user)

    def outline_as_reaction(self) -> Outline:
        """What a card says of it."""
        texts = (("Trigger", self.trigger), ("Answer", self.answer))
        results = [message("ability.result", result=key, text=text) for key, text in texts if text]
        return Outline([message("text", text="reaction")], results)

    def react(self, fight: AnyFight, kind: str) -> None:
        """Take it, as an action of this kind that uses up nothing."""
        user, names = fight.find(self.who), tuple(it.name for it in living(fight, self.targets))
        with (
            actions.take(fight, user, kind, self.as_action(), targets=names, by=self.by),
            self.resolving(fight, [user], names, frozenset()),
        ):
            pass


def _is_a_blow_at_it(cue: Cue) -> bool:
    if cue.rule.on == "missed":
        return "target.self" in cue.rule.when
    return cue.rule.of == "bearer" and cue.rule.on in ("targeted", "was-hit", "damaged")
