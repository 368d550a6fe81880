"""The rest of a turn: its stance, its budget, moving, checks and the Support actions."""

from typing import Annotated

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import Count, about, read_choice
from saveends.engine import commands
from saveends.engine.commands.creatures import living
from saveends.engine.play import actions, effects
from saveends.engine.play.dice import Deferred
from saveends.engine.play.triggers import fire, mark
from saveends.engine.state.reasons import PLAIN, Situation, because, modified
from saveends.games.l5r import rolls, sheet, strain
from saveends.games.l5r.checks import Resistance, SkillCheck
from saveends.games.l5r.sheet import ActionType, Creature, Fight, Ring, this_turn
from saveends.rules.language import Forbid, Modify

FREE_BANDS = 1


def needs_check(kind: str, at: Situation) -> bool:
    """Whether an action is rolled for. An Attack always is, even one resolved at the table."""
    return kind == "attack" or "check" in at.facts


def over_budget(fight: Fight, who: Creature, kind: str, at: Situation) -> str | None:
    """Why a turn that has had an action has no room for another of a different type."""
    more = fight.rules(Modify, who, "actions", at)
    if len(who.spent) >= modified(1, more):
        return f"{who.name} has no action left this turn."
    if needs_check(kind, at) and this_turn(who, "checked"):
        return because(f"{who.name} has had this turn's action with a check.", more)
    return None


def initiative(fight: Fight, who: Creature, surprised: bool) -> int:
    """Focus or vigilance, and what a Tactics check adds to it."""
    stat = "vigilance" if surprised else "focus"
    score = base = sheet.derived(fight, who, stat)
    if not fight.scene.remind or fight.table.faces or fight.table.called:
        facts = frozenset({"initiative"})
        check = rolls.prepare(fight, SkillCheck, who, "initiative", "tactics", 1, facts)
        roll = rolls.make(fight, check)
        score += 1 + roll.bonus if roll.passed else 0
    fight.note(who, f"{who.name}'s initiative is {score}, from {stat} {base}.")
    return score


def _require_turn(fight: Fight, who: Creature) -> None:
    if fight.scene.round and who.name not in fight.scene.acting:
        fight.refuse(f"It is not {who.name}'s turn.")


class Stance(commands.Command, frozen=True, kw_only=True):
    """Take a stance: in a fight, at the start of one's own turn."""

    args = ("who", "ring")
    who: commands.Whom
    ring: Annotated[Ring, about("the stance's ring")]

    def run(self, fight: Fight) -> None:
        for who in living(fight, self.who):
            if who.stance not in (None, self.ring):
                fight.permit(who, "stance", PLAIN, "change stance")
                started = who.spent or who.moved or who.name not in fight.scene.acting
                if fight.scene.round and started:
                    fight.refuse(
                        f"{who.name} sets a stance at the start of their own turn, before acting."
                    )
            verb = "stays in" if who.stance == self.ring else "takes"
            who.stance = self.ring
            fight.note(who, f"{who.name} {verb} {self.ring.capitalize()} stance.")


class Act(commands.Act, frozen=True, kw_only=True):
    """Spend an action that was resolved at the table, and set off whatever it triggers."""

    check: Annotated[bool, about("it needed a check, as an Attack always does")] = False

    def run(self, fight: Fight) -> None:
        kind = read_choice("action", self.kind, sheet.ACTIONS)
        facts = frozenset(["check"] * (self.check or kind == "attack"))
        with actions.take(fight, fight.find(self.who), kind, "acts", facts, by=self.by):
            pass


class Check(commands.ActionCommand, frozen=True, kw_only=True):
    """Make a check. It costs an action only with action=."""

    args = ("who", "skill")
    aliases = ("test",)
    skill: Annotated[str, about("the skill")]
    tn: Annotated[Count, about("its TN, before modifiers")]
    action: Annotated[ActionType | None, about("the type of action that it is")] = None
    target: Annotated[str | None, about("who it is aimed at", names="creature")] = None
    ring: Annotated[Ring | None, about("outside a fight, a ring other than the stance's")] = None
    invocation: Annotated[bool, about("it is an invocation, which is spoken")] = False
    spoken: Annotated[bool, about("it needs speech")] = False
    keep: rolls.Keep = ()
    assist: rolls.Assist = ()
    void_point: rolls.VoidPoint = False

    def run(self, fight: Fight) -> None:
        who, kind = fight.find(self.who), self.action or ""
        skill = sheet.find_skill(who, self.skill)
        target = fight.find(self.target) if self.target else None
        spoken = self.spoken or self.invocation
        stated = ["check", kind, "invocation" * self.invocation, "spoken" * spoken]
        facts, names = frozenset(filter(None, stated)), (target.name,) if target else ()
        what = ("acts on" if target else "acts") if kind else ""
        with actions.take(fight, who, kind, what, facts, targets=names, by=self.by):
            if fight.scene.round and self.ring and who.stance not in (None, self.ring):
                fight.refuse(f"In a conflict {who.name} rolls the stance's ring, {who.stance}.")
            if spoken:
                mark(who, "spoke", who.begun)
            sort = Resistance if fight.table.called.get("saved") else SkillCheck
            check = rolls.prepare(
                fight, sort, who, "check", skill, self.tn, facts, target=target, ring=self.ring
            )
            rolls.reinforce(fight, check, skill, self.assist, self.void_point)
            try:
                rolls.make(fight, check, self.keep)
            except Deferred:
                raise InvalidCommand("Nothing hangs on this check: make it later.") from None


