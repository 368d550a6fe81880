"""The named actions: casting, Dash and the like, and grappling."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any, ClassVar, Self

from msgspec import field

from saveends.basics.forms import Positive, about
from saveends.basics.names import pick, title
from saveends.engine import commands
from saveends.engine.commands.interruptions import Interruption
from saveends.engine.commands.players import ForPlayers, unless_granted
from saveends.engine.play import actions, effects, movement, saving_throws
from saveends.engine.play.triggers import fire
from saveends.engine.state.events import Roll
from saveends.engine.state.messages import AppliedRule, Message, message
from saveends.engine.state.questions import Refused
from saveends.engine.state.records import Effect
from saveends.engine.state.situation import Situation
from saveends.games.dnd5e import concentration, d20, hit_points
from saveends.games.dnd5e.attack_terms import Amount, Cost
from saveends.games.dnd5e.attacks import Attack
from saveends.games.dnd5e.sheet import Creature, Fight, Hexed
from saveends.rules.language import React

Other = Annotated[str, about("its target", names="creature")]
_FACTS = ("advantage", "disadvantage", "source-seen")
_OF_A_CASTING = ("targets", "dc", "amount", "ability", "sees", "cover", "advantage", "disadvantage")
_A_SPELL = Situation(frozenset({"reaction", "spell", "magical"}))
_HIDE_DC, _FIRST_AID_DC, _BASE_DC, _SHOVE_FEET = 15, 10, 8, 5


class Casting(Attack, frozen=True, kw_only=True):
    """A ready-made effect. For a monster, it is the use of Spellcasting that Multiattack allows."""

    def as_action(self) -> Message:
        spell = (self.spell or "").replace("-", " ")
        if self.spell == "rage":
            return message("dnd5e.raging")
        return message("dnd5e.casting", spell=spell, aimed=bool(self.targets))

    @property
    def paid_as(self) -> str:
        return "Spellcasting"


class Cast(Interruption, frozen=True, kw_only=True):
    """Put on a ready-made effect, such as bless. `shield` also changes an attack just made."""

    args = ("who", "spell", "targets")
    for_players = ForPlayers("spell", *_OF_A_CASTING)

    spell: Annotated[str, about("the effect")]
    targets: commands.abilities.Targets = ()
    dc: d20.Dc = None
    amount: Amount = None
    ability: Hexed = None
    action: Annotated[Cost | None, about("the action that it takes, if not its usual one")] = None
    sees: d20.Sees = False
    cover: d20.Cover = "no"
    advantage: Annotated[bool, about("its target saves with advantage", per_target=True)] = False
    disadvantage: Annotated[bool, about("or with disadvantage", per_target=True)] = False
    each: dict[str, tuple[bool | int | str, ...]] = field(default_factory=dict)
    """The options that differ by target, with a value for each."""

    def shields(self, fight: Fight) -> str | None:
        action = self.action or concentration.spell_named(fight.book, self.spell)[1].action
        return fight.find(self.who).name if action == "reaction" else None

    @classmethod
    def answers(
        cls, fight: Fight, hero: Creature, rolls: Sequence[Roll]
    ) -> Iterator[tuple[Self, str, Message]]:
        # The hit that has dropped a hero is taken again, with the hero still up.
        barred = hero.health != 0 and actions.obstacle(fight, hero, "reaction", _A_SPELL)
        is_hit = any(it.result == "hit" for it in rolls)
        if barred or "reaction" in hero.spent or not (is_hit and hero.casts):
            return
        for name, spell in fight.book.tables["spells"].items():
            if spell.action == "reaction" and spell.personal:
                does = " ".join(it.says for it in fight.book.conditions[name].rules)
                about = message("dnd5e.if-known", does=does)
                yield cls(who=hero.name, spell=name), title(name), about

    def run(self, fight: Fight) -> None:
        name, spell = concentration.spell_named(fight.book, self.spell)
        checked = commands.Apply(conditions=(name,), who=(), amount=self.amount or spell.amount)
        checked.check(fight, [name])
        options = {key: getattr(self, key) for key in ("who", "by", "each", *_OF_A_CASTING)}
        action = self.action or spell.action
        Casting(name=title(name), spell=name, action=action, **options).run(fight)


class Rage(commands.ActionCommand, frozen=True, kw_only=True):
    """Start to rage, or keep it up, as a bonus action."""

    for_players = ForPlayers("amount")

    amount: Annotated[Positive | None, about("the damage that it adds; else 2")] = None

    def run(self, fight: Fight) -> None:
        Cast(who=self.who, spell="rage", amount=self.amount, by=self.by).run(fight)


class NamedAction(commands.ActionCommand, frozen=True, kw_only=True):
    """An action that the rules for everyone answer, by its verb."""

    action: Cost = "action"

    def take(self, fight: Fight, *targets: Creature, facts: tuple[str, ...] = ()) -> actions.Action:
        """Spend the action."""
        names, verb = tuple(it.name for it in targets), self.verb()
        kind, what = self.action.removeprefix("free"), message(f"dnd5e.does-{verb}")
        every = frozenset({verb, *facts})
        return actions.take(
            fight, fight.find(self.who), kind, what, every, targets=names, by=self.by
        )

    def run(self, fight: Fight) -> None:
        self.take(fight).finish()


def _unless_paid_for(command: NamedAction, fight: Fight, hero: Any) -> Message | None:
    """A player may do it as an action or a bonus action, and needs leave for any other cost."""
    return None if command.action in ("action", "bonus") else unless_granted(command, fight, hero)


class Dash(NamedAction, frozen=True, kw_only=True):
    """Add its speed to this turn's movement."""

    for_players = ForPlayers("action", obstacle=_unless_paid_for)


