"""Making a check: gather the dice, keep some, explode, then take the strife."""

import re
from typing import Annotated, TypeVar

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import Positive, about, read_whole
from saveends.engine import commands
from saveends.engine.play import health
from saveends.engine.play.dice import ExtraDice
from saveends.engine.play.triggers import fire
from saveends.engine.state.messages import Message, because, message
from saveends.engine.state.questions import Question
from saveends.engine.state.situation import Situation, joined, modified
from saveends.games.l5r import opportunity, strain
from saveends.games.l5r.checks import KeptRoll, SkillCheck, read_count
from saveends.games.l5r.dice import RING_DIE, SKILL_DIE, Face, default_keep, shown, worth_keeping
from saveends.games.l5r.sheet import SKILLS, Creature, Fight, Ring, need_ranks, ranks
from saveends.rules.language import Forbid, Modify

K = TypeVar("K", bound=SkillCheck)


def prepare(
    fight: Fight,
    kind: type[K],
    who: Creature,
    what: Message,
    skill: str,
    tn: int,
    facts: frozenset[str] = frozenset(),
    *,
    target: Creature | None = None,
    ring: Ring | None = None,
) -> K:
    """A check on the ring of the roller's stance, or on `ring`, with every modifier counted."""
    ring = ring or fight.need(who, "stance")
    if target:
        fight.need(target, "stance")
    facts = joined(facts, "check", ring, skill if skill in SKILLS else "check")
    at = Situation(facts, who.name, target.name if target else None)
    changes = fight.roll_modifiers(who, target, at)
    no_strife = fight.rules(Forbid, who, "keep-strife", at)
    fierce = fight.rules(Modify, who, "bonus-per-strife", at)
    size = trained = 0
    if not fight.table.announces(kind):
        size, trained = fight.need(who, ring), need_ranks(fight, who, skill)
    return kind(
        who,
        message("l5r.check", what=what, skill=skill, ring=ring),
        (RING_DIE,) * size + (SKILL_DIE,) * trained,
        target=max(1, int(modified(tn, changes))),
        against=at.target,
        reasons=[*changes, *no_strife, *fierce],
        limit=size,
        no_strife=no_strife,
        bonus_per_strife=int(modified(0, fierce)),
        at=at,
        other=at.target,
        conditions=who.conditions,
    )


def make(
    fight: Fight, check: SkillCheck, keep: tuple[int, ...] = (), spend: tuple[str, ...] = ()
) -> KeptRoll:
    """Make a check whole: `roll_and_spend`, then say what opportunity is left."""
    roll = roll_and_spend(fight, check, keep, spend)
    if check.left:
        opportunity.report_the_rest(fight, check)
    return roll


def roll_and_spend(
    fight: Fight, check: SkillCheck, keep: tuple[int, ...], spend: tuple[str, ...]
) -> KeptRoll:
    """Roll a check, log it, take its strife and buy `spend`. `keep` counts positions from 1."""
    who = fight.creatures[check.who.name]
    if spend or fight.now.amendments:
        opportunity.plan(fight, who, check, spend)
    throw = fight.table.throw(fight, check)
    if not isinstance(throw, dict):
        throw = _keep_and_explode(fight, check, throw, keep)
    elif keep:
        raise InvalidCommand("keep= picks among dice, and this result was announced.")
    elif read_count(throw, "strife"):
        _permit_strife(fight, check)
    roll = check.read(throw)
    fight.game.dice.report(fight, roll)
    if strife := roll.strife:
        calm = fight.rules(Modify, who, "strife-taken", check.at)
        cuts = fight.rules(Modify, who, "fatigue-per-strife", check.at)
        check.strife_given = max(0, int(modified(strife, calm)))
        strain.take_strife(fight, who, check.strife_given, calm)
        if fatigue := strife * int(modified(0, cuts)):
            health.hurt(fight, who, health.Harm(max(0, fatigue), reasons=[*cuts], loss=True))
    check.passed, check.left = roll.passed, roll.opportunity
    if check.wishes:
        opportunity.buy(fight, who, check)
    fire(fight, who, "checked", check.at)
    return roll


