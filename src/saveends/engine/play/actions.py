"""Taking an action: what forbids it, what pays for it, and what it sets off."""

from msgspec import Struct

from saveends.engine.play.fight import AnyFight
from saveends.engine.play.triggers import Answer, answers_to, react
from saveends.engine.state import Creature
from saveends.engine.state.events import Acted
from saveends.engine.state.messages import Message, because, message
from saveends.engine.state.situation import Situation, joined
from saveends.rules.language import Forbid, Limit

NO_FACTS: frozenset[str] = frozenset()


LAST_ACT = "last-act"
"""The fact of an action that its taker's own fall sets off, and so does not stop."""


class Action(Struct):
    """An action under way. Resolve it inside `with`; what it sets off fires at the end.

    The reactions are those in force when it began, so a condition gained during an action
    does not answer it, and none answers it twice.
    """

    fight: AnyFight
    reactions: list[Answer]

    def __enter__(self) -> None:
        pass

    def __exit__(self, error: object, *_: object) -> None:
        if error is None and self.reactions:
            self.finish()

    def finish(self) -> None:
        """Fire what it sets off. Leaving a `with` does this."""
        for reason, at in self.reactions:
            react(self.fight, self.fight.creatures[reason.bearer], reason, at)


def take(
    fight: AnyFight,
    actor: Creature,
    kind: str,
    action: Message | None = None,
    facts: frozenset[str] = NO_FACTS,
    *,
    targets: tuple[str, ...] = (),
    by: str | None = None,
    aimed_at: tuple[str, ...] | None = None,
) -> Action:
    """Spend an action of this kind, or with "" none at all.

    `action` is what to report it as. `by` is the typed name of whoever chose it.
    Where several act as one, `aimed_at` is this actor's share of the targets.
    """
    chooser = fight.find(by).name if by else actor.name
    if chooser != actor.name:
        facts |= {"picked"}
    at = Situation(joined(facts, kind), chooser, targets[0] if targets else None, targets)
    if why := obstacle(fight, actor, kind, at):
        fight.refuse(why)
    if chooser != actor.name:
        fight.note(message("picked", actor, chooser))
    if kind and fight.scene.round:
        fight.game.budget.pay(fight, actor, kind, at)
    if action:
        fight.tell(Acted(actor.name, action, kind, targets))
    reactions = []
    for name in targets if aimed_at is None else aimed_at:
        if "targeted" in fight.subjects[name]:
            aimed = Situation(at.facts, actor.name, name, targets)
            reactions += answers_to(fight, fight.creatures[name], "targeted", aimed)
    if "acted" in fight.subjects[actor.name]:
        reactions += answers_to(fight, actor, "acted", at)
    return Action(fight, reactions and _after_reminding(fight, reactions))


def _after_reminding(fight: AnyFight, reactions: list[Answer]) -> list[Answer]:
    """Show what the table must apply to an action before its roll, and return the rest."""
    rest = []
    for reason, at in reactions:
        if reason.rule.do == "remind" and reason.feature:
            react(fight, fight.creatures[reason.bearer], reason, at)
        else:
            rest.append((reason, at))
    return rest


def obstacle(fight: AnyFight, actor: Creature, kind: str, at: Situation) -> Message | None:
    """Why this action cannot be taken now, if it cannot."""
    if LAST_ACT in at.facts:
        return None
    if actor.dead:
        return message("is-dead", actor)
    if bans := fight.rules(Forbid, actor, "act", at):
        return because(message("cannot.act", actor), bans)
    if kind and fight.scene.round:
        return fight.game.budget.cannot_afford(fight, actor, kind, at)
    return None


def over_budget(fight: AnyFight, actor: Creature, kind: str, at: Situation) -> Message | None:
    """Why the turn has no room for this action: a condition's limit, or the game's slots."""
    slots = fight.game.slots
    if actor.name not in fight.scene.acting:
        return message("not-your-turn", actor) if kind in slots else None
    if not actor.spent:
        return None
    for reason in fight.rules(Limit, actor, "act", at):
        if sum(spent in reason.rule.any for spent in actor.spent) >= reason.rule.most:
            return because(message("turn-is-full", actor), [reason])
    if kind in slots:
        used: set[str] = set()
        for spent in actor.spent:
            used.update([slot for slot in slots.get(spent, ()) if slot not in used][:1])
        if used.issuperset(slots[kind]):
            return message("none-left", actor, action=kind)
    return None


def require_turn(fight: AnyFight, actor: Creature) -> None:
    """Refuse, in a fight, what a creature can do only on its own turn."""
    if fight.scene.round and actor.name not in fight.scene.acting:
        fight.refuse(message("not-your-turn", actor))