class Disengage(NamedAction, frozen=True, kw_only=True):
    """Draw no opportunity attack this turn."""

    for_players = ForPlayers("action", obstacle=_unless_paid_for)


class Dodge(NamedAction, frozen=True, kw_only=True):
    """Until its next turn, attackers have disadvantage, and it has advantage on Dexterity saves."""

    for_players = ForPlayers()


class Douse(NamedAction, frozen=True, kw_only=True):
    """Stop burning, by rolling on the ground."""

    for_players = ForPlayers()


def take_named(fight: Fight, doer: Creature, reason: AppliedRule[React], _: Situation) -> None:
    """The reaction `take`: one of the actions in its text, such as `dash or hide`, for nothing."""
    verbs = tuple((reason.rule.text or "").split(" or "))
    verb = fight.choose("action", message("dnd5e.ask-deed", doer), verbs) if verbs[1:] else verbs[0]
    named = {it.verb(): it for it in (Dash, Disengage, Dodge, Hide)}
    named[pick("action", verb, named)](who=doer.name, action="free").run(fight)


class Aid(NamedAction, frozen=True, kw_only=True):
    """Help: an ally's next attack on this enemy has advantage."""

    args = ("who", "enemy")
    for_players = ForPlayers("enemy")

    enemy: Other

    def run(self, fight: Fight) -> None:
        self.take(fight, *commands.creatures.living(fight, (self.enemy,))).finish()


class RolledAction(NamedAction, frozen=True, kw_only=True):
    """An action that is settled by a roll."""

    advantage: d20.OwnAdvantage = False
    disadvantage: d20.OwnDisadvantage = False
    source_seen: d20.SourceSeen = None

    def passes(self, fight: Fight, skills: Iterable[str], dc: int, *facts: str) -> bool:
        """Make the check, with the best of these skills."""
        roll = d20.check(fight, fight.find(self.who), skills, dc, self.stated().union(facts))
        return roll.result == "success"


class Hide(RolledAction, frozen=True, kw_only=True):
    """Stealth at DC 15, to be invisible until it attacks."""

    for_players = ForPlayers("action", *_FACTS, obstacle=_unless_paid_for)

    def run(self, fight: Fight) -> None:
        with self.take(fight):
            if self.passes(fight, ["stealth"], _HIDE_DC):
                fire(fight, fight.find(self.who), "hid")


class Stabilize(RolledAction, frozen=True, kw_only=True):
    """Medicine at DC 10, to make a dying hero stable."""

    args = ("who", "target")
    for_players = ForPlayers("target", *_FACTS)

    target: Other

    def run(self, fight: Fight) -> None:
        patient = fight.find(self.target)
        with self.take(fight, patient):
            if "dying" not in patient.conditions:
                raise Refused(message("dnd5e.not-dying", patient))
            if self.passes(fight, ["medicine"], _FIRST_AID_DC):
                hit_points.steady(fight, patient)


def _grapple_dc(grappler: Creature) -> int:
    return _BASE_DC + grappler.modifier("str") + grappler.proficiency


