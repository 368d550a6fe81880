"""D20 tests: attack rolls, saves and checks."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal, TypeVar

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import Number, about, as_key
from saveends.basics.names import pick
from saveends.engine import commands
from saveends.engine.commands.players import ForPlayers, unless_granted
from saveends.engine.game.dice_rules import DiceRules, shortfall
from saveends.engine.play import actions
from saveends.engine.play.dice import Deferred, SavingThrow
from saveends.engine.play.kept_checks import KeptCheck
from saveends.engine.play.riders import THE_TABLE
from saveends.engine.state import Scene
from saveends.engine.state.events import Roll
from saveends.engine.state.messages import Message, message
from saveends.engine.state.records import Effect
from saveends.engine.state.situation import Modifiers, Situation, counted, modified
from saveends.games.common.checks import CheckCommand
from saveends.games.dnd5e.sheet import (
    ABILITIES,
    RESISTED,
    Ability,
    Creature,
    Fight,
    resistance_left,
)
from saveends.games.dnd5e.tables import ABILITY_NAMES, SKILLS
from saveends.rules.language import Modify

_ADVANTAGE, _DISADVANTAGE = (f"it has {it}advantage for some other reason" for it in ("", "dis"))
_SEES = "it sees despite blinded and invisible"
_COVER = {it: f"{it}-cover" for it in ("half", "three-quarters", "total")}
Advantage = Annotated[bool, about(_ADVANTAGE, per_target=True, states="advantage")]
Disadvantage = Annotated[bool, about(_DISADVANTAGE, per_target=True, states="disadvantage")]
OwnAdvantage = Annotated[bool, about(_ADVANTAGE, states="advantage")]
OwnDisadvantage = Annotated[bool, about(_DISADVANTAGE, states="disadvantage")]
Adjacent = Annotated[
    bool | None,
    about(
        "it is within 5 feet of the target", per_target=True, states={True: "near", False: "far"}
    ),
]
LongRange = Annotated[bool, about("it is at long range", per_target=True, states="long-range")]
Degree = Literal["no", "half", "three-quarters", "total"]
Cover = Annotated[Degree, about("the cover", per_target=True, states=_COVER)]
_SEEN = {True: "source-seen", False: "source-unseen"}
SourceSeen = Annotated[bool | None, about("what frightens it is in sight; else yes", states=_SEEN)]
Sees = Annotated[bool, about(_SEES, per_target=True, states="sees")]
Dc = Annotated[Number | None, about("the total that succeeds")]
Magical = Annotated[bool, about("it is a spell, or other magic", states="magical")]
Opportunity = Annotated[
    bool, about("it is an opportunity attack, so a reaction", states="opportunity")
]

ON_SAVES = frozenset({"magical", "half-cover", "three-quarters-cover", "advantage", "disadvantage"})
"""The facts of an action that bear on the saves that it forces."""
_FULL_NAMES = {short: name.capitalize() for name, short in ABILITY_NAMES.items()}
_OPEN = ("dc", "advantage", "disadvantage", "source-seen", "sees")


class Save(KeptCheck, SavingThrow):
    """A save, which the table may announce as made or failed."""


class AttackRoll(KeptCheck):
    """A 1 misses and a 20 is critical, whatever the total."""

    critical: bool = False
    """Whether any hit is."""
    blind: bool = False
    """Whether the bonus is unknown, so that an announced total tells nothing of the die."""

    def natural_in(self, total: int) -> int | None:
        return None if self.blind else super().natural_in(total)

    def judge(self, natural: int | None, total: int) -> str:
        if natural == 1 or (natural != 20 and total < (self.target or 0)):
            return "miss"
        return "crit" if natural == 20 or self.critical else "hit"


T = TypeVar("T", bound=KeptCheck)


def d20(
    kind: type[T], who: Creature, purpose: Message, bonus: int, dc: int | None, rules: Modifiers
) -> T:
    """A test, with these modifiers counted."""
    if not rules:
        return kind(who, purpose, (20,), bonus, dc)
    lean = bool(counted(rules, "advantage")) - bool(counted(rules, "disadvantage"))
    return kind(who, purpose, (20,), int(modified(bonus, rules)), dc, reasons=rules, lean=lean)


def check(
    fight: Fight,
    who: Creature,
    skills: Iterable[str],
    dc: int | None = None,
    facts: frozenset[str] = frozenset(),
    target: Creature | None = None,
    bonus: int | None = None,
) -> Roll:
    """Make a check, with the best of these skills or abilities."""
    skill = max(skills, key=who.skill)
    facts |= {"check", skill, SKILLS.get(skill, skill)}
    rules = fight.roll_modifiers(
        who, target, Situation(facts, who.name, target.name if target else None)
    )
    purpose = message("dnd5e.check", skill=_FULL_NAMES.get(skill, skill.replace("-", " ")))
    bonus = who.skill(skill) if bonus is None else bonus
    return fight.roll(d20(KeptCheck, who, purpose, bonus, dc, rules))


def save_modifiers(fight: Fight, who: Creature, at: Situation) -> Modifiers:
    """What bears on a save. The table's own change to an action does too."""
    amended = [
        it for it in fight.rules(Modify, who, "incoming-roll", at) if it.feature == THE_TABLE
    ]
    return fight.rules(Modify, who, "own-roll", at) + fight.rules(Modify, who, "save", at) + amended


