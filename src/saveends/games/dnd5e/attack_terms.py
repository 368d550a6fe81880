"""What an attack says: its options, the plan that they come to, and its lines on a card."""

from typing import Annotated, Any, Literal

from msgspec import Struct

from saveends.basics.forms import Number, Positive, about
from saveends.engine import commands
from saveends.engine.commands.abilities import Outline, Passage
from saveends.engine.commands.plans import planned
from saveends.engine.grammar import read_result
from saveends.engine.play.results import Impose, Manual
from saveends.engine.state.messages import Message, message
from saveends.games.common.recharge import Face, require_face
from saveends.games.dnd5e import concentration, d20, routines
from saveends.games.dnd5e.outcomes import Outcomes, Result
from saveends.games.dnd5e.sheet import Ability, Creature, Fight, Hexed
from saveends.games.dnd5e.tables import Spell
from saveends.games.dnd5e.turns import USING
from saveends.rules.index import Rulebook
from saveends.rules.prose.readings import Speaker

Cost = Annotated[
    Literal["action", "bonus", "reaction", "legendary", "free"], about("the action that it takes")
]
Amount = Annotated[Positive | None, about("the effect's strength, where it has one")]
_OF_A_ROLL = ("bonus", "hit", "miss", "crit", "opportunity", "long-range")
_ON_A_CARD = ("trigger", "hit", "miss", "fail", "success", "effect", "notes", "spell")
_NO_SPELL = Spell(concentration=False, magic=False)


class Plan(Struct, frozen=True):
    """What an attack's options come to, whoever makes it and on whom."""

    cost: str
    """The kind of action that it takes, or "" for none."""
    action: Message
    facts: frozenset[str]
    rolls: bool
    save: tuple[str, ...]
    """The facts of the save that it forces, if it does."""
    repeat: tuple[str, ...]
    """Those of the later saves against what it imposes."""
    spell: Spell
    cast: tuple[Impose, ...]
    """Its ready-made effect, as that lands."""
    full: Result
    """What a hit or a failed save does."""
    lesser: Result


