"""Concentration, and the saves and DCs that an effect keeps from whatever imposed it."""

from collections.abc import Callable, Sequence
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
from saveends.games.dnd5e.sheet import Ability, Creature, Fight, Hexed
from saveends.games.dnd5e.tables import Spell
from saveends.rules.index import Rulebook, gaining
from saveends.rules.language import AnyRule, Imply, React, as_words

CONCENTRATION = "concentration"
_NO_SAVE = "no ability is given to save with"
SavesWith = Annotated[tuple[Ability, ...], about("what it saves with, as each turn ends")]
Concentrates = Annotated[bool, about("its source must concentrate on it")]


def spell_named(book: Rulebook, word: str) -> tuple[str, Spell]:
    """The ready-made effect that a typed word stands for."""
    name = pick("ready-made effect", as_key(word).replace("'", ""), book.tables["spells"])
    return name, book.tables["spells"][name]


def begin(fight: Fight, caster: Creature, on: str | None, *, lingers: bool) -> Effect:
    """Start to concentrate, and so stop concentrating on anything else."""
    refusal, book = message("dnd5e.no-concentration", caster), fight.book
    fight.permit(caster, "gain", Situation(gaining((CONCENTRATION,))), refusal)
    for old in effects.having(caster, CONCENTRATION):
        effects.end(fight, caster, old, message("dnd5e.another-spell"))
    timed = lingers and (spell := as_key(on or "")) in book.tables["spells"]
    until = as_words(book.conditions[spell].until) if timed else ()
    made = effects.apply(fight, caster, (CONCENTRATION,), None, until, text=on, upkeep=not lingers)
    return next(iter(made), Effect(0))


def complete(
    fight: Fight,
    source: str | None,
    imposed: Sequence[tuple[str, int]],
    save: tuple[str, ...],
    dc: int | None,
    kept: Effect | None,
) -> None:
    """Give what a source, or anyone, has imposed its save and its DC, and hang it on `kept`."""
    hung = []
    for name, number in imposed:
        bearer = fight.creatures[name]
        if (effect := effect_of(bearer, number)) and source in (None, effect.source):
            lacks_dc = dc is not None and effect.dc is None
            if lacks_dc and (SAVE in effect.until or _is_hold(fight, effect.conditions)):
                bearer.store(effect, replace(effect, save=save, dc=dc))
            if effect.conditions != ("prone",):
                hung.append((bearer, number))
    if kept and source:
        hanging.hang(fight, fight.creatures[source], kept.id, hung)
    _retell(fight, imposed)


def _retell(fight: Fight, imposed: Sequence[tuple[str, int]]) -> None:
    """Have the log tell of each effect as it has become."""
    for place, event in enumerate(fight.events):
        if type(event) is Gained and event.effect:
            bearer, told = fight.creatures[event.effect.bearer], event.effect.effect
            now = effect_of(bearer, told.id) if (bearer.name, told.id) in imposed else None
            if now and now is not told and now.conditions == told.conditions:
                fight.events[place] = replace(event, effect=refer_to(fight, bearer, now))


def _is_hold(fight: Fight, conditions: Sequence[str]) -> bool:
    return not fight.book.tables["holds"].keys().isdisjoint(conditions)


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


def _on_its_terms(
    command: "Apply | Phrase", run: Callable[[Any, Fight], None], fight: Fight, name: str
) -> None:
    """Run a command, and give what it imposes the command's save and any concentration."""
    if command.save:
        require_dc(command.dc)
    else:
        command.reject("magical", because=_NO_SAVE)
    source = kept = None
    if command.concentration:
        if not (source := command.source or next(iter(fight.scene.acting), None)):
            raise InvalidCommand("Say who concentrates, with from=.", plain="Say who it is from.")
        source = (caster := fight.find(source)).name
        kept = begin(fight, caster, name, lingers=False)
    first = len(fight.now.imposed)
    run(replace(command, source=source or command.source), fight)
    save = (*command.save, "magical") if command.magical else command.save
    complete(fight, source, fight.now.imposed[first:], save, command.dc, kept)


class Phrase(commands.Effect, frozen=True, kw_only=True, tag="effect"):
    """Put a phrase in the game's own words on creatures, and run it. Part several with `;`."""

    save: SavesWith = ()
    dc: Annotated[Number | None, about("the DC of that save")] = None
    magical: d20.Magical = False
    concentration: Concentrates = False

    def run(self, fight: Fight) -> None:
        if not self.save:
            self.reject("dc", because=_NO_SAVE)
        until = tuple(dict.fromkeys(("save", *self.until))) if self.save else self.until
        _on_its_terms(
            replace(self, until=until), commands.Effect.run, fight, self.name or self.text
        )


class Apply(commands.Apply, frozen=True, kw_only=True):
    """Put conditions on creatures. Several conditions make one effect."""

    save: SavesWith = ()
    dc: Annotated[Number | None, about("the DC of that save, or to escape")] = None
    magical: d20.Magical = False
    failed: Annotated[
        tuple[str, ...], about("what a failed save makes it, with no more saves", names="condition")
    ] = ()
    concentration: Concentrates = False
    ability: Hexed = None

    def run(self, fight: Fight) -> None:
        names, spells = list(map(fight.book.find, self.conditions)), fight.book.tables["spells"]
        if not (self.save or _is_hold(fight, names)):
            self.reject("dc", because=_NO_SAVE)
        usual = next((spells[it].amount for it in names if it in spells), None)
        whole = replace(self, amount=usual) if self.amount is None else self
        _on_its_terms(whole, commands.Apply.run, fight, " and ".join(names).replace("-", " "))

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
        until = self.until
        if self.save or failed:
            usual = until or as_words(fight.book.conditions[names[0]].until if names else ())
            until = tuple(dict.fromkeys(("save", *usual)))
        details = self.details(fight)
        details.update(dc=self.dc, text=self.ability, rules=tuple(rules))
        details["save"] = (*self.save, "magical") if self.magical else self.save
        if names:
            effects.apply(fight, bearer, names, source, until, **details)