def _keep_and_explode(
    fight: Fight, check: SkillCheck, numbers: tuple[int, ...], keep: tuple[int, ...]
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
        if not (more := tuple([check.dice[index] for index in fresh if faces[index].explodes])):
            break
        thrown = fight.table.throw(fight, ExtraDice(check.who, message("l5r.explosion"), more))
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


def _permit_strife(fight: Fight, check: SkillCheck) -> None:
    if check.no_strife:
        fight.refuse(because(message("l5r.cannot-keep", check.who), check.no_strife))


def _picked(fight: Fight, check: SkillCheck, keep: tuple[int, ...]) -> list[int]:
    """The indexes of the pool's dice among these positions."""
    if min(keep) < 1 or len(set(keep)) < len(keep):
        raise InvalidCommand(
            "Name each die to keep once, counting from 1, as in keep=1,3.",
            plain="Pick each die to keep once.",
        )
    kept = sorted(position - 1 for position in keep if position <= len(check.dice))
    if not kept:
        raise InvalidCommand(f"Keep at least one of the dice 1 to {len(check.dice)}.")
    if len(kept) > check.limit:
        fight.refuse(message("l5r.keeps-too-many", check.who, most=check.limit, count=len(kept)))
    return kept


def _is_consulted(fight: Fight, check: SkillCheck, key: str) -> bool:
    """Whoever the engine rolls for unprompted, bar a player's character, it also keeps for."""
    table = fight.table
    at_table = check.who.kind == "pc" or table.table_dice == "all"
    if not table.asks:
        return key in table.chosen
    return at_table or table.has_answer(key)


def _ask_what_to_keep(fight: Fight, check: SkillCheck, faces: list[Face]) -> tuple[int, ...]:
    """The positions that the roller picks; none if it is not asked or has no real choice."""
    key = "resist-keep" if "resist" in check.at.facts else "keep"
    if not _is_consulted(fight, check, key):
        return ()
    useful = [it for it in faces if it.letters != "-" and not (it.strife and check.no_strife)]
    crowded = len(useful) > check.limit and len(set(useful)) > 1
    if not (crowded or any(face.strife for face in useful) or key in fight.table.chosen):
        return ()
    usual = default_keep(check.dice, faces, check.limit, bool(check.no_strife))
    picks = tuple(face.letters for face in faces)
    question = Question(
        check.who.name,
        key,
        message(
            "l5r.ask-keep",
            check.who,
            purpose=check.purpose,
            tn=check.target,
            most=check.limit,
            dice=picks,
        ),
        default=",".join(str(index + 1) for index in usual),
        why=tuple(check.reasons),
        target=check.target,
        picks=picks,
        most=check.limit,
    )
    answer = fight.table.choose(fight, question, needed=True) or ""
    return tuple(read_whole("keep", word) for word in re.findall(r"[^\s,]+", answer))


def _keeps_explosion(fight: Fight, check: SkillCheck, face: Face) -> bool:
    usual = worth_keeping(face, bool(check.no_strife))
    if not face.strife or check.no_strife or not _is_consulted(fight, check, "explosion"):
        return usual
    options = ("keep", "drop") if usual else ("drop", "keep")
    prompt = message("l5r.ask-explosion", check.who, face=face.letters)
    question = Question(check.who.name, "explosion", prompt, options=options, default=options[0])
    return (fight.table.choose(fight, question, needed=True) or options[0]) == "keep"


Positions = tuple[Positive, ...]
Keep = Annotated[Positions, about("the dice to keep, by position")]
Spends = Annotated[tuple[str, ...], about("what its opportunity buys, such as calm,reassure:WHO")]
Assist = Annotated[tuple[str, ...], about("who helps: a die and a keep each", names="creature")]
Invocation = Annotated[bool, about("it is an invocation, which is spoken")]
Spoken = Annotated[bool, about("it needs speech")]
VoidPoint = Annotated[bool, about("spend a Void point: a ring die and a keep")]
PLAYERS_SAY = ("keep", "spend", "void-point")
"""The options of any check that are open to a player."""


def reinforce(
    fight: Fight, check: SkillCheck, skill: str, assist: tuple[str, ...], void_point: bool
) -> None:
    """Add the dice of helpers and of a Void point, and as many to the keep limit."""
    if not (assist or void_point):
        return
    who = fight.creatures[check.who.name]
    dice, reasons = list(check.dice), list(check.reasons)
    for helper in commands.creatures.living(fight, assist):
        if helper is who:
            fight.refuse(message("l5r.own-helper", who))
        trained = ranks(helper, skill) > 0
        dice.append(SKILL_DIE if trained else RING_DIE)
        reasons.append(message("l5r.helps", helper, trained=trained))
    if void_point:
        if who.void_points == 0:
            fight.refuse(message("l5r.no-void-point", who))
        who.void_points = who.void_points and who.void_points - 1
        dice.append(RING_DIE)
        reasons.append(message("l5r.void-point"))
    check.limit += len(dice) - len(check.dice)
    check.dice, check.reasons = tuple(sorted(dice)), reasons
