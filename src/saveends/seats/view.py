"""What a player is shown of their own hero: its card, and all that they could do with it now."""

from msgspec import Struct

from saveends.engine.commands import End, Next, Turn
from saveends.engine.commands.abilities import triggered_actions
from saveends.engine.play import triggers, turns
from saveends.engine.play.fight import Fight
from saveends.engine.play.table import Table
from saveends.engine.state.messages import Message
from saveends.engine.state.questions import NeedsInput, Refused
from saveends.seats.allowance import open_verbs
from saveends.seats.offers import SeatOffer
from saveends.seats.player import Player
from saveends.views.creatures import CreatureView
from saveends.views.display import display_of
from saveends.views.narration import badge_text
from saveends.views.players import PlayersView, SeenHero, players_view, seen_hero
from saveends.views.wording import sentence

_PLACED = ("use", "react", "resolve", "turn", "end", "next")
"""The verbs that abilities, offers, badges and the turn have taps of their own for."""


class SeatAction(Struct, frozen=True):
    """A verb that is open to the player. `barred` is why the rules would refuse it now."""

    verb: str
    label: str
    barred: str | None = None


class SeatBadge(Struct, frozen=True):
    """A save or a reaction that waits. `resolve` takes its `badge`, or may `skip` it."""

    badge: int
    text: str
    optional: bool


class HeroView(Struct, frozen=True):
    """A hero, for its player. Every name is one that their commands take."""

    seen: SeenHero
    counters: dict[str, int]
    turn: SeatAction | None
    """What takes the turn or ends it, if either could be done now."""
    actions: list[SeatAction]
    more_actions: list[SeatAction]
    reactions: list[str]
    """Which of the card's abilities are triggered actions."""
    badges: list[SeatBadge]
    offers: list[SeatOffer]
    creatures: list[str]


def table_view(player: Player) -> PlayersView:
    """The round and the order. A hidden hero's player has a row more than the room."""
    return players_view(player.screen, cards=False) if player.hero.hidden else player.room.table


def hero_view(player: Player, table: PlayersView) -> HeroView:
    """The hero, as the fight stands."""
    fight, screen, display = player.room.fight, player.screen, display_of(player.game)
    row = next(it for it in table.order if it.name == player.name)
    creature = CreatureView(fight, player.hero.name, screen)
    seen = seen_hero(creature, row)
    card, verbs = seen.card, open_verbs(player.game)
    shown = [it for it in dict.fromkeys((*card.offers, *display.actions)) if it in verbs]
    more = sorted({*verbs} - {*shown, *_PLACED, *display.dials}, key=display.label)
    living = (it for it in map(fight.creatures.peek, fight.roster.order) if not it.dead)
    return HeroView(
        seen,
        creature.counters,
        _turn(player, table),
        [SeatAction(it, display.label(it), card.barred.get(it)) for it in shown],
        [SeatAction(it, display.label(it)) for it in more],
        [it.name for it in triggered_actions(fight, player.hero) if it.name in card.abilities],
        _badges(player),
        [offer for offer, _ in player.taps],
        [*screen.names(it.name for it in living)],
    )


def _turn(player: Player, table: PlayersView) -> SeatAction | None:
    fight, hero = player.room.fight, player.hero
    if hero.name in fight.scene.acting:
        ending = End() if player.obstacle(Next(), really=True) else Next()
        return SeatAction(ending.verb(), "End my turn")
    is_picked = player.game.turns.table_picks and table.round and not table.turn
    if is_picked and turns.turns_left(fight, hero):
        why = _why_not_now(player)
        return SeatAction(Turn.verb(), "Take my turn", sentence(why, tips=False) if why else None)
    return None


def _why_not_now(player: Player) -> Message | None:
    """Why the hero may not go next, as far as its player knows."""
    known, command = Fight(player.game, player.knowledge), Turn(who=player.name)
    known.begin_command(Table(command, table_dice="all"))
    try:
        command.run(known)
    except Refused as error:
        return error.refusal
    except NeedsInput:
        pass
    return None


def _badges(player: Player) -> list[SeatBadge]:
    """Read from what the player knows, where they are in the places that `resolve` takes."""
    if not player.hero.pending:
        return []
    known = player.known
    hero = known.creatures.peek(player.name)
    return [
        SeatBadge(
            place,
            badge_text(triggers.waiting(known, hero, triggers.reason_for(hero, badge))),
            triggers.waits_for_the_table(badge.rule),
        )
        for place, badge in enumerate(hero.pending, 1)
    ]
