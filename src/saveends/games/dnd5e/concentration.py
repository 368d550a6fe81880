"""Concentration, and the saves and DCs that an effect keeps from whatever imposed it."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec.structs import replace

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import Number, about, as_key
from saveends.basics.names import pick
from saveends.engine import commands
from saveends.engine.play import effects, hanging
from saveends.engine.play.durations import refer_to
from saveends.engine.play.triggers import effect_of
from saveends.engine.state.events import Gained
from saveends.engine.state.messages import message
from saveends.engine.state.records import SAVE, Effect
from saveends.engine.state.situation import Situation
from saveends.games.common.sequels import sequel_named
from saveends.games.dnd5e import d20
from saveends.games.dnd5e.sheet import Ability, Creature, Fight
from saveends.games.dnd5e.tables import Spell
from saveends.rules.index import gaining
from saveends.rules.language import AnyRule, Imply, React, as_words

CONCENTRATION = "concentration"
SavesWith = Annotated[tuple[Ability, ...], about("what it saves with, as each turn ends")]
Concentrates = Annotated[bool, about("its source must concentrate on it")]


def spell_named(fight: Fight, word: str) -> tuple[str, Spell]:
    """The ready-made effect that a typed word stands for."""
    name = pick("ready-made effect", as_key(word).replace("'", ""), fight.book.tables["spells"])
    return name, fight.book.tables["spells"][name]


def begin(fight: Fight, caster: Creature, on: str | None, *, lingers: bool) -> Effect | None:
    """Start to concentrate, and so stop concentrating on anything else."""
    refusal = message("dnd5e.no-concentration", caster)
    fight.permit(caster, "gain", Situation(gaining((CONCENTRATION,))), refusal)
    for old in effects.having(caster, CONCENTRATION):
        effects.end(fight, caster, old, message("dnd5e.another-spell"))
    spells = fight.book.tables["spells"]
    until = (
        fight.book.conditions[key].until if lingers and (key := as_key(on or "")) in spells else ()
    )
    made = effects.apply(
        fight, caster, (CONCENTRATION,), None, as_words(until), text=on, upkeep=not lingers
    )
    return next(iter(made), Effect(0))


def complete(
    fight: Fight,
    source: str | None,
    imposed: Sequence[tuple[str, int]],
    save: tuple[str, ...],
    dc: int | None,
    kept: Effect | None,
) -> None:
    """Give what an action has imposed its save and its DC, and hang it on any concentration.

    The log then tells of each effect as it has become.
    """
    hung = []
    for name, number in imposed:
        bearer = fight.creatures[name]
        if (effect := effect_of(bearer, number)) and effect.source == source:
            held = not fight.book.tables["holds"].keys().isdisjoint(effect.conditions)
            if effect.dc is None and dc is not None and (held or SAVE in effect.until):
                effects.store(bearer, effect, replace(effect, save=save, dc=dc))
            if effect.conditions != ("prone",):
                hung.append((bearer, number))
    if kept and source:
        hanging.hang(fight, fight.creatures[source], kept.id, hung)
    for place, event in enumerate(fight.events):
        if isinstance(event, Gained) and event.effect:
            bearer, told = fight.creatures[event.effect.bearer], event.effect.effect
            now = effect_of(bearer, told.id)
            if now and (bearer.name, now.id) in imposed and now.conditions == told.conditions:
                fight.events[place] = replace(event, effect=refer_to(fight, bearer, now))


def _caster(fight: Fight, source: str | None) -> Creature:
    if not (name := source or next(iter(fight.scene.acting), None)):
        raise InvalidCommand("Say who concentrates, with from=.", plain="Say who it is from.")
    return fight.find(name)


def require_dc(dc: int | None) -> None:
    """Complain of a save that has no DC."""
    if dc is None:
        raise InvalidCommand("A save needs its DC, as in dc=13.", plain="Give the save's DC.")


def with_riders(bearer: Creature, names: Sequence[str]) -> tuple[list[str], list[AnyRule]]:
    """Conditions imposed together. Those that come with a grapple are rules of that."""
    grapples = "grappled" in names and "grappled" not in bearer.immune
    riding = [it for it in names if grapples and it not in ("grappled", "prone")]
    rules: list[AnyRule] = [Imply(says="It ends with the grapple.", condition=it) for it in riding]
    return [it for it in names if it not in riding], rules


class Phrase(commands.Effect, frozen=True, kw_only=True, tag="effect"):
    """Put a phrase in the game's own words on creatures, and run it. Part several with `;`."""

    save: SavesWith = ()
    dc: Annotated[Number | None, about("the DC of that save")] = None
    magical: d20.Magical = False
    concentration: Concentrates = False

    def run(self, fight: Fight) -> None:
        if self.save:
            require_dc(self.dc)
        else:
            self.reject("magical", "dc", because="no ability is given to save with")
        until = tuple(dict.fromkeys(("save", *self.until))) if self.save else self.until
        source, kept = self.source, None
        if self.concentration:
            source = (caster := _caster(fight, source)).name
            kept = begin(fight, caster, self.name or self.text, lingers=False)
        first = len(fight.now.imposed)
        commands.Effect.run(replace(self, source=source, until=until), fight)
        imposed, save = fight.now.imposed[first:], (*self.save, *["magical"] * self.magical)
        found = (effect_of(fight.creatures[name], number) for name, number in imposed)
        for each in {source} if kept else {it.source for it in found if it}:
            complete(fight, each, imposed, save, self.dc, kept)


