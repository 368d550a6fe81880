"""The rest of a turn: its stance, moving, checks and the Support actions."""

from typing import Annotated

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import Count, about, read_choice
from saveends.engine import commands
from saveends.engine.commands.creatures import living
from saveends.engine.commands.players import ForPlayers
from saveends.engine.play import actions, effects
from saveends.engine.play.dice import Deferred
from saveends.engine.play.triggers import fire, mark
from saveends.engine.state.messages import because, message
from saveends.engine.state.situation import PLAIN, Situation, modified
from saveends.games.common.checks import find_skill
from saveends.games.l5r import opportunity, rolls, sheet, strain
from saveends.games.l5r.checks import Resistance, SkillCheck
from saveends.games.l5r.sheet import ActionType, Creature, Fight, Ring, this_turn
from saveends.rules.language import Forbid, Modify

FREE_BANDS = 1


class Stance(commands.Command, frozen=True, kw_only=True):
    """Take a stance: in a fight, at the start of one's own turn."""

    args = ("who", "ring")
    for_players = ForPlayers("ring")
    who: commands.Whom
    ring: Annotated[Ring, about("the stance's ring")]

    def run(self, fight: Fight) -> None:
        for who in living(fight, self.who):
            if who.stance not in (None, self.ring):
                fight.permit(who, "stance", PLAIN, message("l5r.cannot-change-stance", who))
                started = who.spent or who.moved or who.name not in fight.scene.acting
                if fight.scene.round and started:
                    fight.refuse(message("l5r.stance-too-late", who))
            fight.note(message("l5r.stance", who, same=who.stance == self.ring, ring=self.ring))
            who.stance = self.ring


class Act(commands.Act, frozen=True, kw_only=True):
    """Spend an action that was resolved at the table, and set off whatever it triggers."""

    for_players = ForPlayers("kind", "check")
    check: Annotated[bool, about("it needed a check, as an Attack always does")] = False

    def run(self, fight: Fight) -> None:
        kind = read_choice("action", self.kind, sheet.ACTIONS)
        facts = frozenset(["check"] if self.check or kind == "attack" else [])
        with actions.take(
            fight, fight.find(self.who), kind, message("does.act"), facts, by=self.by
        ):
            pass


class Check(commands.ActionCommand, frozen=True, kw_only=True):
    """Make a check. It costs an action only with action=."""

    args = ("who", "skill")
    aliases = ("test",)
    for_players = ForPlayers(
        *("skill", "tn", "action", "target", "ring", "invocation", "spoken"),
        *rolls.PLAYERS_SAY,
        allies=("assist",),
    )
    skill: Annotated[str, about("the skill")]
    tn: Annotated[Count, about("its TN, before modifiers")]
    action: Annotated[ActionType | None, about("the type of action that it is")] = None
    target: Annotated[str | None, about("who it is aimed at", names="creature")] = None
    ring: Annotated[Ring | None, about("outside a fight, a ring other than the stance's")] = None
    invocation: rolls.Invocation = False
    spoken: rolls.Spoken = False
    keep: rolls.Keep = ()
    spend: rolls.Spends = ()
    assist: rolls.Assist = ()
    void_point: rolls.VoidPoint = False

    def run(self, fight: Fight) -> None:
        who, kind = fight.find(self.who), self.action or ""
        skill = find_skill(self.skill, (*sheet.SKILLS, *who.skills))
        target = fight.find(self.target) if self.target else None
        spoken = self.spoken or self.invocation
        stated = [
            "check",
            kind,
            "invocation" if self.invocation else "",
            "spoken" if spoken else "",
        ]
        facts, names = frozenset(filter(None, stated)), (target.name,) if target else ()
        what = message("does.act", aimed=bool(target)) if kind else None
        with actions.take(fight, who, kind, what, facts, targets=names, by=self.by):
            if fight.scene.round and self.ring and who.stance not in (None, self.ring):
                fight.refuse(message("l5r.stance-ring", who, ring=who.stance))
            if spoken:
                mark(who, "spoke", who.begun)
            sort = Resistance if fight.table.has_called("saved") else SkillCheck
            check = rolls.prepare(
                fight,
                sort,
                who,
                message("l5r.plain-check"),
                skill,
                self.tn,
                facts,
                target=target,
                ring=self.ring,
            )
            rolls.reinforce(fight, check, skill, self.assist, self.void_point)
            try:
                rolls.make(fight, check, self.keep, self.spend)
            except Deferred:
                raise InvalidCommand("Nothing hangs on this check: make it later.") from None


