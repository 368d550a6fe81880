"""Commands for who is in the fight, their sheets and their health."""

from typing import Annotated, Any

from msgspec import Struct, field

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import Field, Form, Options, Positive, about, as_key, as_text, form_of
from saveends.basics.names import fold
from saveends.engine.commands.base import Command, Whom
from saveends.engine.play import health, party, sheets
from saveends.engine.play.fight import AnyFight
from saveends.engine.state import Creature
from saveends.engine.state.events import Dropped, Left, SheetChanged
from saveends.engine.state.messages import message
from saveends.engine.state.situation import PLAIN, Situation
from saveends.rules.amounts import read_amount


class SheetCommand(Command, frozen=True, kw_only=True):
    """A command that takes the fields of the game's sheet."""

    fields: Annotated[Options, about("fields of the sheet", rest=True)] = field(
        default_factory=dict
    )

    @classmethod
    def borrows(cls, game: Any) -> type[Struct]:
        sheet: type[Struct] = game.creature
        return sheet


class Add(SheetCommand, frozen=True, kw_only=True):
    """Bring a creature into the fight. Only its name is needed."""

    args = ("name",)
    name: Annotated[str, about("its name, or an imported creature's", names="block")]
    count: Annotated[Positive | None, about("add this many, numbered")] = None
    like: Annotated[str | None, about("the imported creature to copy", names="block")] = None

    def run(self, fight: AnyFight) -> None:
        sheets.add(fight, self.name, self.count, self.like, self.fields)


class Set(SheetCommand, frozen=True, kw_only=True):
    """Change a sheet. `none` clears a number."""

    args = ("who",)
    who: Whom

    def run(self, fight: AnyFight) -> None:
        form = form_of(fight.game.creature)
        cleared = {key: it.name for key in self.fields if (it := self._cleared(form, key))}
        values = form.read({key: it for key, it in self.fields.items() if key not in cleared})
        if not self.fields:
            raise InvalidCommand(
                "Say what to set, as in: set Kira speed=6", plain="Nothing was changed."
            )
        changes = {as_key(key): as_text(value) for key, value in self.fields.items()}
        creatures = fight.find_all(self.who)
        for creature in creatures:
            fight.tell(SheetChanged(creature.name, changes))
            sheets.clear(creature, cleared.values())
            sheets.change(fight, creature, values)
        fight.game.sheets.organize(fight, creatures, values)

    def _cleared(self, form: Form, key: str) -> Field | None:
        """The field of this key, if it was given as `none` and has no use for that word."""
        field = form.fields.get(as_key(key))
        if field is None or fold(str(self.fields[key])) != "none" or field.takes_none:
            return None
        return field


class Dismiss(Command, frozen=True, kw_only=True):
    """Take a creature out of the fight."""

    args = ("who",)
    who: Whom

    def run(self, fight: AnyFight) -> None:
        for creature in fight.find_all(self.who):
            fight.tell(Left(creature.name))
            party.dismiss(fight, creature)


class Down(Command, frozen=True, kw_only=True):
    """Drop a creature, as running out of health would."""

    args = ("who",)
    who: Whom

    def run(self, fight: AnyFight) -> None:
        for creature in living(fight, self.who):
            fight.tell(Dropped(creature.name))
            fight.game.health.down(fight, creature)


class Revive(Command, frozen=True, kw_only=True):
    """Bring a dead creature back, with 1 health if it had none."""

    args = ("who",)
    who: Whom

    def run(self, fight: AnyFight) -> None:
        for creature in fight.find_all(self.who):
            if not creature.dead:
                raise InvalidCommand(f"{creature.name} is not dead.")
            if creature.health is not None:
                creature.health = max(1, creature.health)
            health.revive(fight, creature)
            health.check_death(fight, creature)


class AmountCommand(Command, frozen=True, kw_only=True):
    """A command that gives one amount, rolled once, to each creature."""

    args = ("who", "amount")
    who: Whom
    amount: Annotated[str | int, about("a number, or dice such as 2d6+3")]

    def roll(self, fight: AnyFight, first: Creature) -> int:
        """The amount."""
        return fight.amount(first, self.verb(), read_amount(str(self.amount)))


class Damage(AmountCommand, frozen=True, kw_only=True):
    """Deal damage."""

    aliases = ("dmg",)
    type: Annotated[str | None, about("the type of damage")] = None

    def facts(self) -> frozenset[str]:
        """What the rules should know about this damage."""
        return self.stated()

    def harm(self, amount: int, kind: str | None, at: Situation) -> health.Harm:
        """What one target takes."""
        return health.Harm(amount, kind, at)

    def run(self, fight: AnyFight) -> None:
        targets, kind = living(fight, self.who), health.read_type(fight, self.type)
        amount = self.roll(fight, targets[0])
        at = Situation(self.facts(), targets=tuple(target.name for target in targets))
        fight.game.health.hurt_together(
            fight, [(it, self.harm(amount, kind, at)) for it in targets]
        )


class Heal(AmountCommand, frozen=True, kw_only=True):
    """Restore health."""

    def run(self, fight: AnyFight) -> None:
        targets = living(fight, self.who)
        amount = self.roll(fight, targets[0])
        for target in targets:
            fight.permit(target, "heal", PLAIN, message("cannot.be-healed", target))
            fight.game.health.heal(fight, target, amount)
            if target.dead and not fight.game.health.is_slain(target):
                health.revive(fight, target)
                health.check_death(fight, target)


class Temp(AmountCommand, frozen=True, kw_only=True):
    """Give temporary health. The larger pool stays."""

    def run(self, fight: AnyFight) -> None:
        targets = living(fight, self.who)
        amount = self.roll(fight, targets[0])
        for target in targets:
            pool = fight.game.health.word
            fight.permit(target, "temp", PLAIN, message("cannot.gain-temp", target, pool=pool))
            health.give_temp(fight, target, amount)


def living(fight: AnyFight, words: tuple[str, ...]) -> list[Any]:
    """The creatures named, or whoever has taken their place. Any that is dead is refused."""
    creatures = fight.find_all(words)
    if redirects := fight.now.redirects:
        creatures = fight.find_all([redirects.get(it.name, it.name) for it in creatures])
    for creature in creatures:
        if creature.dead:
            fight.refuse(message("is-dead", creature))
    return creatures