class Apply(commands.Apply, frozen=True, kw_only=True):
    """Put conditions on creatures. Several conditions make one effect."""

    save: SavesWith = ()
    dc: Annotated[Number | None, about("the DC of that save, or to escape")] = None
    magical: d20.Magical = False
    failed: Annotated[
        tuple[str, ...], about("what a failed save makes it, with no more saves", names="condition")
    ] = ()
    concentration: Concentrates = False
    ability: Annotated[Ability | None, about("the ability that a hex hinders")] = None

    def run(self, fight: Fight) -> None:
        names = list(map(fight.book.find, self.conditions))
        held = not fight.book.tables["holds"].keys().isdisjoint(names)
        if self.save:
            require_dc(self.dc)
        else:
            keys = ("magical", *["dc"] * (not held))
            self.reject(*keys, because="no ability is given to save with")
        spells = fight.book.tables["spells"]
        usual = next((spells[it].amount for it in names if it in spells), None)
        whole = replace(self, amount=usual) if self.amount is None else self
        if not self.concentration:
            commands.Apply.run(whole, fight)
            return
        caster = _caster(fight, self.source)
        kept = begin(fight, caster, " and ".join(names).replace("-", " "), lingers=False)
        first = len(fight.now.imposed)
        commands.Apply.run(replace(whole, source=caster.name), fight)
        complete(fight, caster.name, fight.now.imposed[first:], (), None, kept)

    def impose(self, fight: Fight, bearer: Any, names: list[str], source: str | None) -> None:
        if CONCENTRATION in names:
            begin(fight, bearer, None, lingers=True)
            names = [it for it in names if it != CONCENTRATION]
        names, rules = with_riders(bearer, names)
        if failed := sequel_named(fight, self.failed):
            says = f"A failed save leaves it {' and '.join(failed)}, with no more saves."
            also = tuple(Imply(says=says, condition=it) for it in failed[1:])
            rules.append(
                React(says=says, on="failed-save", do="change", condition=failed[0], rules=also)
            )
        details: dict[str, Any] = {"dc": self.dc, "text": self.ability, "rules": tuple(rules)}
        details = self.details(fight) | details
        details["save"] = (*self.save, *["magical"] * self.magical)
        until = self.until
        if self.save or failed:
            usual = until or as_words(fight.book.conditions[names[0]].until if names else ())
            until = tuple(dict.fromkeys(("save", *usual)))
        if names:
            effects.apply(fight, bearer, names, source, until, **details)
