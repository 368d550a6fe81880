"""Taking an action: what forbids it, what pays for it, and what it sets off."""

from functools import lru_cache

from msgspec import Struct

from saveends.engine.play.fight import AnyFight
from saveends.engine.play.triggers import react
from saveends.engine.state import Creature
from saveends.engine.state.events import Acted
from saveends.engine.state.reasons import AppliedRule, Situation, because
from saveends.rules.language import Forbid, Limit, React

NO_FACTS: frozenset[str] = frozenset()


class Action(Struct, gc=False):
    """An action under way. Resolve it inside `with`; what it sets off fires at the end.

    The reactions are those in force when it began, so a condition gained during an action
    does not answer it, and none answers it twice.
    """

    fight: AnyFight
    actor: Creature
    at: Situation
    reactions: list[AppliedRule[React]]

    def __enter__(self) -> None:
        pass

    def __exit__(self, error: object, *_: object) -> None:
        if error is None and self.reactions:
            self.finish()

    def finish(self) -> None:
        """Fire what it sets off. Leaving a `with` does this."""
        for reason in self.reactions:
            react(self.fight, self.actor, reason, self.at)


def take(
    fight: AnyFight,
    actor: Creature,
    kind: str,
    what: str = "",
    facts: frozenset[str] = NO_FACTS,
    *,
    targets: tuple[str, ...] = (),
    by: str | None = None,
) -> Action:
    """Spend an action of this kind, or with "" none at all.

    `what` is logged as in `Kira <what> <targets>`. `by` is the typed name of whoever chose it.
    """
    chooser = fight.find(by).name if by else actor.name
    if chooser != actor.name:
        facts |= {"picked"}
    at = Situation(_with(facts, kind), chooser, targets[0] if targets else None, targets)
    if why := obstacle(fight, actor, kind, at):
        fight.refuse(why)
    if chooser != actor.name:
        fight.note(actor, f"{chooser} picks {actor.name}'s action.")
    if kind and fight.scene.round:
        fight.game.pay(fight, actor, kind, at)
    if what:
        fight.events.append(Acted(actor.name, what, kind, targets))
    return Action(fight, actor, at, fight.rules(React, actor, "acted", at))


@lru_cache(maxsize=4096)
def _with(facts: frozenset[str], kind: str) -> frozenset[str]:
    """The same object each time, so that its hash is worked out only once."""
    return facts | {kind}


def obstacle(fight: AnyFight, actor: Creature, kind: str, at: Situation) -> str | None:
    """Why this action cannot be taken now, if it cannot."""
    if actor.dead:
        return f"{actor.name} is dead."
    if bans := fight.rules(Forbid, actor, "act", at):
        return because(f"{actor.name} cannot do that.", bans)
    return fight.game.cannot_afford(fight, actor, kind, at) if kind and fight.scene.round else None


def over_budget(fight: AnyFight, actor: Creature, kind: str, at: Situation) -> str | None:
    """Why the turn has no room for this action: a condition's limit, or the game's slots."""
    slots = fight.game.slots
    if actor.name not in fight.scene.acting:
        return f"It is not {actor.name}'s turn." if kind in slots else None
    if not actor.spent:
        return None
    for reason in fight.rules(Limit, actor, "act", at):
        if sum(spent in reason.rule.any for spent in actor.spent) >= reason.rule.most:
            return because(f"{actor.name} has done all that this turn allows.", [reason])
    if kind in slots:
        used: set[str] = set()
        for spent in actor.spent:
            used.update([slot for slot in slots.get(spent, ()) if slot not in used][:1])
        if used.issuperset(slots[kind]):
            return f"{actor.name} has no {action_name(kind)} left this turn."
    return None


def action_name(kind: str) -> str:
    """`main action`, `free maneuver`."""
    name = kind.replace("-", " ")
    return name if name.endswith(("action", "maneuver")) else f"{name} action"