class Guard(commands.ActionCommand, frozen=True, kw_only=True):
    """Guard yourself or another until your next turn: a Support action, Tactics at TN 1."""

    args = ("who", "target")
    for_players = ForPlayers("target", *rolls.PLAYERS_SAY, allies=("assist",))
    target: Annotated[str | None, about("who is guarded; else oneself", names="creature")] = None
    keep: rolls.Keep = ()
    spend: rolls.Spends = ()
    assist: rolls.Assist = ()
    void_point: rolls.VoidPoint = False

    def run(self, fight: Fight) -> None:
        who = fight.find(self.who)
        wards = living(fight, (fight.find(self.target).name,)) if self.target else []
        facts, names = frozenset({"support", "check", "guard"}), tuple(it.name for it in wards)
        with actions.take(
            fight, who, "support", message("l5r.guards"), facts, targets=names, by=self.by
        ):
            check = rolls.prepare(
                fight, SkillCheck, who, message("text", text="Guard"), "tactics", 1, facts
            )
            rolls.reinforce(fight, check, "tactics", self.assist, self.void_point)
            check.other = next(iter(names), None)
            roll = rolls.make(fight, check, self.keep, self.spend)
            if roll.passed:
                ward = wards[0] if wards else who
                effects.apply(fight, ward, ("guarded",), who.name, amount=1 + roll.bonus // 2)


class CalmingBreath(commands.ActionCommand, frozen=True, kw_only=True):
    """Shed 1 strife and 1 fatigue, where each is above half its limit: a Support action."""

    aliases = ("breathe", "calm")
    for_players = ForPlayers()

    def run(self, fight: Fight) -> None:
        who = fight.find(self.who)
        with actions.take(fight, who, "support", message("l5r.breathes"), by=self.by):
            high = [
                pool
                for pool, limit in sheet.LIMITS.items()
                if getattr(who, pool) and 2 * getattr(who, pool) > sheet.derived(fight, who, limit)
            ]
            for pool in high:
                if pool == "fatigue" and (bans := fight.rules(Forbid, who, "heal")):
                    fight.note(because(message("l5r.sheds-nothing", who), bans))
                else:
                    strain.ease(fight, who, pool, 1)
            if not high:
                fight.note(message("l5r.already-calm", who))


class Move(commands.Move, frozen=True, kw_only=True):
    """Move by range bands. The first of a turn is free; more takes a Movement action."""

    for_players = ForPlayers("distance", "toward", "knows")
    distance: Annotated[Count, about("how many range bands")]

    def run(self, fight: Fight) -> None:
        who = fight.find(self.who)
        _travel(fight, who, self.distance, self.situation(fight, who), self.by, maneuver=False)


class Maneuver(commands.ActionCommand, frozen=True, kw_only=True):
    """Move one range band besides the free one: a Movement action."""

    for_players = ForPlayers()

    def run(self, fight: Fight) -> None:
        who = fight.find(self.who)
        _travel(fight, who, 1, Situation(frozenset({"walk"}), who.name), self.by, maneuver=True)


def _travel(
    fight: Fight, who: Creature, bands: int, at: Situation, by: str | None, *, maneuver: bool
) -> None:
    fight.permit(who, "move", at, message("cannot.move", who, mode="walk", toward=at.target))
    slowing = fight.rules(Modify, who, "speed", at)
    dearer = fight.rules(Modify, who, "step-cost", at)
    bought = this_turn(who, opportunity.STEPPED)
    most = int(modified((sheet.USUAL_SPEED if who.speed is None else who.speed) + bought, slowing))
    total = (who.moved or 0) + bands * modified(1, dearer)
    if total > most:
        fight.refuse(because(message("l5r.too-far", who, most=max(0, most)), [*slowing, *dearer]))
    maneuver = maneuver or (total > FREE_BANDS + bought and not this_turn(who, "maneuvered"))
    if not maneuver:
        actions.require_turn(fight, who)
    what = message("l5r.moves", bands=bands, toward=at.target)
    with actions.take(fight, who, "movement" if maneuver else "", what, at.facts, by=by):
        if fight.scene.round:
            who.moved = total
            if maneuver:
                mark(who, "maneuvered", who.begun)
        if bands:
            fire(fight, who, "moved", at)
