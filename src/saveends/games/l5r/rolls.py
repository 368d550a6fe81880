"""The check: roll ring and skill dice, keep some, explode, then take the strife."""

import re
from collections.abc import Sequence
from typing import Annotated, ClassVar, TypeVar

from saveends.engine import commands, health
from saveends.engine.dice import Branches, Chance, Check, Throw, read_saved
from saveends.engine.errors import InvalidCommand, Question
from saveends.engine.events import Roll
from saveends.engine.forms import Positive, about, read_whole
from saveends.engine.reasons import Situation, because, modified
from saveends.engine.rules import Forbid, Modify
from saveends.games.l5r import strain
from saveends.games.l5r.dice import RING_DIE, SKILL_DIE, Face, default_keep, shown, worth_keeping
from saveends.games.l5r.odds import Pool
from saveends.games.l5r.sheet import SKILLS, Character, Ring, Skirmish, ranks

SPENDABLE = 2
"""The opportunity that buys a critical strike."""


class KeptRoll(Roll, frozen=True):
    """`total` is its successes, and `bonus` its bonus successes, Fire stance's included."""

    dice: tuple[int, ...] = ()
    kept: tuple[int, ...] = ()
    """Indexes into `faces`."""
    opportunity: int = 0
    strife: int = 0
    bonus: int = 0

    @property
    def passed(self) -> bool:
        """Whether it reached its TN."""
        return self.result == "success"

    def working(self) -> str:
        counts = [
            "" if self.total is None else f"{self.total} success{'es' * (self.total != 1)}",
            f"{self.bonus} bonus" if self.bonus else "",
            f"{self.opportunity} opportunity" if self.opportunity else "",
            f"{self.strife} strife" if self.strife else "",
        ]
        if not self.faces:
            return ", ".join(filter(None, [*counts, "announced"]))
        letters = [face.letters for face in shown(self.dice, self.faces)]
        kept = " ".join(letters[index] for index in self.kept) or "nothing"
        pool = len(letters) - sum("E" in letters[index] for index in self.kept)
        thrown = " + ".join(" ".join(part) for part in (letters[:pool], letters[pool:]) if part)
        return f"[{thrown}] keeps {kept} = {', '.join(filter(None, counts))}"


class SkillCheck(Check):
    """`dice` is the pool and `target` the TN. Once it is thrown, explosions join `dice`."""

    calls: ClassVar[tuple[str, ...]] = ("successes", "strife", "opportunity", "total")
    limit: int = 1
    """How many dice of the pool may be kept."""
    no_strife: Sequence[object] = ()
    """Why no die that shows strife may be kept, if none may."""
    bonus_per_strife: int = 0
    at: Situation = Situation()
    kept: tuple[int, ...] = ()

    @property
    def pool(self) -> Pool:
        """What the odds depend on."""
        ring, skill = self.dice.count(RING_DIE), self.dice.count(SKILL_DIE)
        return Pool(ring, skill, self.limit, bool(self.no_strife), self.bonus_per_strife)

    def odds(self) -> dict[str, Chance]:
        passing = self.pool.reaches(self.target or 0)
        return {"failure": 1 - passing, "success": passing}

    def branches(self, *sharing: Check) -> Branches:
        """By bonus successes, and by whether there is opportunity enough to spend."""
        tn, pool = self.target or 0, self.pool
        scant = pool.bonuses(tn, opportunity_under=SPENDABLE)
        found: Branches = [(1 - pool.reaches(tn), {"successes": "0"})]
        for bonus, chance in pool.bonuses(tn).items():
            called = {"successes": str(tn + bonus)}
            found.append((scant.get(bonus, 0), called))
            found.append((chance - scant.get(bonus, 0), called | {"opportunity": str(SPENDABLE)}))
        return found

    def read(self, throw: Throw) -> KeptRoll:
        total: int | None
        if isinstance(throw, dict):
            total, result = self.announced(throw)
            opportunity, strife = _count(throw, "opportunity"), _count(throw, "strife")
            numbers: tuple[int, ...] = ()
        else:
            numbers, faces = throw, shown(self.dice, throw)
            total = opportunity = strife = 0
            for index in self.kept:
                total += faces[index].successes
                opportunity += faces[index].opportunity
                strife += faces[index].strife
            result = self.judge(None, total)
        spare = 0 if total is None else total - (self.target or 0)
        bonus = max(0, spare) + strife * self.bonus_per_strife if result == "success" else 0
        return KeptRoll(
            *(self.who.name, self.what, numbers, total, result, self.target, self.against),
            *(self.reasons, self.dice, self.kept, opportunity, strife, bonus),
        )

    def announced(self, called: dict[str, str]) -> tuple[int | None, str]:
        key = "successes" if "successes" in called else "total"
        if key not in called:
            raise InvalidCommand("An announced check needs its successes, as in successes=2.")
        total = _count(called, key)
        return total, self.judge(None, total)


