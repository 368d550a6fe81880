"""Commands for actions and attacks that every game has in the same shape."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, NamedTuple, Self

from msgspec import Struct, field, to_builtins
from msgspec.structs import replace

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import Number, Options, about, as_key, as_text, form_of, read_choice
from saveends.basics.names import fold, matches, pick, require_name
from saveends.engine.commands.base import ActionCommand, Command, Who, Whom
from saveends.engine.commands.creatures import living
from saveends.engine.commands.players import ForPlayers
from saveends.engine.grammar import read_result
from saveends.engine.play import actions, results, sheets
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.riders import Riders
from saveends.engine.state.events import AbilityStored, Flip
from saveends.engine.state.messages import Message, message
from saveends.engine.state.records import Creature
from saveends.engine.state.situation import Situation
from saveends.rules.blanks import in_general
from saveends.rules.language import AnyRule, Modify, React, Situational, is_offer
from saveends.rules.prose.readings import NO_TEXT, Kind, Reading, Sentence, Speaker

if TYPE_CHECKING:
    from saveends.rules.prose.reader import Prose

Targets = Annotated[tuple[str, ...], about("its targets", names="creature")]
_REACHES = frozenset({"melee", "ranged"})


class Act(ActionCommand, frozen=True, kw_only=True):
    """Spend an action that was resolved at the table, and set off whatever it triggers."""

    args = ("who", "kind")
    for_players = ForPlayers("kind")
    kind: Annotated[str, about("the kind of action", names="action")]

    def run(self, fight: AnyFight) -> None:
        kind = read_choice("action", self.kind, tuple(fight.game.actions))
        with actions.take(fight, fight.find(self.who), kind, message("does.act"), by=self.by):
            pass


class Passage(NamedTuple):
    """Some of an ability's prose. One that never `runs` is only shown."""

    heading: str
    text: str
    runs: bool = True
    times: int | None = None
    """How many times over it has been paid for, if it is bought."""


class Spend(NamedTuple):
    """An option that is open to a creature now, with a name for each value, the least first."""

    key: str
    label: Message
    choices: Mapping[str, Message]


class AttackCommand(ActionCommand, frozen=True, kw_only=True):
    """The base of each game's `attack`, whose options `ability` stores and `use` replays."""

    args: ClassVar[tuple[str, ...]] = ("who", "targets")
    most_to_a_target: ClassVar[int] = 0
    """How many of a squad can make it together on one target, in a game that has squads."""
    one_target: ClassVar[bool] = False
    targets: Whom
    name: Annotated[str | None, about("what the log calls it")] = None
    half: Annotated[bool, about("its damage is halved", per_target=True)] = False
    extra: Annotated[Number, about("more damage", per_target=True)] = 0
    benefit: str | None = None
    """Which one `react` has picked, of a triggered action that has several."""
    each: dict[str, tuple[bool | int | str, ...]] = field(default_factory=dict)
    """The options that differ by target, with a value for each: {"edges": (1, 0)}."""

    def for_target(self, place: int, count: int) -> Self:
        """This attack as it is against one of its `count` targets."""
        if not self.each:
            return self
        form, values = form_of(type(self)), {}
        for key, listed_values in self.each.items():
            if len(listed_values) != count:
                raise InvalidCommand(f"{key} needs one value, or one for each target.")
            values[key] = as_text(listed_values[place])
        return replace(self, each={}, **form.read(values))

    def adjustments(self) -> list[Modify]:
        """What its options add to the rules of its target."""
        return adjustments(half=self.half, extra=self.extra) if self.half or self.extra else []

    @property
    def is_triggered(self) -> bool:
        """Whether it is a triggered action, which `react` takes in answer to something."""
        return False

    @property
    def comes_first(self) -> bool:
        """Whether, as a triggered action, all of it takes effect before what it answers."""
        return False

    @property
    def printed_trigger(self) -> str | None:
        """When it may be taken, if its text says."""
        return None

    @property
    def is_area(self) -> bool:
        """Whether it reaches everyone in an area."""
        return False

    @property
    def aims_at_triggerer(self) -> bool:
        """Whether, as a triggered action, its target is whoever set it off."""
        return False

    def may_target(self, user: Creature, other: Creature) -> bool:
        """Whether its printed target, such as `one enemy`, could be this creature."""
        return True

    def idle_options(self, fight: AnyFight, user: Any) -> frozenset[str]:
        """The options that could change nothing about it, for a form to leave out."""
        return frozenset()

    def passages(self) -> Sequence[Passage]:
        """The prose that bears on this use of it, whatever its roll."""
        return []

    def reading(self, fight: AnyFight, user: Creature) -> Reading:
        """What that prose comes to."""
        name = self.name or ""
        if name and (homebrew := fight.readings.homebrew(user, name)):
            return homebrew.changed(_with_benefit, self.benefit)
        if not (passages := self.passages()):
            return NO_TEXT
        if name in user.muted:
            passages = [it._replace(runs=False) for it in passages]
        kind: Kind = "answer" if self.is_triggered else "rider"
        speaker = fight.readings.speaker_for(user, name)
        return _read(fight.readings.prose, tuple(passages), kind, speaker)

    def spends(self, fight: AnyFight, user: Any) -> Sequence[Spend]:
        """What its user could put into it now, for a form to offer."""
        return ()

    def offers(self, fight: AnyFight, user: Creature) -> list[React]:
        """When it may be taken, if its rules are given by name and they say."""
        given = fight.readings.homebrew(user, self.name or "") or NO_TEXT
        return [it for it in given.rules if isinstance(it, React) and is_offer(it)]

    def understood(self, fight: AnyFight, user: Creature) -> str:
        """How its prose reads, for a card."""
        return self.reading(fight, user).understood

    def resolving(
        self,
        fight: AnyFight,
        users: Sequence[Creature],
        targets: tuple[str, ...],
        facts: frozenset[str],
    ) -> Riders:
        """Resolve it within this, so that its riders and its options for each target count."""
        adjusted = {}
        for place, name in enumerate(targets):
            if rules := self.for_target(place, len(targets)).adjustments():
                adjusted[name] = rules
        at = Situation(facts, users[0].name, targets[0] if targets else None, targets)
        return Riders(fight, users, self.name or "", self.reading(fight, users[0]), adjusted, at)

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