class AttackTerms(commands.AttackCommand, frozen=True, kw_only=True):
    """An action's printed terms, with what the table says of one use. `Attack` carries it out."""

    reach: Annotated[Literal["melee", "ranged"], about("its type", bare=True)] = "melee"
    bonus: Annotated[Number | None, about("added to the attack roll")] = None
    hit: Annotated[str, about('such as "1d8+3 slashing damage; prone"')] = ""
    miss: Annotated[str, about("what a miss does")] = ""
    crit: Annotated[bool, about("the announced total was a natural 20")] = False
    save: Annotated[tuple[Ability, ...], about("what its targets save with; of two, the best")] = ()
    dc: Annotated[Number | None, about("the DC of that save, or to escape its grapple")] = None
    fail: Annotated[str, about('what a failed save does, such as "8d6 fire damage"')] = ""
    success: Annotated[str, about('what a successful one does, such as "half damage"')] = ""
    effect: Annotated[str, about("what happens, whatever is rolled")] = ""
    action: Cost = "action"
    opportunity: d20.Opportunity = False
    magical: d20.Magical = False
    concentration: Annotated[bool, about("what it imposes needs concentration")] = False
    average: Annotated[bool, about("its damage is the average, unrolled")] = False
    advantage: d20.Advantage = False
    disadvantage: d20.Disadvantage = False
    adjacent: d20.Adjacent = None
    long_range: d20.LongRange = False
    cover: d20.Cover = "no"
    source_seen: d20.SourceSeen = None
    sees: d20.Sees = False
    sight: Annotated[bool, about("it must see its target")] = False
    affects: Annotated[str, about('whom it can affect, such as "a prone creature"')] = ""
    usage: Annotated[
        Literal["at-will", "round", "rest", "recharge"], about("what readies it, once it is used")
    ] = "at-will"
    recharge: Face = None
    daily: Annotated[Positive | None, about("how often it can be used in a day")] = None
    trigger: Annotated[str | None, about("when it may answer, as a reaction")] = None
    makes: Annotated[str, about('the abilities that it uses, such as "Claw,Claw,Bite|Tail"')] = ""
    spell: Annotated[str | None, about("the ready-made effect that it puts on")] = None
    amount: Amount = None
    ability: Hexed = None
    details: Annotated[str, about("its range or its printed words, for the card")] = ""
    notes: Annotated[str, about("text for the table, shown when it is used")] = ""

    def plan(self, fight: Fight) -> Plan:
        """What it comes to, or a complaint of options that cannot work together."""
        return self._work_out(fight.book)

    def check(self, fight: Fight) -> None:
        self.plan(fight)

    @planned
    def _work_out(self, book: Rulebook) -> Plan:
        name, spell = concentration.spell_named(book, self.spell) if self.spell else ("", _NO_SPELL)
        abilities: tuple[str, ...] = self.save or ((spell.save,) if spell.save else ())
        self._reject_idle_options(saves=bool(abilities))
        facts = self.stated() | {USING + self.paid_as} if self.paid_as else self.stated()
        if self.rolls:
            facts |= {"attack", "one-attack", self.reach}
        if abilities:
            facts |= {"forced-save"}
        if name:
            facts |= {"spell", "magical"} if spell.magic else {name}
        cost = "reaction" if self.opportunity else self.action.removeprefix("free")
        save = abilities and (*abilities, *sorted(facts & d20.ON_SAVES))
        repeat = (*abilities, *facts & {"magical"})
        cast = (
            (Impose((name,), amount=self.amount or spell.amount, text=self.ability),)
            if name
            else ()
        )
        texts = (self.fail, self.success) if abilities else (self.hit, self.miss)
        full, lesser = (Result.of(Outcomes.of(book.for_text).read(it)) for it in texts)
        return Plan(
            cost, self.as_action(), facts, self.rolls, save, repeat, spell, cast, full, lesser
        )

    def _reject_idle_options(self, *, saves: bool) -> None:
        routines.ways(self.makes)
        if saves:
            concentration.require_dc(self.dc)
        else:
            self.reject("fail", "success", because="nobody makes a save")
            if "grappled" not in self.hit.lower():
                self.reject("dc", because="nobody makes a save")
        if not (self.rolls or self.makes):
            self.reject(*_OF_A_ROLL, because="there is no attack roll")
        require_face(self.usage, self.recharge)
        if not self.spell:
            self.reject("amount", "ability", because="it puts on no ready-made effect")

    def idle_options(self, fight: Fight, user: Any) -> frozenset[str]:
        idle = ("reach", "adjacent", "long-range", "crit", "opportunity", "source-seen")
        return frozenset(() if self.rolls or self.makes else idle)

    @property
    def paid_as(self) -> str | None:
        """The ability that it counts as, for a Multiattack."""
        return self.name

    @property
    def rolls(self) -> bool:
        """Whether it makes an attack roll."""
        if self.save or self.spell or self.makes:
            return False
        return bool(self.hit or self.bonus is not None or not (self.effect or self.notes))

    @property
    def is_triggered(self) -> bool:
        return self.action == "reaction"

    @property
    def comes_first(self) -> bool:
        return self.spell is not None

    @property
    def printed_trigger(self) -> str | None:
        return self.trigger

    @property
    def aims_at_triggerer(self) -> bool:
        return self.rolls or bool(self.save or self.makes)

    def passages(self) -> list[Passage]:
        if not (self.notes or self.effect):
            return []
        return [it for it in (Passage("", self.notes, False), Passage("", self.effect)) if it.text]

    def _prose(self, fight: Fight) -> list[str]:
        """As much of its results as is for the grammar of prose."""
        texts = (self.hit, self.miss, self.fail, self.success)
        parts = (it for text in texts for it in Result.of(read_result(fight, text)).parts)
        return [*dict.fromkeys(it.text for it in parts if isinstance(it, Manual))]

    def understood(self, fight: Fight, user: Any) -> str:
        name = self.name or ""
        read = (fight.readings.of_passage(user, name, it, "result") for it in self._prose(fight))
        return " ".join((*(it.understood for it in read), super().understood(fight, user))).strip()

    def runs_whole(self, fight: Fight, owner: str) -> bool:
        """Whether it leaves the table only the map and the story, for a creature of this name."""
        prose, speaker = fight.readings.prose, Speaker(owner)
        read = [prose.read(it, "result", speaker) for it in self._prose(fight)]
        read.append(prose.read(self.effect, "answer" if self.is_triggered else "rider", speaker))
        left = [it for each in read for it in each.sentences if it.shown]
        acts = self.aims_at_triggerer or any(it.understood for it in read)
        return not (self.notes or (left and not (acts and all(it.only_scenery for it in left))))

    def outline(self, user: Creature) -> Outline:
        terms = [message("ability.action", action=self.action)]
        if self.rolls:
            terms.append(message("dnd5e.to-hit", reach=self.reach, bonus=self.bonus or 0))
        if self.save:
            terms.append(message("dnd5e.to-save", dc=self.dc, save=self.save))
        for key in ("recharge", "daily", "usage"):
            if (limit := getattr(self, key)) not in (None, "at-will", "recharge"):
                terms.append(message(f"dnd5e.limit-{key}", value=limit))
        terms += [message("text", text=it) for it in (self.details, self.affects) if it]
        texts = {key.capitalize(): getattr(self, key) for key in _ON_A_CARD}
        lines = [message("ability.result", result=k, text=it) for k, it in texts.items() if it]
        return Outline(terms, lines)
