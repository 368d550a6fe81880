"""What a player can do about the last step: react, spend what a roll has left, or correct it."""

from collections.abc import Iterator
from hashlib import blake2b
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from saveends.basics.names import title
from saveends.engine.commands import Amendment, Command, Retake
from saveends.engine.commands.abilities import triggered_actions
from saveends.engine.commands.interruptions import Interruption
from saveends.engine.play.fight import AnyFight
from saveends.engine.state.events import Assumed, Event, Hurt, Noted, Roll
from saveends.history.attempts import Offer
from saveends.history.steps import Step
from saveends.views.audience import Screen
from saveends.views.wording import sentence


class SeatOffer(Struct, frozen=True):
    """One tap in answer to the last step. Its `id` is good only until that step has passed."""

    id: str
    kind: Literal["reaction", "enhanced", "purchase", "proviso"]
    label: str
    about: str = ""
    target: str | None = None
    """Whom or what it is for, where there is an offer with this label for each."""
    several: bool = False
    """Whether the targets of others with this label can be named along with it."""
    spends: str = ""
    """What is left to pay for it with, if it is bought with a roll."""
    ability: str = ""
    """The ability on the hero's card that it uses, if any."""


Taps = list[tuple[SeatOffer, Command]]
"""Offers, each with the command that takes it, in the names that the player knows."""


def events_of(step: Step) -> list[Event]:
    """What happened in a step, as far as that was kept as data."""
    return [line.event for line in step.lines if line.event]


def is_witnessed(screen: Screen, step: Step) -> bool:
    """False for the doings of someone unseen, unless a hero was hurt by them."""
    creatures, events = screen.fight.creatures, events_of(step)
    unseen = (it for it in events if it.kind in ("action", "turn") and not screen.name(it.who))
    hurt = (it for it in events if isinstance(it, Hurt) and creatures.has(it.who))
    return not any(unseen) or any(screen.shows_numbers(creatures.peek(it.who or "")) for it in hurt)


def reactions(
    screen: Screen, offers: list[Offer], stamp: bytes
) -> Iterator[tuple[SeatOffer, Command]]:
    """The hero's triggered actions that fit, one for each target that the player can see."""
    hero = screen.audience.hero
    for offer in (it for it in offers if it.who == hero):
        targets = offer.choices or ((offer.target,) if offer.target else ())
        for target in screen.names(targets) if targets else (None,):
            command = replace(offer, who=screen.name(hero), target=target).command
            about = f"Only if: {offer.proviso}" if offer.proviso else ""
            feature = offer.ability.partition(":")[0]
            label = f"{feature}: {title(offer.benefit)}" if offer.benefit else offer.ability
            tap = SeatOffer(_id(stamp, command), "reaction", label, about, target, offer.several)
            yield (tap := replace(tap, ability=offer.ability)), command
            if cost := _enhancement(screen.fight, offer):
                command, label = (
                    replace(command, options={"spend": cost}),
                    f"{label}, spending {cost}",
                )
                yield replace(tap, id=_id(stamp, command), kind="enhanced", label=label), command


def _enhancement(fight: AnyFight, offer: Offer) -> str | None:
    """The cost of the reaction's cheapest enhancement, if it has one."""
    hero = fight.creatures.peek(offer.who)
    own = (
        it
        for it in triggered_actions(fight, hero)
        if it.name == offer.ability and not offer.benefit
    )
    spends = (it for attack in own for it in attack.spends(fight, hero) if it.key == "spend")
    return next(([*it.choices][1] for it in spends), None)


def interruptions(
    screen: Screen, known: AnyFight, step: Step, stamp: bytes
) -> Iterator[tuple[SeatOffer, Command]]:
    """The game's own commands that could turn a roll which has just been made against the hero."""
    hero = screen.audience.hero
    rolls = [it for it in events_of(step) if isinstance(it, Roll) and it.against == hero]
    if is_witnessed(screen, step):
        for kind in known.game.verbs.values():
            if issubclass(kind, Interruption):
                own = known.creatures.peek(screen.name(hero) or "")
                for command, label, about in kind.answers(known, own, rolls):
                    yield SeatOffer(_id(stamp, command), "reaction", label, str(about)), command


def purchases(
    screen: Screen, known: AnyFight, step: Step, stamp: bytes
) -> Iterator[tuple[SeatOffer, Command]]:
    """What the hero's rolls can still buy. Which would help is judged by what the player knows."""
    amend = known.game.verbs.get("amend")
    if not (amend and issubclass(amend, Amendment)):
        return
    own = (it for it in events_of(step) if it.who == screen.audience.hero)
    for purse in amend.purses(known, [_renamed(screen, it) for it in own]):
        for it in purse.purchases:
            label = title(it.name) + (f" ({it.cost})" if it.cost > 1 else "")
            left = f"{purse.left} {purse.currency}"
            yield (
                SeatOffer(
                    _id(stamp, it.command), "purchase", label, it.does, it.choice, spends=left
                ),
                it.command,
            )


def provisos(screen: Screen, step: Step, stamp: bytes) -> Iterator[tuple[SeatOffer, Command]]:
    """The hero's rules that the last step took not to apply."""
    for event in events_of(step):
        if isinstance(event, Assumed) and event.who == screen.audience.hero:
            flip, said = next(iter(event.flips), None), screen.message(event.message)
            if said and flip and flip.option == "given" and flip.value:
                command, name = Retake.of(flip), flip.value.partition(":")[0]
                about = f"Assumed: {sentence(said, tips=False)}"
                yield SeatOffer(_id(stamp, command), "proviso", f"{name} applies", about), command


def _renamed(screen: Screen, event: Event) -> Event:
    def known(value: Any) -> Any:
        is_name = isinstance(value, str) and screen.fight.creatures.has(value)
        return screen.name(value) if is_name else value

    if isinstance(event, Noted):
        details = {key: known(it) for key, it in event.message.details.items()}
        event = replace(event, message=replace(event.message, details=details))
    return replace(event, who=screen.name(event.who))


def _id(stamp: bytes, command: Command) -> str:
    return blake2b(stamp + msgspec.json.encode(command), digest_size=6).hexdigest()
