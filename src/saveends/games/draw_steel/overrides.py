"""The commands that Draw Steel has in a form of its own."""

from typing import Annotated, Any

from saveends.basics.forms import Count, Number, about
from saveends.basics.names import fold, plural
from saveends.engine import commands
from saveends.engine.commands.conditions import save_now
from saveends.engine.commands.players import ForPlayers, unless_granted
from saveends.engine.play import effects
from saveends.engine.play.triggers import fire
from saveends.engine.state.situation import Situation
from saveends.games.draw_steel import resources, rolls
from saveends.games.draw_steel.attacks import require_targetable
from saveends.games.draw_steel.potency import potency_adjustments
from saveends.games.draw_steel.sheet import Fight
from saveends.rules.language import Modify


class Apply(commands.Apply, frozen=True, kw_only=True):
    """Put conditions on creatures. Several conditions make one effect."""

    cant_stand: Annotated[bool, about("with prone: the duration is how long it cannot stand")] = (
        False
    )

    def impose(self, fight: Fight, bearer: Any, names: list[str], source: str | None) -> None:
        if self.cant_stand and "prone" in names:
            effects.apply(fight, bearer, ("prone",), source)
            names = [name for name in names if name != "prone"]
        super().impose(fight, bearer, [*names, "cant-stand"] if self.cant_stand else names, source)


class Save(commands.Save, frozen=True, kw_only=True):
    """Make the saves that were left waiting, or else one granted save, now."""

    for_players = ForPlayers("condition", obstacle=unless_granted)

    def run(self, fight: Fight) -> None:
        for bearer in fight.find_all(self.who):
            # "Prone and can't stand" is saved against by either name.
            banned = fold(self.condition or "") == "prone" and "cant-stand" in bearer.conditions
            save_now(fight, bearer, "cant-stand" if banned else self.condition)


class Damage(commands.Damage, frozen=True, kw_only=True):
    """Deal damage."""

    half: Annotated[bool, about("halve it, before weakness and immunity", states="half")] = False
    area: Annotated[
        bool, about("it is from an area, so kills only the minions named", states="area")
    ] = False


class Hit(commands.Hit, frozen=True, kw_only=True):
    """Spend the open turn's main action on a result that the table worked out."""

    area: Annotated[bool, about("it is an area ability, and no strike")] = False
    crit: Annotated[bool, about("the roll was a natural 19 or 20")] = False

    def facts(self) -> frozenset[str]:
        return frozenset({"ability", "area" if self.area else "strike"})

    def land(self, fight: Fight, blows: list[Any], parts: Any) -> None:
        for blow in blows:
            require_targetable(fight, blow.actor, blow.target, blow.at.facts)
            rolls.use_up_unrolled(blow, rolled=True)
            fire(fight, blow.target, "rolled-against", blow.at)
        if self.crit:
            natural = Situation(frozenset({"natural", "tier-3"}), blows[0].actor.name)
            fire(fight, blows[0].actor, "power-rolled", natural)
        super().land(fight, blows, parts)
        if self.crit:
            resources.grant_main_action(fight, [blows[0].actor], resources.CRITICAL_HIT)


class Amend(commands.Amend, frozen=True, kw_only=True):
    """Take the last action again on the same dice, with a change for some targets or for all."""

    edges: Annotated[Count, about("more edges on its roll")] = 0
    banes: Annotated[Count, about("more banes on its roll")] = 0
    potency: Annotated[Number, about("added to its potencies")] = 0

    def adjustments(self) -> list[Modify]:
        rules = super().adjustments() + potency_adjustments(self.potency)
        for word, count in (("edge", self.edges), ("bane", self.banes)):
            if count:
                says = f"{plural(count, word)}."
                rules.append(Modify(says=says, on="incoming-roll", counts={word: count}))
        return rules
