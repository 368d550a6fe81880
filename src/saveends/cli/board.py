"""The status board, turn cards and help, drawn with Rich."""

import sys
from collections.abc import Iterable, Mapping

from rich import box
from rich.console import Console, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from saveends.basics.forms import as_text
from saveends.basics.names import listed
from saveends.cli.narration import coloured, printable
from saveends.encounter import Encounter
from saveends.notation.words import quote
from saveends.views.creatures import CreatureView
from saveends.views.reference import Entry


def show(renderable: RenderableType) -> None:
    """Draw something on standard output."""
    Console(color_system="auto" if coloured(sys.stdout) else None).print(renderable)


def text(words: str, style: str = "") -> Text:
    """Words that stay words, whatever brackets or escapes they hold."""
    return Text(printable(words), style)


def rows(pairs: Iterable[tuple[str, str]]) -> Table:
    """Two columns: a heading, and what comes under it."""
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold", max_width=32)
    table.add_column(ratio=1)
    for head, body in pairs:
        table.add_row(text(head), text(body))
    return table


def headline(fight: Encounter) -> str:
    """The round, the open turn and the table's numbers."""
    parts = [f"Round {fight.round}" if fight.round else "Not started"]
    parts += [f"{fight.turn}'s turn"] if fight.turn else []
    return " · ".join([*parts, *(f"{key} {value}" for key, value in fight.status.items())])


def board(fight: Encounter) -> Table:
    """Everyone in turn order. A squad's members who are alike share a row."""
    table = Table(title=text(headline(fight), "bold"), title_justify="left", box=box.SIMPLE_HEAD)
    for heading in ("Turn", "Name", "Side", fight.game.health[:1].upper() + fight.game.health[1:]):
        table.add_column(heading, no_wrap=heading != "Name")
    table.add_column("Conditions")
    alike: dict[tuple[str, ...], list[CreatureView]] = {}
    for creature in fight.order:
        sheet = creature.sheet
        squad = sheet.get("group", creature.name) if sheet["kind"] == "minion" else creature.name
        states = [*map(str, creature.chips), *(f"waiting: {it}" for it in creature.badges)]
        turn = "now" if creature.acting else "to go" if creature.turns_left else "done"
        key = ("dead", squad, sheet["side"], "", "")
        if not creature.dead:
            key = (
                turn * bool(fight.round),
                squad,
                sheet["side"],
                creature.gauge,
                ", ".join(states),
            )
        alike.setdefault(key, []).append(creature)
    for (turn, squad, *rest), members in alike.items():
        style = {"now": "bold cyan", "dead": "dim strike"}.get(turn, "")
        table.add_row(*map(text, (turn, _names(members, squad), *rest)), style=style)
    return table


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


def show_cards(fight: Encounter, said: str = "") -> None:
    """The card of whoever's turn it is, and of any who share it and differ."""
    seen = []
    for creature in fight.order:
        if creature.acting and not creature.dead:
            key = (creature.card.abilities, list(map(str, creature.chips)))
            if key not in seen:
                seen.append(key)
                show(card(fight, creature, said))


def _names(members: list[CreatureView], squad: str) -> str:
    """`Rat1,2,5` for several of one squad."""
    stems = {member.name.rstrip("0123456789") for member in members}
    if len(members) == 1 or len(stems) > 1:
        return ", ".join(member.name for member in members) or squad
    stem = stems.pop()
    return stem + ",".join(member.name.removeprefix(stem) for member in members)


def card(fight: Encounter, creature: CreatureView, said: str = "") -> Panel:
    """What a creature can and cannot do, and what will hit it. Traits in `said` are left out."""
    it = creature.card
    every = len(it.can) == len(fight.game.actions)
    sections = {
        "Is": [", ".join(map(str, creature.chips))] if creature.chips else [],
        "Can take": ["any action" if every else listed(it.can) or "nothing more"],
        "Cannot": it.cannot,
        "Effects": it.rolls,
        "Coming": it.coming,
        "Ends": it.ends,
        "Try": [f"{verb} {quote(creature.name)}" for verb in it.offers],
    }
    pairs = [(head, "\n".join(lines)) for head, lines in sections.items() if lines]
    pairs += it.abilities.items()
    pairs += [
        (trait.name, f"{trait.text} (the table's)")
        for trait in it.traits
        if trait.text not in said and trait.name not in it.abilities
    ]
    speed = f"speed {as_text(creature.stats['speed'])}" if "speed" in creature.stats else ""
    gauge = f"{fight.game.health} {creature.gauge}" if creature.gauge else ""
    title = " · ".join(filter(None, [creature.name, gauge, speed]))
    return Panel(rows(pairs), title=text(title, "bold"), title_align="left", border_style="cyan")
