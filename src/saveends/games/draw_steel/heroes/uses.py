"""The steps that using an ability has only for a hero."""

from collections.abc import Sequence
from itertools import cycle
from typing import TypeVar

from msgspec.structs import replace

from saveends.engine.commands.abilities import Spend
from saveends.engine.play.results import Blow
from saveends.engine.state.messages import message
from saveends.engine.state.situation import Situation
from saveends.games.draw_steel.attack_terms import AttackTerms
from saveends.games.draw_steel.heroes import abilities, costs
from saveends.games.draw_steel.heroes.gains import PRAYER_EFFECT, use_prayer
from saveends.games.draw_steel.heroes.spends import of_surges, of_text
from saveends.games.draw_steel.heroes.surges import Surges
from saveends.games.draw_steel.sheet import Creature, Fight
from saveends.rules.prose.readings import Reading

Terms = TypeVar("Terms", bound=AttackTerms)


def as_it_stands(fight: Fight, attack: Terms) -> Terms:
    """The ability as it is for one who maintains it, is strained by it or starts to perform it."""
    user = fight.find_group(attack.who)[0]
    if user.resource == "piety" and (attack.name or "").endswith(PRAYER_EFFECT):
        use_prayer(fight, user)
    if attack.again:
        action = abilities.action_again(fight, user, attack.name or "", attack.effect or "")
        attack = replace(attack, cost=0, per=None, action=action)
    if attack.strained is None and user.resource:
        strained = costs.is_strained_by(fight, user, attack.cost + attack.spend)
        attack = replace(attack, strained=strained)
    if not attack.targets and abilities.is_performance(attack.keywords):
        return attack.without_roll()
    return attack.without_roll() if _has_idle_roll(fight, attack, user) else attack


def _has_idle_roll(fight: Fight, attack: AttackTerms, user: Creature) -> bool:
    """Whether it lacks `roll=no`, though built-in rules or an answer are all that it has."""
    if not attack.roll or attack.test or attack.t1 or attack.t2 or attack.t3:
        return False
    if attack.stat or attack.bonus is not None or not attack.name:
        return False
    is_built_in = abilities.rules_of(fight, user, attack.name) is not None
    return is_built_in or bool(fight.now.answering and attack.effect)


def reading(fight: Fight, attack: AttackTerms, user: Creature, read: Reading) -> Reading:
    """What the ability's text was `read` as, with what that takes for granted of a hero."""
    name = attack.name or ""
    by_name = bool(attack.effect and fight.readings.homebrew(user, name))
    aimed = bool(attack.targets) and name.endswith(PRAYER_EFFECT)
    terms = (attack.effect or "", attack.keywords, attack.spend, attack.persist)
    return read.changed(_for_a_hero, by_name, aimed, attack.is_triggered, *terms)


def _for_a_hero(
    read: Reading,
    by_name: bool,
    aimed: bool,
    is_triggered: bool,
    effect: str,
    keywords: tuple[str, ...],
    spend: int,
    persist: bool | None,
) -> Reading:
    if by_name:
        read = abilities.with_additions(read, effect)
    if aimed:
        read = abilities.aimed(read)
    if is_triggered:
        read = abilities.accepted(read)
    read = abilities.completed(read, effect, keywords, spend)
    return abilities.maintainable(read, effect, chosen=persist) if effect else read


def spends(attack: AttackTerms, user: Creature) -> Sequence[Spend]:
    """What its user could put into it now."""
    texts = [it for it in (attack.t1, attack.t2, attack.t3, attack.effect) if it]
    facts = attack.facts()
    potency = (
        any("<" in it for it in texts) if texts else attack.roll and "free-strike" not in facts
    )
    return (
        *of_text(user, attack.name or "", attack.effect or ""),
        *of_surges(user, damage={"ability", "damaging"} <= facts, potency=potency),
    )


def pay(fight: Fight, attack: AttackTerms, user: Creature, cost: int, action: Situation) -> None:
    """A hero's cost may turn on its roll's edges, and its enhancement's on a potency."""
    count, spend = len(action.targets), attack.spend
    versions = [attack.for_target(place, count) for place in range(count)]
    blows = [
        replace(action, facts=it.facts(), target=name)
        for it, name in zip(versions, action.targets, strict=True)
    ]
    if "ability" in action.facts and "cost" in fight.subjects[user.name]:
        nets = [it.power_roll(fight, at).net for it, at in zip(versions, blows, strict=True)]
        if max(nets) > 0:
            action = replace(action, facts=action.facts | {"edged"})
    if spend and user.resource and attack.effect:
        plain, bought = replace(attack, spend=0).reading(fight, user), attack.reading(fight, user)
        rules = [it for it in bought.rules if it not in plain.rules]
        if bought.shown == plain.shown and costs.is_resisted(fight, user, rules, blows):
            fight.note(message("draw-steel.enhancement-resisted", user))
            spend = 0
    costs.pay(fight, user, cost, spend, action)


def surges(fight: Fight, attack: AttackTerms, user: Creature, count: int) -> Surges:
    """The surges that it asks for, against its `count` targets."""
    versions = [attack.for_target(place, count) for place in range(count)] or [attack]
    for_damage = versions if "surges" in attack.each else [attack]
    for_potency = versions if "surges-potency" in attack.each else [attack]
    wanted = Surges.of([it.surges for it in for_damage], [it.surges_potency for it in for_potency])
    wanted.check(fight, user, rolled="ability" in attack.facts())
    return wanted


def add_kit(attack: AttackTerms, blows: Sequence[Blow]) -> None:
    """Add the user's kit to the rolled damage of a melee or a ranged weapon ability."""
    if not (attack.weapon or "weapon" in attack.facts()):
        return
    for blow in blows:
        facts, user = blow.at.facts, blow.actor
        if facts.isdisjoint(("melee", "ranged")):
            continue
        bonus = user.melee_bonus if "melee" in facts else user.ranged_bonus
        for tier, add in zip((1, 2, 3), cycle(bonus), strict=False):
            if add and f"tier-{tier}" in facts:
                blow.extra += add
                blow.fight.note(message("draw-steel.kit", user, blow.target, add=add))