class Resistance(SkillCheck):
    """A check that the table may also answer with saved=yes, no or later."""

    calls = (*SkillCheck.calls, "saved")

    def branches(self, *sharing: Check) -> Branches:
        odds = self.odds()
        return [(odds["failure"], {"saved": "no"}), (odds["success"], {"saved": "yes"})]

    def announced(self, called: dict[str, str]) -> tuple[int | None, str]:
        if "saved" not in called:
            return super().announced(called)
        result = "success" if read_saved(called["saved"]) else "failure"
        return super().announced(called)[0] if called.keys() & _TOTALS else None, result


class _Explosion(Check):
    calls = ()


K = TypeVar("K", bound=SkillCheck)
_TOTALS = ("successes", "total")


def _count(called: dict[str, str], key: str) -> int:
    if (count := read_whole(key, called.get(key, "0"))) < 0:
        raise InvalidCommand(f"{key} must be at least 0, not {count}.")
    return count


def prepare(
    fight: Skirmish,
    kind: type[K],
    who: Character,
    what: str,
    skill: str,
    tn: int,
    facts: frozenset[str] = frozenset(),
    *,
    target: Character | None = None,
    ring: Ring | None = None,
) -> K:
    """A check on the ring of the roller's stance, or on `ring`, with every modifier counted."""
    ring = ring or fight.need(who, "stance")
    if target:
        fight.need(target, "stance")
    facts |= {"check", ring, skill} if skill in SKILLS else {"check", ring}
    at = Situation(facts, who.name, target.name if target else None)
    changes = fight.roll_modifiers(who, target, at)
    no_strife = fight.rules(Forbid, who, "keep-strife", at)
    fierce = fight.rules(Modify, who, "bonus-per-strife", at)
    size = 0 if fight.table.announces(kind) else fight.need(who, ring)
    return kind(
        who,
        f"{what} ({skill.capitalize()}, {ring.capitalize()})",
        (RING_DIE,) * size + (SKILL_DIE,) * ranks(who, skill),
        target=max(1, int(modified(tn, changes))),
        against=at.target,
        reasons=[*changes, *no_strife, *fierce],
        limit=size,
        no_strife=no_strife,
        bonus_per_strife=int(modified(0, fierce)),
        at=at,
    )


def make(fight: Skirmish, check: SkillCheck, keep: tuple[int, ...] = ()) -> KeptRoll:
    """Roll a check, log it, and take what its strife costs. `keep` counts positions from 1."""
    who = fight.creatures[check.who.name]
    throw = fight.table.throw(fight, check)
    if not isinstance(throw, dict):
        throw = _keep_and_explode(fight, check, throw, keep)
    elif keep:
        raise InvalidCommand("keep= picks among dice, and this result was announced.")
    elif _count(throw, "strife"):
        _permit_strife(fight, check)
    roll = check.read(throw)
    fight.events.append(roll)
    if roll.strife:
        calm = fight.rules(Modify, who, "strife-taken", check.at)
        cuts = fight.rules(Modify, who, "fatigue-per-strife", check.at)
        strain.take_strife(fight, who, int(modified(roll.strife, calm)), calm)
        if fatigue := roll.strife * int(modified(0, cuts)):
            health.hurt(fight, who, health.Harm(max(0, fatigue), reasons=[*cuts], loss=True))
    return roll


def _keep_and_explode(
    fight: Skirmish, check: SkillCheck, numbers: tuple[int, ...], keep: tuple[int, ...]
) -> tuple[int, ...]:
    """Settle `check.kept`, and return the pool's faces followed by those of its explosions."""
    faces = shown(check.dice, numbers)
    keep = keep or _ask_what_to_keep(fight, check, faces)
    if keep:
        kept = _picked(fight, check, keep)
    else:
        kept = default_keep(check.dice, faces, check.limit, bool(check.no_strife))
    fresh = kept
    while fresh:
        if check.no_strife and any(faces[index].strife for index in fresh):
            _permit_strife(fight, check)
        if not (more := tuple(check.dice[index] for index in fresh if faces[index].explodes)):
            break
        thrown = fight.table.throw(fight, _Explosion(check.who, "explosive successes", more))
        assert isinstance(thrown, tuple)
        first = len(faces)
        faces += shown(more, thrown)
        numbers += thrown
        check.dice += more
        fresh = [
            index
            for index in range(first, len(faces))
            if index + 1 in keep or _keeps_explosion(fight, check, faces[index])
        ]
        kept += fresh
    if keep and max(keep) > len(faces):
        raise InvalidCommand(f"There is no die {max(keep)} to keep: {len(faces)} were rolled.")
    check.kept = tuple(kept)
    return numbers