@lru_cache(maxsize=4096)
def _read(prose: "Prose", passages: tuple[Passage, ...], kind: Kind, speaker: Speaker) -> Reading:
    """An ability's passages as one reading. What is shown of each goes under its heading."""
    sentences: list[Sentence] = []
    others = [it.text for it in passages if it.runs]
    for heading, text, runs, times in passages:
        read: Sequence[Sentence] = [Sentence(text, shown=text)]
        if runs and not any(prose.displaces(it, text, kind, speaker) for it in others):
            read = prose.read(text, kind, speaker).sentences
        if times not in (None, 1) and not any(it.repeats for it in read):
            read = [Sentence(text, shown=text)]  # Nothing says how its purchases add up.
        read = [Sentence(it.text, shown=it.text) if it.repeats and not times else it for it in read]
        for it in read:
            sentences += [replace(it, shown="")] * (times if times and it.repeats else 1)
        if shown := " ".join(it.shown for it in read if it.shown):
            label = "" if heading in ("", "Effect") else f"{heading}: "
            sentences.append(Sentence(text, shown=label + shown))
    return Reading(tuple(sentences))


def _with_benefit(reading: Reading, benefit: str | None) -> Reading:
    """A reading with its offers taken out, but for the rules of the one that has this name."""
    offers = [it for it in reading.rules if isinstance(it, React) and is_offer(it)]
    if not offers:
        return reading
    rules = next((it.rules for it in offers if it.text == benefit), ())
    kept = (it for it in reading.sentences if not any(map(is_offer, it.rules)))
    says = " ".join(map(in_general, offers))
    # Used in answer to nothing, it has no benefit picked, and that is left to the table.
    unpicked = not benefit and any(it.text for it in offers)
    told = Sentence("", shown=says if unpicked else "", understood=says)
    return Reading((told, *kept, *(Sentence(it.says, (it,)) for it in rules)))


def adjustments(*, half: bool = False, extra: int = 0, bonus: int = 0) -> list[Modify]:
    """The table's own changes to an action, as rules of its target."""
    rules = [Modify(says="The damage is halved.", on="damage-taken", scale=0.5)] if half else []
    if extra:
        rules.append(Modify(says=f"{extra:+} damage.", on="incoming-extra", add=extra))
    if bonus:
        rules.append(Modify(says=f"{bonus:+} to the roll.", on="incoming-roll", add=bonus))
    return rules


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


def attack_from(
    fight: AnyFight, stored: dict[str, str], given: Options | None = None, **fixed: Any
) -> AttackCommand:
    """The game's attack with these stored options, and those that are given in their place."""
    kind = fight.game.verbs["attack"]
    attack = _stored(kind, tuple(stored.items()))
    if not given:
        return replace(attack, **fixed)
    values = form_of(kind).read(given)
    lists = {key: it for key, it in attack.each.items() if key.replace("-", "_") not in values}
    return replace(attack, **values | {"each": lists | values.get("each", {})} | fixed)