class Guard(commands.ActionCommand, frozen=True, kw_only=True):
    """Guard yourself or another until your next turn: a Support action, Tactics at TN 1."""

    args = ("who", "target")
    target: Annotated[str | None, about("who is guarded; else oneself", names="creature")] = None
    keep: rolls.Keep = ()
    assist: rolls.Assist = ()
    void_point: rolls.VoidPoint = False

    def run(self, fight: Fight) -> None:
        who = fight.find(self.who)
        wards = living(fight, (fight.find(self.target).name,)) if self.target else []
        facts, names = frozenset({"support", "check", "guard"}), tuple(it.name for it in wards)
        with actions.take(fight, who, "support", "guards", facts, targets=names, by=self.by):
            check = rolls.prepare(fight, SkillCheck, who, "Guard", "tactics", 1, facts)
            rolls.reinforce(fight, check, "tactics", self.assist, self.void_point)
            roll = rolls.make(fight, check, self.keep)
            if roll.passed:
                ward = wards[0] if wards else who
                effects.apply(fight, ward, ("guarded",), who.name, amount=1 + roll.bonus // 2)


class CalmingBreath(commands.ActionCommand, frozen=True, kw_only=True):
    """Shed 1 strife and 1 fatigue, where each is above half its limit: a Support action."""

    aliases = ("breathe", "calm")

    def run(self, fight: Fight) -> None:
        who = fight.find(self.who)
        with actions.take(fight, who, "support", "takes a calming breath", by=self.by):
            high = [
                pool
                for pool, limit in sheet.LIMITS.items()
                if getattr(who, pool) and 2 * getattr(who, pool) > sheet.derived(fight, who, limit)
            ]
            for pool in high:
                if pool == "fatigue" and (bans := fight.rules(Forbid, who, "heal")):
                    fight.note(who, because(f"{who.name} sheds no fatigue.", bans))
                else:
                    strain.ease(fight, who, pool, 1)
            if not high:
                fight.note(who, "Neither strife nor fatigue is above half its limit: no change.")


class Move(commands.Move, frozen=True, kw_only=True):
    """Move by range bands. The first of a turn is free; more takes a Movement action."""

    distance: Annotated[Count, about("how many range bands")]

    def run(self, fight: Fight) -> None:
        toward = fight.find_source(self.toward) if self.toward else None
        facts = frozenset({self.mode} if self.knows else {self.mode, "unaware"})
        who = fight.find(self.who)
        _travel(fight, who, self.distance, Situation(facts, who.name, toward), self.by, False)


class Maneuver(commands.ActionCommand, frozen=True, kw_only=True):
    """Move one range band besides the free one: a Movement action."""

    def run(self, fight: Fight) -> None:
        who = fight.find(self.who)
        _travel(fight, who, 1, Situation(frozenset({"walk"}), who.name), self.by, True)


def _travel(
    fight: Fight, who: Creature, bands: int, at: Situation, by: str | None, maneuver: bool
) -> None:
    toward = f" toward {at.target}" if at.target else ""
    fight.permit(who, "move", at, f"move{toward}")
    slowing = fight.rules(Modify, who, "speed", at)
    dearer = fight.rules(Modify, who, "step-cost", at)
    most = int(modified(sheet.USUAL_SPEED if who.speed is None else who.speed, slowing))
    total = (who.moved or 0) + bands * modified(1, dearer)
    if total > most:
        limit = f"{who.name} moves at most {max(0, most)} range band{'s' * (most != 1)} a turn."
        fight.refuse(because(limit, [*slowing, *dearer]))
    maneuver = maneuver or (total > FREE_BANDS and not this_turn(who, "maneuvered"))
    if not maneuver:
        _require_turn(fight, who)
    what = f"moves {bands} range band{'s' * (bands != 1)}{toward}"
    with actions.take(fight, who, "movement" if maneuver else "", what, at.facts, by=by):
        if fight.scene.round:
            who.moved = total
            if maneuver:
                mark(who, "maneuvered", who.begun)
        if bands:
            fire(fight, who, "moved", at)