def _permit_strife(fight: Skirmish, check: SkillCheck) -> None:
    if check.no_strife:
        fight.refuse(because(f"{check.who.name} cannot keep that.", check.no_strife))


def _picked(fight: Skirmish, check: SkillCheck, keep: tuple[int, ...]) -> list[int]:
    """The indexes of the pool's dice among these positions."""
    if min(keep) < 1 or len(set(keep)) < len(keep):
        raise InvalidCommand("Name each die to keep once, counting from 1, as in keep=1,3.")
    kept = sorted(position - 1 for position in keep if position <= len(check.dice))
    if not kept:
        raise InvalidCommand(f"Keep at least one of the dice 1 to {len(check.dice)}.")
    if len(kept) > check.limit:
        fight.refuse(f"{check.who.name} can keep {check.limit} of the dice, not {len(kept)}.")
    return kept


def _is_consulted(fight: Skirmish, check: SkillCheck, key: str) -> bool:
    """Whoever the engine rolls for unprompted, bar a player's character, it also keeps for."""
    table = fight.table
    at_table = check.who.kind == "pc" or table.table_dice == "all"
    return key in table.chosen or (table.asks and at_table)


def _ask_what_to_keep(fight: Skirmish, check: SkillCheck, faces: list[Face]) -> tuple[int, ...]:
    """The positions that the roller picks; none if it is not asked or has no real choice."""
    key = "resist-keep" if "resist" in check.at.facts else "keep"
    if not _is_consulted(fight, check, key):
        return ()
    useful = [it for it in faces if it.letters != "-" and not (it.strife and check.no_strife)]
    crowded = len(useful) > check.limit and len(set(useful)) > 1
    if not (crowded or any(face.strife for face in useful) or key in fight.table.chosen):
        return ()
    usual = default_keep(check.dice, faces, check.limit, bool(check.no_strife))
    listing = "  ".join(f"{position}:{it.letters}" for position, it in enumerate(faces, 1))
    question = Question(
        check.who.name,
        f"{check.who.name}, {check.what} at TN {check.target}. "
        f"Keep up to {check.limit} of  {listing}",
        default=",".join(str(index + 1) for index in usual),
        reasons=tuple(map(str, check.reasons)),
        target=check.target,
        picks=tuple(face.letters for face in faces),
        most=check.limit,
    )
    answer = fight.table.choose(fight, key, question) or ""
    return tuple(read_whole("keep", word) for word in re.findall(r"[^\s,]+", answer))


def _keeps_explosion(fight: Skirmish, check: SkillCheck, face: Face) -> bool:
    usual = worth_keeping(face, bool(check.no_strife))
    if not face.strife or check.no_strife or not _is_consulted(fight, check, "explosion"):
        return usual
    options = ("keep", "drop") if usual else ("drop", "keep")
    text = f"{check.who.name}'s explosion shows {face.letters}. Keep it?"
    question = Question(check.who.name, text, options=options, default=options[0])
    return (fight.table.choose(fight, "explosion", question) or options[0]) == "keep"


Positions = tuple[Positive, ...]
Keep = Annotated[Positions, about("the dice to keep, by position")]
Assist = Annotated[tuple[str, ...], about("who helps: a die and a keep each", names="creature")]
VoidPoint = Annotated[bool, about("spend a Void point: a ring die and a keep")]


def reinforce(
    fight: Skirmish, check: SkillCheck, skill: str, assist: tuple[str, ...], void_point: bool
) -> None:
    """Add the dice of helpers and of a Void point, and as many to the keep limit."""
    if not (assist or void_point):
        return
    who = fight.creatures[check.who.name]
    dice, reasons = list(check.dice), list(check.reasons)
    for helper in commands.creatures.living(fight, assist):
        if helper is who:
            fight.refuse(f"{who.name} cannot be their own helper.")
        trained = ranks(helper, skill) > 0
        dice.append(SKILL_DIE if trained else RING_DIE)
        reasons.append(f"{helper.name} helps: a {'skill' if trained else 'ring'} die and a keep.")
    if void_point:
        if who.void_points == 0:
            fight.refuse(f"{who.name} has no Void point left.")
        who.void_points = who.void_points and who.void_points - 1
        dice.append(RING_DIE)
        reasons.append("A Void point: a ring die and a keep.")
    check.limit += len(dice) - len(check.dice)
    check.dice, check.reasons = tuple(sorted(dice)), reasons
