"""The status board, turn cards and help, drawn with Rich."""

import sys
from collections.abc import Iterable, Mapping, Sequence

from rich import box
from rich.console import Console, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from saveends.basics.characters import printable
from saveends.basics.names import listed
from saveends.cli.narration import coloured, say
from saveends.encounter import Encounter
from saveends.engine.game import AnyGame
from saveends.notation.helptext import usage_by
from saveends.store import SavedEncounter
from saveends.views.board import Member, Row
from saveends.views.cards import Card, CardAbility, CardTrait
from saveends.views.creatures import CreatureView
from saveends.views.display import display_of
from saveends.views.reference import Entry
from saveends.views.sentences import capitalised

_PHASES = {"preparing": "Not started", "under way": "Round {round}", "finished": "Finished"}
_STANDINGS = {"waiting": "to go", "ready": ""}
_MOST_IN_FULL = 8
_STYLES = {"now": "bold cyan", "dead": "dim strike"}


def show(renderable: RenderableType) -> None:
    """Draw something on standard output."""
    Console(color_system="auto" if coloured(sys.stdout) else None).print(renderable)


def text(words: str, style: str = "") -> Text:
    """Words that stay words, whatever brackets or escapes they hold."""
    return Text(printable(words), style)


def rows(pairs: Iterable[tuple[str, str]], widest: int | None = 32) -> Table:
    """Two columns: a heading, and what comes under it."""
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold", max_width=widest)
    table.add_column(ratio=1)
    for head, body in pairs:
        table.add_row(text(head), text(body))
    return table


def headline(fight: Encounter) -> str:
    """The phase or the round, the open turn and the table's numbers."""
    is_party = isinstance(fight, SavedEncounter) and fight.is_party
    parts = ["Between fights" if is_party else _PHASES[fight.phase].format(round=fight.round)]
    parts += [f"{fight.turn}'s turn"] if fight.turn else []
    return " · ".join([*parts, *(f"{key} {value}" for key, value in fight.status.items())])


def board(fight: Encounter) -> Table:
    """Everyone in turn order, with a row for a whole squad."""
    table = Table(title=text(headline(fight), "bold"), title_justify="left", box=box.SIMPLE_HEAD)
    for heading in ("Turn", "Name", "Side", _health_word(fight.game)):
        table.add_column(heading, no_wrap=heading != "Name")
    table.add_column("Conditions")
    for row in fight.view().board().rows:
        turn = _STANDINGS.get(row.standing, row.standing)
        state = (fight[row.lead].gauge, _conditions(row)) if row.living else ()
        cells = (turn, _row_name(row), row.side, *state)
        table.add_row(*map(text, cells), style=_STYLES.get(row.standing, ""))
    return table


def _health_word(game: AnyGame) -> str:
    return display_of(game).meters[0][0]


def _row_name(row: Row) -> str:
    members = f": {_roll_call(row.living)}" if row.members[1:] and row.living else ""
    return row.name + members + (" (hidden)" if row.hidden else "")


def _roll_call(members: Sequence[Member]) -> str:
    """`Rat1,2,5`."""
    return ",".join([members[0].name, *(member.short for member in members[1:])])


def _conditions(row: Row) -> str:
    """A row's chips and badges. A chip that only some of a squad have names them."""
    chips = [
        f"{it.chip} on {_roll_call(it.bearers)}" if it.bearers != row.living else str(it.chip)
        for it in row.chips
    ]
    return ", ".join([*chips, *(f"waiting: {it}" for each in row.living for it in each.badges)])


def comparison(name: str, entries: Mapping[str, Entry]) -> Table:
    """One condition in several games, side by side."""
    table = Table(title=text(name, "bold"), title_justify="left", show_lines=True, expand=True)
    for game in entries:
        table.add_column(text(game), ratio=1)
    table.add_row(*(text(entry.summary, "italic") for entry in entries.values()))
    table.add_row(*(text("\n\n".join(entry.does)) for entry in entries.values()))
    table.add_row(*(text("\n\n".join(entry.ends)) for entry in entries.values()))
    return table


