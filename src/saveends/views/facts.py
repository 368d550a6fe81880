"""The head of a stat block: a creature's sheet as its game's display.toml lays it out."""

from string import Formatter

from msgspec import Struct

from saveends.basics.forms import form_of
from saveends.engine.state.records import Creature, Trait
from saveends.views.audience import GAME_MASTER, Screen
from saveends.views.display import display_of
from saveends.views.sentences import fill


class Fact(Struct, frozen=True):
    """One entry of a stat block, such as its size, as it stands now."""

    label: str
    text: str

    def __str__(self) -> str:
        return f"{self.label} {self.text}"


def facts_of(screen: Screen, creature: Creature, traits: tuple[Trait, ...]) -> list[Fact]:
    """Whatever has been entered, in the book's order. Players know only a hero's."""
    if not screen.shows_numbers(creature):
        return []
    values = {trait.name: trait.text for trait in traits} | _entered(screen, creature)
    return [
        Fact(label, fill(sentence, values, tips=False))
        for label, sentence in display_of(screen.fight.game).facts.items()
        if _blanks(sentence)[0] in values
    ]


def other_traits(screen: Screen, traits: tuple[Trait, ...]) -> tuple[Trait, ...]:
    """The traits that are not among the facts."""
    sentences = display_of(screen.fight.game).facts.values()
    among = {blank for sentence in sentences for blank in _blanks(sentence)}
    return tuple(trait for trait in traits if trait.name not in among)


def _blanks(sentence: str) -> list[str]:
    return [name for _, name, _, _ in Formatter().parse(sentence) if name]


def _entered(screen: Screen, creature: Creature) -> dict[str, object]:
    """The stats and fields that differ from a blank sheet's."""
    fight, form, blank = screen.fight, form_of(type(creature)), type(creature)(name="")
    fields = form.fields | ({form.rest.key: form.rest} if form.rest else {})
    usual = {key: getattr(blank, field.name) for key, field in fields.items()}
    values = {key: getattr(creature, field.name) for key, field in fields.items()}
    values |= fight.game.sheets.stats(fight, creature)
    seen = {key: _readable(screen, it) for key, it in values.items() if it != usual.get(key)}
    if form.rest and form.rest.key in seen:
        # A player can name these, as a skill, and must not learn that it is someone's name too.
        seen[form.rest.key] = _readable(Screen(fight, GAME_MASTER), values[form.rest.key])
    return {key: value for key, value in seen.items() if value not in (None, "")}


def _readable(screen: Screen, value: object) -> object:
    """A list as one text, and without any typed text that is not for the audience."""
    if isinstance(value, dict):
        value = tuple(f"{key} {amount}" for key, amount in value.items())
    if isinstance(value, tuple):
        return ", ".join(filter(None, map(screen.text, map(str, value))))
    return screen.name(value) if isinstance(value, str) else value