@lru_cache(maxsize=4096)
def _stored(kind: Any, options: tuple[tuple[str, str], ...]) -> AttackCommand:
    attack: AttackCommand = kind(**{"who": "", "targets": ()} | form_of(kind).read(dict(options)))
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
        attack_from(fight, {}, self.options, who="", targets=()).check(fight)
        for creature in fight.find_all(self.who):
            known = sheets.abilities(fight, creature)
            spelled = next((old for old in known if fold(old) == fold(name)), name)
            creature.abilities[spelled] = {key: as_text(v) for key, v in self.options.items()}
            fight.tell(AbilityStored(creature.name, spelled))


class Use(AttackOptions, frozen=True, kw_only=True):
    """Use a stored or imported ability. Options override its own."""

    args = ("who", "ability", "targets")
    for_players = ForPlayers("ability", "targets")
    who: Who
    ability: Annotated[str, about("the ability", names="ability")]
    targets: Targets = ()

    def run(self, fight: AnyFight) -> None:
        self.attack(fight).run(fight)

    def series(self, fight: AnyFight) -> Sequence[Command]:
        return self.attack(fight).series(fight)

    def attack(self, fight: AnyFight) -> AttackCommand:
        """The ability, with this command's options."""
        group = fight.find_group(self.who)
        known = {member.name: sheets.abilities(fight, member) for member in group}
        name = self.ability
        if name not in known[group[0].name]:
            name = self._ability_meant(fight, group, known.values())
        users = [user for user, has in known.items() if name in has]
        who = self.who if len(users) == len(group) else users[0]
        named = known[users[0]][name] | {"name": name}
        return attack_from(fight, named, self.options, who=who, targets=self.targets)

    def _ability_meant(
        self, fight: AnyFight, group: Sequence[Creature], known: Iterable[Iterable[str]]
    ) -> str:
        """A shortened name means one of its own abilities before one that it shares."""
        if not (names := tuple(dict.fromkeys(chain.from_iterable(known)))):
            raise InvalidCommand(
                f"{group[0].name} has no abilities. Store one with: ability",
                plain=f"{group[0].name} has no abilities.",
            )
        own = {name for member in group for name in sheets.own_abilities(fight, member)}
        fitting = [name for name in matches(self.ability, names) if name in own]
        return pick(f"ability of {group[0].name}", self.ability, fitting or names)


class Hit(Command, frozen=True, kw_only=True):
    """Spend the open turn's main action on a result that the table worked out."""

    args = ("targets", "result")
    targets: Whom
    result: Annotated[str, about('what it does, such as "9; slowed"')]
    who: Annotated[str | None, about("who hits; else whose turn it is", names="creature")] = None
    by: Annotated[str | None, about("who chooses this action for it", names="creature")] = None
    reach: Annotated[
        Literal["melee", "ranged", "neither"] | None, about("melee if not said", bare=True)
    ] = None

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
        kind, facts = fight.game.costs["hit"], self.facts()
        assumed = self.reach is None and "area" not in facts
        facts |= _REACHES & {"melee" if assumed else self.reach}
        with actions.take(
            fight, actor, kind, message("does.hit"), facts, targets=names, by=self.by
        ):
            if assumed and any(_minds_reach(fight, it) for it in (actor, *targets)):
                fight.assume(message("assumed.melee", actor), Flip("reach", "ranged"))
            at = Situation(facts, actor.name, None, names)
            blows = [results.Blow(fight, actor, target, at) for target in targets]
            self.land(fight, blows, read_result(fight, self.result))


def _minds_reach(fight: AnyFight, creature: Creature) -> bool:
    """Whether a creature has a rule that tells melee from range, once the roll is over."""
    rules: Iterable[AnyRule] = chain(
        *(fight.book.conditions[name].rules for name in creature.conditions),
        *(effect.rules for effect in creature.effects),
        (it.rule for hook in fight.subjects[creature.name].values() for it in hook.traits),
    )
    return any(
        not _REACHES.isdisjoint((*it.when, *it.any, *it.unless))
        for it in rules
        if isinstance(it, Situational) and not {*it.subjects} <= {"own-roll", "incoming-roll"}
    )


def triggered_actions(fight: AnyFight, creature: Creature) -> Iterator[AttackCommand]:
    """A creature's triggered actions."""
    for name, options in sheets.abilities(fight, creature).items():
        if (attack := attack_from(fight, options, name=name)).is_triggered:
            yield attack