def show_fight(fight: Encounter) -> None:
    """The board, and the card of whoever is up."""
    show(board(fight))
    show_cards(fight)


def show_difficulty(fight: Encounter) -> None:
    """How hard a fight is while it is being prepared, if its foes say what they are worth."""
    if fight.phase == "preparing" and (rating := fight.difficulty) and rating.total:
        say(str(rating), "assumption", "  ")


def show_cards(fight: Encounter) -> None:
    """The card of whoever's turn it is, and of any who share it and differ."""
    seen = []
    for creature in fight.order:
        if creature.acting and not creature.dead:
            likeness = (creature.sheet, list(creature.card.abilities), creature.chips)
            if likeness not in seen:
                seen.append(likeness)
                show(card(fight, creature, brief=creature.kind == "pc"))


def card(fight: Encounter, creature: CreatureView, *, brief: bool = False) -> Panel:
    """A creature's whole stat block, what it can and cannot do, and what will hit it.

    A `brief` one only names its abilities and traits, if they would not fit on a screen.
    """
    it, game = creature.card, fight.game
    every = len(it.can) == len(creature.action_kinds)
    offers = [verb for verb in it.offers if verb not in it.barred]
    counters = [f"{name} {value}" for name, value in creature.counters.items()]
    sections: dict[str, Sequence[object]] = {
        "Stats": [" · ".join(map(str, it.facts))] if it.facts else [],
        "Has": [" · ".join(counters)] if counters else [],
        "Is": [", ".join(map(str, creature.chips))] if creature.chips else [],
        "Can take": ["any action" if every else listed(it.can) or "nothing more"],
        "Cannot": it.cannot,
        "Not now": _barred(game, it),
        "Effects": it.rolls,
        "Coming": it.coming,
        "Ends": it.ends,
        "Try": [usage_by(game.verbs[verb], creature.name) for verb in offers],
    }
    pairs = [(head, "\n".join(map(str, lines))) for head, lines in sections.items() if lines]
    if brief and len(it.abilities) + len(it.traits) > _MOST_IN_FULL:
        pairs += [(name, _ability_in_brief(ability)) for name, ability in it.abilities.items()]
        if it.traits:
            pairs.append(("Traits", ", ".join(trait.name for trait in it.traits)))
        pairs += [("In full", f"card {creature.name}")]
    else:
        pairs += [(name, _ability(ability)) for name, ability in it.abilities.items()]
        pairs += [(trait.name, _trait(trait)) for trait in it.traits]
    gauge = f" · {_health_word(game)} {creature.gauge}" if creature.gauge else ""
    title = text(creature.name + gauge, "bold")
    return Panel(rows(pairs), title=title, title_align="left", border_style="cyan")


def _trait(it: CardTrait) -> str:
    if not it.understood:
        return f"{it.text} (the table's)"
    if it.understood == it.text:
        return it.text
    left = [f"The table's: {it.shown}"] if it.shown else []
    return "\n".join([it.text, f"Runs as: {it.understood}", *left])


def _barred(game: AnyGame, it: Card) -> list[str]:
    """A line for each reason, after all that it bars."""
    labels: dict[str, list[str]] = {}
    for verb, reason in it.barred.items():
        labels.setdefault(reason, []).append(display_of(game).label(verb))
    return [f"{', '.join(barred)}: {reason}" for reason, barred in labels.items()]


def _ability_in_brief(ability: CardAbility) -> str:
    """Its first terms, which are its action and any cost."""
    return capitalised(" · ".join(ability.terms[:2])) + (" · not now" if ability.refusal else "")


def _ability(ability: CardAbility) -> str:
    read = [f"Runs as: {ability.understood}"] if ability.understood else []
    refusal = [f"Not now: {ability.refusal}"] if ability.refusal else []
    return "\n".join([capitalised(" · ".join(ability.terms)), *ability.results, *read, *refusal])