class Grapple(RolledAction, frozen=True, kw_only=True):
    """As one attack, seize a creature at most a size larger, unless it saves."""

    args: ClassVar[tuple[str, ...]] = ("who", "target")
    for_players = ForPlayers("target")

    target: Other

    def run(self, fight: Fight) -> None:
        user, (target,) = fight.find(self.who), commands.creatures.living(fight, (self.target,))[:1]
        hold, facts = fight.book.tables["holds"]["grappled"], self.stated()
        with self.take(fight, target, facts=("one-attack", "forced-save")):
            if target.outsizes(user) > 1:
                fight.refuse(message("dnd5e.too-large", target, user))
            dc = None if hold.contested else _grapple_dc(user)
            if hold.contested:
                total = d20.check(fight, user, ["athletics"], None, facts).total
                lands = d20.check(fight, target, hold.skills, total).result == "failure"
            else:
                save = fight.game.dice.forced_save
                lands = bool(save(fight, target, ("str", "dex", *facts), dc, self.verb()))
            if lands:
                self.land(fight, user, target, dc)

    def land(self, fight: Fight, user: Creature, target: Creature, dc: int | None) -> None:
        """Do what it does to a target that fails."""
        effects.apply(fight, target, ("grappled",), user.name, dc=dc)


class Shove(Grapple, frozen=True, kw_only=True):
    """As one attack, push a creature 5 feet or knock it prone, unless it saves."""

    for_players = ForPlayers("target", "prone")

    prone: Annotated[bool, about("it is knocked down, and not pushed")] = False

    def land(self, fight: Fight, user: Creature, target: Creature, dc: int | None) -> None:
        if self.prone:
            effects.apply(fight, target, ("prone",), user.name)
        else:
            movement.force_if_able(fight, target, "push", _SHOVE_FEET, user.name, None)


class Escape(RolledAction, frozen=True, kw_only=True):
    """Try to get out of a grapple or a web, or to rid anyone of a parasite or a wound."""

    args = ("who", "target")
    for_players = ForPlayers("target", *_FACTS)

    target: Annotated[str | None, about("whom it frees; else itself", names="creature")] = None

    def run(self, fight: Fight) -> None:
        doer, victim = fight.find(self.who), fight.find(self.target or self.who)
        every = fight.book.tables["holds"]
        holds = {name: it for name, it in every.items() if it.others or doer is victim}
        if not (held := [it for it in victim.effects if holds.keys() & it.conditions]):
            raise Refused(message("dnd5e.not-held", victim, helped=doer is not victim))
        prompt = message("dnd5e.ask-escape", victim)
        effect = saving_throws.choose_effect(fight, victim, held, "escape", prompt)
        name = next(it for it in effect.conditions if it in holds)
        holder, facts = fight.creature(effect.source), self.stated() | {"escape"}
        with self.take(fight):
            if effect.dc is None and holder and holds[name].contested:
                total = d20.check(fight, doer, holds[name].skills, None, facts).total
                free = d20.check(fight, holder, ["athletics"], total).result == "failure"
            else:
                dc = _escape_dc(fight, victim, effect, holder)
                free = not dc or self.passes(fight, holds[name].skills, dc, "escape")
            if free:
                effects.end(fight, victim, effect, message("ended.escaped"), only=name)


def _escape_dc(fight: Fight, held: Creature, effect: Effect, holder: Creature | None) -> int:
    if effect.dc is not None:
        return effect.dc
    usual = _grapple_dc(holder) if holder else _FIRST_AID_DC
    if not (holder and effect.linked) and (dc := fight.ask_limit(held, "dc", "escape DC", usual)):
        return dc
    fight.assume(message("assumed.stat", held, stat="escape DC", value=usual))
    return usual


class Release(commands.ActionCommand, frozen=True, kw_only=True):
    """Let go of one creature, or of all. It costs nothing."""

    args = ("who", "target")
    for_players = ForPlayers("target")

    target: Annotated[str | None, about("whom; else all", names="creature")] = None

    def run(self, fight: Fight) -> None:
        holder, whom = fight.find(self.who), self.target and fight.find(self.target).name
        roles = {name for name in holder.conditions if fight.book.conditions[name].role}
        holds = [
            it for it in holder.effects if roles & {*it.conditions} and whom in (None, it.source)
        ]
        if not holds:
            raise Refused(message("dnd5e.holds-nobody", holder, whom=whom))
        for hold in holds:
            effects.end(fight, holder, hold, message("dnd5e.let-go"))
