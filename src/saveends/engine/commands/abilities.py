"""Commands for actions and attacks that every game has in the same shape."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, NamedTuple

from msgspec import Struct, field, to_builtins

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import Options, about, as_key, as_text, form_of, read_choice
from saveends.basics.names import fold, pick, require_name
from saveends.engine.commands.base import ActionCommand, Command, Who, Whom
from saveends.engine.commands.creatures import living
from saveends.engine.grammar import read_result
from saveends.engine.play import actions, results, sheets
from saveends.engine.play.fight import AnyFight
from saveends.engine.state.events import AbilityStored
from saveends.engine.state.messages import Message, message
from saveends.engine.state.situation import Situation

Targets = Annotated[tuple[str, ...], about("its targets", names="creature")]


class Act(ActionCommand, frozen=True, kw_only=True):
    """Spend an action that was resolved at the table, and set off whatever it triggers."""

    args = ("who", "kind")
    kind: Annotated[str, about("the kind of action", names="action")]

    def run(self, fight: AnyFight) -> None:
        kind = read_choice("action", self.kind, tuple(fight.game.actions))
        with actions.take(fight, fight.find(self.who), kind, message("does.act"), by=self.by):
            pass


class AttackCommand(ActionCommand, frozen=True, kw_only=True):
    """The base of each game's `attack`, whose options `ability` stores and `use` replays."""

    args: ClassVar[tuple[str, ...]] = ("who", "targets")
    most_to_a_target: ClassVar[int] = 0
    """How many of a squad can make it together on one target, in a game that has squads."""
    one_target: ClassVar[bool] = False
    targets: Whom
    name: Annotated[str | None, about("what the log calls it")] = None

    def check(self, fight: AnyFight) -> None:
        """Complain of options that cannot work, before they are stored."""

    def as_action(self) -> Message:
        """What to report it as."""
        if self.name is None:
            return message("does.attack")
        return message("does.use", name=self.name, aimed=bool(self.targets))

    def outline(self, user: Any) -> "Outline":
        """What a card says of it, as a stored ability of this creature's."""
        given = {
            key: as_text(it)
            for key, it in to_builtins(self).items()
            if key not in ("verb", "name", *self.args)
        }
        return Outline([message("ability.option", key=key, value=it) for key, it in given.items()])


class Outline(NamedTuple):
    """An ability for a card: its cost and its roll, then what it does."""

    terms: Sequence[Message]
    results: Sequence[Message] = ()


class AttackOptions(Command, frozen=True, kw_only=True):
    """A command that takes the options of the game's `attack`."""

    options: Annotated[Options, about("options of attack", rest=True)] = field(default_factory=dict)

    @classmethod
    def borrows(cls, game: Any) -> type[Struct]:
        attack: type[Struct] = game.verbs["attack"]
        return attack


def attack_from(fight: AnyFight, *layers: Options | dict[str, str], **fixed: Any) -> AttackCommand:
    """The game's attack with these options, later layers overriding earlier ones."""
    kind = fight.game.verbs["attack"]
    values: dict[str, Any] = {}
    for options in layers:
        values |= form_of(kind).read(options)
    attack = kind(**values | fixed)
    assert isinstance(attack, AttackCommand)
    return attack


class Ability(AttackOptions, frozen=True, kw_only=True):
    """Store an attack under a name, for `use`."""

    args = ("who", "name")
    who: Whom
    name: Annotated[str, about("the ability's name")]

    def run(self, fight: AnyFight) -> None:
        name = require_name(self.name)
        if "targets" in map(as_key, self.options):
            raise InvalidCommand("targets= would do nothing here: name them when it is used.")
        attack_from(fight, self.options, who="", targets=()).check(fight)
        for creature in fight.find_all(self.who):
            known = sheets.abilities(fight, creature)
            spelled = next((old for old in known if fold(old) == fold(name)), name)
            creature.abilities[spelled] = {key: as_text(v) for key, v in self.options.items()}
            fight.tell(AbilityStored(creature.name, spelled))


class Use(AttackOptions, frozen=True, kw_only=True):
    """Use a stored or imported ability. Options override its own."""

    args = ("who", "ability", "targets")
    who: Who
    ability: Annotated[str, about("the ability", names="ability")]
    targets: Targets = ()

    def run(self, fight: AnyFight) -> None:
        group = fight.find_group(self.who)
        known = [sheets.abilities(fight, member) for member in group]
        if not any(known):
            raise InvalidCommand(
                f"{group[0].name} has no abilities. Store one with: ability",
                plain=f"{group[0].name} has no abilities.",
            )
        names = dict.fromkeys(name for abilities in known for name in abilities)
        name = pick(f"ability of {group[0].name}", self.ability, names)
        user, options = next(
            (it, has[name]) for it, has in zip(group, known, strict=True) if name in has
        )
        who = self.who if all(name in has for has in known) else user.name
        fixed = {"who": who, "targets": self.targets}
        attack_from(fight, options, {"name": name}, self.options, **fixed).run(fight)


class Hit(Command, frozen=True, kw_only=True):
    """Spend the open turn's main action on a result that the table worked out."""

    args = ("targets", "result")
    targets: Whom
    result: Annotated[str, about('what it does, such as "9; slowed"')]
    who: Annotated[str | None, about("who hits; else whose turn it is", names="creature")] = None
    by: Annotated[str | None, about("who chooses this action for it", names="creature")] = None

    def facts(self) -> frozenset[str]:
        """What the rules should know about this action."""
        return frozenset()

    def hitter(self, fight: AnyFight) -> Any:
        """Who is hitting: of those who share the turn, the first that still can."""
        if self.who:
            return fight.find(self.who)
        crew = [fight.creatures[name] for name in fight.scene.acting]
        if not crew:
            raise InvalidCommand(
                "No turn is open, so say who hits, with who=NAME.",
                plain="No turn is open, so say who hits.",
            )
        kind = fight.game.costs["hit"]
        at = Situation(self.facts() | {kind})
        return next((it for it in crew if not actions.obstacle(fight, it, kind, at)), crew[0])

    def land(self, fight: AnyFight, blows: list[results.Blow], parts: results.Parts) -> None:
        """Give the result to its targets: damage first, rolled once, then the rest."""
        results.deliver([(blow, parts) for blow in blows])

    def run(self, fight: AnyFight) -> None:
        actor, targets = self.hitter(fight), living(fight, self.targets)
        names = tuple(target.name for target in targets)
        kind = fight.game.costs["hit"]
        with actions.take(
            fight, actor, kind, message("does.hit"), self.facts(), targets=names, by=self.by
        ):
            at = Situation(self.facts(), actor.name, None, names)
            blows = [results.Blow(fight, actor, target, at) for target in targets]
            self.land(fight, blows, read_result(fight, self.result))
