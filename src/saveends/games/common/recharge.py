"""Abilities that are spent when used, and come back on the roll of a d6."""

from typing import Annotated, NamedTuple

from msgspec import Meta

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import about
from saveends.engine.play import sheets
from saveends.engine.play.dice import Check
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.triggers import react
from saveends.engine.state.messages import AppliedRule, message
from saveends.engine.state.records import Creature
from saveends.engine.state.situation import Situation
from saveends.rules.language import EVERYONE, React

Face = Annotated[
    Annotated[int, Meta(ge=1, le=6)] | None, about("the least on a d6 that readies it again")
]


def require_face(usage: str, face: int | None) -> None:
    """Complain of an ability that recharges, and does not say on what."""
    if usage == "recharge" and not face:
        raise InvalidCommand(
            "Say what recharges it, such as recharge=5.", plain="Say what recharges it."
        )


class Recharge(NamedTuple):
    """Keeps a mark for each spent ability, whose value is the roll that readies it, or else 0."""

    prefix: str

    def is_spent(self, creature: Creature, name: str) -> bool:
        """Whether an ability has yet to come back."""
        return self.prefix + name in creature.marks

    def spend(self, creature: Creature, name: str, least: int | None) -> None:
        """Record a use. With no `least`, no roll brings it back."""
        creature.marks[self.prefix + name] = least or 0

    def ready_all(self, creature: Creature) -> None:
        """Bring them all back, with no roll."""
        creature.marks = {
            k: it for k, it in creature.marks.items() if not k.startswith(self.prefix)
        }

    def roll_all(self, fight: AnyFight, creature: Creature) -> None:
        """Roll for each spent ability that recharges, in the order that they were stored."""
        prefix = self.prefix
        spent = [
            k.removeprefix(prefix)
            for k, it in creature.marks.items()
            if it and k.startswith(prefix)
        ]
        stored = (
            [name for name in sheets.abilities(fight, creature) if name in spent] if spent else []
        )
        for name in dict.fromkeys([*stored, *spent]):
            says = str(message("recharge.on", name=name, least=creature.marks[prefix + name]))
            rule = React(says=says, do="recharge", text=name)
            react(fight, creature, AppliedRule(rule, EVERYONE, creature.name))

    def reaction(
        self, fight: AnyFight, creature: Creature, reason: AppliedRule[React], _: Situation
    ) -> None:
        """The reaction `recharge`, whose text names the ability."""
        name = reason.rule.text or ""
        if least := creature.marks.get(self.prefix + name):
            purpose = message("recharge.roll", name=name)
            if fight.roll(Check(creature, purpose, (6,), 0, least)).result == "success":
                del creature.marks[self.prefix + name]
                fight.note(message("recharge.ready", creature, name=name))
