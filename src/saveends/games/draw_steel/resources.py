"""What is spent and counted: Malice, hero tokens, Recoveries, villain and extra actions."""

from collections.abc import Sequence
from typing import Annotated

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import about, read_whole
from saveends.basics.names import listed
from saveends.engine.commands import ActionCommand, Command, Who, Whom
from saveends.engine.commands.conditions import save_now
from saveends.engine.commands.creatures import living
from saveends.engine.play import actions, effects, health, saving_throws
from saveends.engine.play.triggers import mark
from saveends.engine.state.events import ForTheTable
from saveends.engine.state.reasons import PLAIN
from saveends.games.draw_steel.sheet import Creature, Fight


def gain_malice(fight: Fight) -> None:
    """The Director's Malice as a round starts; in the first, the heroes' Victories too."""
    scene = fight.scene
    heroes = fight.where(lambda it: it.kind == "pc" and not it.dead)
    gained = len(heroes) + scene.round
    why = f"{len(heroes)} for heroes, {scene.round} for the round"
    if scene.round == 1 and (average := sum(it.victories for it in heroes) // (len(heroes) or 1)):
        gained, why = gained + average, f"{why}, {average} for Victories"
    scene.malice += gained
    fight.note(None, f"Malice is {scene.malice} ({why}).")


def currency(user: Creature) -> str:
    """What a creature's abilities are paid for in. Malice is only for the Director's."""
    return "heroic resource" if user.kind == "pc" or user.side == "heroes" else "Malice"


def pay_cost(fight: Fight, user: Creature, cost: int) -> None:
    """Pay for an ability. Outside a fight there is no budget to run out of."""
    scene = fight.scene
    if currency(user) != "Malice":
        text = f"{user.name} pays {cost} of their heroic resource."
        fight.events.append(ForTheTable(user.name, text))
        return
    if cost > scene.malice and scene.round:
        fight.refuse(f"That costs {cost} Malice, and the Director has {scene.malice}.")
    if spent := min(cost, scene.malice):
        scene.malice -= spent
        fight.note(None, f"{spent} Malice is spent: {scene.malice} left.")


def use_villain_action(fight: Fight, user: Creature, name: str) -> None:
    """Each is used once a fight, and only one in a round."""
    scene = fight.scene
    if scene.round and not mark(user, f"villain/{name}", 0):
        fight.refuse(f"{user.name} has used {name}: a villain action is used once a fight.")
    if scene.round and scene.villain_round == scene.round:
        fight.refuse("A villain action has been used this round, and a round has only one.")
    scene.villain_round = scene.round


def grant_main_action(fight: Fight, creatures: Sequence[Creature], cause: str) -> None:
    """An extra main action, to be taken at once."""
    for creature in creatures if fight.scene.round else ():
        fight.scene.extra[creature.name] = fight.scene.extra.get(creature.name, 0) + 1
    fight.note(
        creatures[0], f"{cause} gives {listed(c.name for c in creatures)} another main action."
    )


def offer_hero_token(fight: Fight, hero: Creature) -> bool:
    """Whether a hero spends a token to turn a failed save into a success."""
    if hero.kind != "pc" or not fight.scene.tokens:
        return False
    text = f"Does {hero.name} spend a hero token, of {fight.scene.tokens}, to make that save?"
    if fight.choose(hero, "hero-token", text, ("no", "yes")) == "no":
        return False
    fight.scene.tokens -= 1
    fight.note(hero, f"{hero.name} spends a hero token: {fight.scene.tokens} left.")
    return True


def offer_end_effect(fight: Fight, creature: Creature) -> None:
    """Let a leader or solo pay Stamina to end what a save would."""
    if creature.end_effect is None:
        return
    for picked in range(creature.end_effects):
        open_to = {
            fight.book.label(creature.name, it): it for it in saving_throws.save_ends(creature)
        }
        if not open_to:
            return
        text = f"Does {creature.name} take {creature.end_effect} damage to end an effect?"
        key = f"end-effect-{picked + 1}" if picked else "end-effect"
        answer = fight.choose(creature, key, "Another?" if picked else text, ("no", *open_to))
        if answer == "no":
            return
        effects.end(fight, creature, open_to[answer], "End Effect")
        if not picked:
            pay_for_end_effect(fight, creature)


def pay_for_end_effect(fight: Fight, creature: Creature) -> None:
    """End Effect is damage that nothing reduces, though temporary Stamina takes it first."""
    why = "End Effect: nothing reduces this."
    health.hurt(
        fight, creature, health.Harm(creature.end_effect or 0, None, PLAIN, [why], fixed=True)
    )


def spend_recovery(fight: Fight, creature: Creature) -> None:
    """Regain a third of maximum Stamina."""
    if creature.max_health is None:
        raise InvalidCommand(f"A Recovery is a third of {creature.name}'s max-stamina: set that.")
    fight.permit(creature, "heal", PLAIN, "regain Stamina")
    if creature.recoveries is None:
        fight.assume(creature, f"{creature.name} has a Recovery left, as none were entered.")
    else:
        if not creature.recoveries:
            fight.refuse(f"{creature.name} has no Recoveries left.")
        creature.recoveries = max(0, creature.recoveries - 1)
        fight.note(creature, f"{creature.name} spends a Recovery: {creature.recoveries} left.")
    fight.game.heal(fight, creature, creature.max_health // 3)


class Malice(Command, frozen=True, kw_only=True):
    """Show or set the Director's Malice. Change it with +N or -N."""

    args = ("amount",)
    amount: Annotated[str | int, about("N, +N or -N")] = "+0"

    def changed(self, fight: Fight, old: int, what: str) -> int:
        """The new amount."""
        text = str(self.amount)
        new = read_whole(what, text) + (old if text.startswith(("+", "-", "−")) else 0)
        if new < 0:
            fight.refuse(f"{what} cannot go below 0, from {old}.")
        fight.note(None, f"{what}: {max(0, new)}.")
        return max(0, new)

    def run(self, fight: Fight) -> None:
        fight.scene.malice = self.changed(fight, fight.scene.malice, "Malice")


class Tokens(Malice, frozen=True, kw_only=True):
    """Show or set the hero tokens. Change them with +N or -N."""

    def run(self, fight: Fight) -> None:
        fight.scene.tokens = self.changed(fight, fight.scene.tokens, "Hero tokens")


class CatchBreath(ActionCommand, frozen=True, kw_only=True):
    """Spend a Recovery, as a maneuver."""

    def run(self, fight: Fight) -> None:
        who, facts = fight.find(self.who), frozenset({"catch-breath"})
        with actions.take(fight, who, "maneuver", "catches breath", facts, by=self.by):
            spend_recovery(fight, who)


class Recovery(Command, frozen=True, kw_only=True):
    """Spend a Recovery that some ability allows, at no cost in actions."""

    args = ("who",)
    who: Whom

    def run(self, fight: Fight) -> None:
        for creature in living(fight, self.who):
            spend_recovery(fight, creature)


class Tend(ActionCommand, frozen=True, kw_only=True):
    """The Heal main action: an adjacent creature spends a Recovery or, given a condition, saves."""

    args = ("who", "target", "condition")
    aliases = ("first-aid",)
    target: Who
    condition: Annotated[str | None, about("what it saves against", names="condition")] = None

    def run(self, fight: Fight) -> None:
        who, target = fight.find(self.who), living(fight, (self.target,))[0]
        with actions.take(fight, who, "main", "tends", targets=(target.name,), by=self.by):
            if self.condition:
                save_now(fight, target, self.condition)
            else:
                spend_recovery(fight, target)


class Respite(Command, frozen=True, kw_only=True):
    """Rest between fights: the heroes regain all Stamina and Recoveries, and cash in Victories."""

    def run(self, fight: Fight) -> None:
        if fight.scene.round:
            fight.refuse("A respite cannot be taken in a fight. Finish it first.")
        fight.note(None, "The heroes take a respite.")
        for hero in fight.where(lambda it: it.kind == "pc" and not it.dead):
            hero.recoveries, hero.victories = hero.max_recoveries, 0
            health.heal(fight, hero, hero.tally + (hero.max_health or 0) - (hero.health or 0))