class Dice(DiceRules[Creature, Scene]):
    """A save is made with an ability, against the DC of whatever forces it."""

    def saving_throw(self, fight: Fight, bearer: Creature, effect: Effect) -> bool:
        if effect.dc is None:
            return super().saving_throw(fight, bearer, effect)
        against = effect.name.replace("-", " ")
        return not _save(fight, bearer, effect.save, effect.dc, against)

    def forced_save(
        self, fight: Fight, creature: Creature, facts: Sequence[str], dc: int | None, cause: str
    ) -> int:
        try:
            return _save(fight, creature, facts, dc, cause)
        except Deferred:
            if fight.automatic_depth:
                raise
            raise InvalidCommand("This save cannot wait, as the action turns on it.") from None


def _save(
    fight: Fight, creature: Creature, facts: Sequence[str], dc: int | None, cause: str
) -> int:
    """Save with the best ability among the facts, and return how far that fell short."""
    offered: dict[str, int] = {
        it: creature.bonus(f"{it}_save", it) for it in facts if it in ABILITIES
    }
    best = max(offered, key=offered.__getitem__, default="")
    at = Situation(frozenset({*facts, "save"} - offered.keys() | {best}), creature.name)
    purpose = message("dnd5e.save", ability=_FULL_NAMES.get(best), cause=cause)
    rules = save_modifiers(fight, creature, at)
    roll = fight.roll(d20(Save, creature, purpose, offered.get(best, 0), dc, rules))
    short = shortfall(roll)
    return 0 if short and _resists(fight, creature) else short


def _resists(fight: Fight, creature: Creature) -> bool:
    """Offer Legendary Resistance for a failed save."""
    if not (left := resistance_left(fight, creature)):
        return False
    prompt = message("dnd5e.ask-resistance", creature, left=left)
    if not fight.confirms("legendary-resistance", prompt):
        return False
    creature.marks[RESISTED] = creature.marks.get(RESISTED, 0) + 1
    fight.note(message("dnd5e.resisted", creature, left=left - 1))
    return True


class RollCommand(CheckCommand, frozen=True, kw_only=True):
    """A command that takes the facts that any roll does."""

    who: commands.Whom
    dc: Dc = None
    advantage: OwnAdvantage = False
    disadvantage: OwnDisadvantage = False
    source_seen: SourceSeen = None
    sees: Annotated[bool, about(_SEES, states="sees")] = False


class Check(RollCommand, frozen=True, kw_only=True):
    """Make an ability check. It costs no action."""

    args = ("who", "skill")
    for_players = ForPlayers("skill", "sense", "target", "bonus", *_OPEN)

    skill: Annotated[str, about("a skill, or an ability")]
    sense: Annotated[
        Literal["sight", "hearing"] | None, about("the sense that it relies on", bare=True)
    ] = None
    target: Annotated[str | None, about("whom it is aimed at", names="creature")] = None
    bonus: Annotated[Number | None, about("its bonus, in place of the sheet's")] = None

    def roll_for(self, fight: Fight, creature: Creature) -> None:
        skill = pick("skill", as_key(self.skill), (*ABILITIES, *ABILITY_NAMES, *SKILLS))
        facts = self.stated() | {self.sense or "check"}
        target = fight.find(self.target) if self.target else None
        with actions.take(fight, creature, "", facts=facts | {"check"}):
            skills = [ABILITY_NAMES.get(skill, skill)]
            check(fight, creature, skills, self.dc, facts, target, self.bonus)


def _unless_called_for(command: Any, fight: Fight, hero: Any) -> Message | None:
    """A player may make any save with an ability, and needs leave for one against a condition."""
    return None if command.saves_with else unless_granted(command, fight, hero)


class SaveCommand(RollCommand, frozen=True, kw_only=True, tag="save"):
    """Make a save with an ability. With none, make those that wait, or one against a condition."""

    args = ("who", "condition")
    about_held = True
    aliases = ()  # type: ignore[assignment]
    for_players = ForPlayers(
        "condition", "ability", "cover", "magical", *_OPEN, obstacle=_unless_called_for
    )

    condition: Annotated[
        str | None, about("an ability, or what to save against", names="condition")
    ] = None
    ability: Annotated[Ability | None, about("what it saves with")] = None
    cover: Annotated[Degree, about("its cover", states=_COVER)] = "no"
    magical: Magical = False

    @property
    def saves_with(self) -> str | None:
        """The ability that it names, if it names one."""
        word = as_key(self.condition or "")
        return self.ability or (word if word in ABILITIES else ABILITY_NAMES.get(word))

    def roll_for(self, fight: Fight, creature: Creature) -> None:
        if ability := self.saves_with:
            refusal = message("dnd5e.no-target", creature)
            fight.permit(creature, "be-targeted", Situation(self.stated()), refusal)
            fight.game.dice.forced_save(fight, creature, (ability, *self.stated()), self.dc, "")
        elif self.dc is not None or self.stated():
            raise InvalidCommand(f"Say which ability it saves with: {', '.join(ABILITIES)}.")
        else:
            commands.conditions.save_now(fight, creature, self.condition)
