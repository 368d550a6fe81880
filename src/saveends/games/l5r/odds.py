"""The exact chances of a pool that is kept by the default, and only then explodes.

A distribution is a dict from a tally to its chance. A tally packs several counts into one
integer, so that adding two tallies adds each count. Only the counts that a question needs are
tallied, and a question about "fewer than n" drops the rest as it goes, which keeps the dicts small.
"""

from collections import defaultdict
from functools import lru_cache
from itertools import groupby
from math import comb
from typing import NamedTuple

from saveends.basics import limits
from saveends.games.l5r.dice import FACES, RING_DIE, SKILL_DIE, Face, preference, worth_keeping

Spread = dict[int, float]

_SPAN = 1 << 32
_SUCCESS, _OPPORTUNITY, _RING_BURST, _SKILL_BURST = (1 << 32 * place for place in range(1, 5))
_NEGLIGIBLE = 1e-17


class _Query(NamedTuple):
    """How to score kept dice, and which outcomes to count. A bound of 0 is no bound."""

    no_strife: bool
    per_strife: int = 0
    successes_under: int = 0
    opportunity_under: int = 0

    def tally(self, face: Face) -> int:
        """What keeping a face adds: its score, and the counts that have a bound."""
        if not worth_keeping(face, self.no_strife):
            return 0
        return (
            face.successes
            + face.strife * self.per_strife
            + face.successes * _SUCCESS * bool(self.successes_under)
            + face.opportunity * _OPPORTUNITY * bool(self.opportunity_under)
        )

    def pruned(self, spread: Spread) -> Spread:
        """The tallies that are within the bounds, and likely enough to matter."""
        return {
            tally: chance
            for tally, chance in spread.items()
            if chance > _NEGLIGIBLE
            and tally // _SUCCESS % _SPAN < (self.successes_under or 1)
            and tally // _OPPORTUNITY % _SPAN < (self.opportunity_under or 1)
        }


class Pool(NamedTuple):
    """Dice about to be rolled, and how they may be kept."""

    ring: int
    skill: int
    limit: int
    no_strife: bool = False
    bonus_per_strife: int = 0

    def reaches(self, tn: int) -> float:
        """The chance of at least this many successes."""
        tails = _tails(self.ring, self.skill, self.limit, self.no_strife)
        return tails[max(0, tn)] if tn < len(tails) else 0.0

    def bonuses(self, tn: int, opportunity_under: int = 0) -> Spread:
        """The chance of passing with each number of bonus successes."""
        query = _Query(self.no_strife, max(0, self.bonus_per_strife), 0, opportunity_under)
        scores = _scores(self.ring, self.skill, self.limit, query)
        if not query.per_strife:
            return {score - tn: chance for score, chance in scores.items() if score >= tn}
        # Strife adds to the score, but cannot make a check pass.
        short = _scores(self.ring, self.skill, self.limit, query._replace(successes_under=tn))
        passing = ((score, chance - short.get(score, 0)) for score, chance in scores.items())
        return {score - tn: chance for score, chance in passing if score >= tn and chance > 0}

    def successes(self, tn: int, opportunity_under: int = 0) -> Spread:
        """The chance of each number of successes, bonus ones included. Any failure is 0."""
        passing = {tn + bonus: it for bonus, it in self.bonuses(tn, opportunity_under).items()}
        whole = self._replace(bonus_per_strife=0).bonuses(0, opportunity_under)
        failing = sum(whole.values()) - sum(passing.values())
        if opportunity_under == 1 and not (self.skill or self.no_strife):
            failing -= RING_DIE**-self.ring  # one die must be kept, though every one shows OT
        return {0: failing, **passing}


def inflicting(attack: Pool, tn: int, defense: Pool, resist_tn: int) -> float:
    """The chance that an attack passes and is not resisted."""
    return sum(
        chance * (1 - defense.reaches(resist_tn + bonus // 2))
        for bonus, chance in attack.bonuses(tn).items()
    )


@lru_cache(maxsize=1024)
def _tails(ring: int, skill: int, limit: int, no_strife: bool) -> list[float]:
    scores = _scores(ring, skill, limit, _Query(no_strife))
    tails = [0.0] * (max(scores) + 2)
    for score in range(max(scores), 0, -1):
        tails[score] = tails[score + 1] + scores.get(score, 0)
    tails[0] = 1.0
    return tails


@lru_cache(maxsize=1024)
def _scores(ring: int, skill: int, limit: int, query: _Query) -> Spread:
    """The chance of each score, explosions included."""
    limits.within(ring + skill, limits.ODDS_POOL, "dice in a pool whose odds are worked out")
    whole: Spread = defaultdict(float)
    for kept, chance in _kept(ring, skill, limit, query).items():
        bursts, tally = divmod(kept, _RING_BURST)
        skill_bursts, ring_bursts = divmod(bursts, _SPAN)
        for more, odds in _bursts(ring_bursts, skill_bursts, query).items():
            whole[tally + more] += chance * odds
    scores: Spread = defaultdict(float)
    for tally, chance in query.pruned(whole).items():
        scores[tally % _SPAN] += chance
    return dict(scores)


@lru_cache(maxsize=64)
def _picks(query: _Query) -> list[tuple[int, int, float]]:
    """The faces in the order kept: each one's die, tally, and chance given none of the earlier."""
    faces = sorted(
        (preference(sides, face), sides, tally + face.explodes * burst)
        for sides, burst in ((RING_DIE, _RING_BURST), (SKILL_DIE, _SKILL_BURST))
        for face in FACES[sides].values()
        if (tally := query.tally(face))
    )
    left = {RING_DIE: RING_DIE, SKILL_DIE: SKILL_DIE}
    picks = []
    for tally, alike in groupby(faces, key=lambda face: face[2]):
        dice = [sides for _, sides, _ in alike]
        for sides in dict.fromkeys(dice):
            picks.append((sides, tally, dice.count(sides) / left[sides]))
            left[sides] -= dice.count(sides)
    return picks


def _kept(ring: int, skill: int, limit: int, query: _Query) -> Spread:
    """The tally of the kept dice, found by asking how many dice show each face in turn."""
    open_: dict[tuple[int, int], Spread] = {(ring, skill): {0: 1.0}}
    full: Spread = defaultdict(float)
    for sides, tally, chance in _picks(query):
        earlier, open_ = open_, defaultdict(lambda: defaultdict(float))
        for (rings, skills), spread in earlier.items():
            room = limit - (ring - rings) - (skill - skills)
            dice = rings if sides == RING_DIE else skills
            for count in range(dice + 1):
                odds = comb(dice, count) * chance**count * (1 - chance) ** (dice - count)
                rest = (rings - count, skills) if sides == RING_DIE else (rings, skills - count)
                into, added = full if count >= room else open_[rest], tally * min(count, room)
                for so_far, weight in spread.items():
                    into[so_far + added] += weight * odds
    for spread in open_.values():
        for so_far, weight in spread.items():
            full[so_far] += weight
    return query.pruned(full)


@lru_cache(maxsize=4096)
def _bursts(ring: int, skill: int, query: _Query) -> Spread:
    """The tally of so many extra dice, each of which may explode in turn."""
    if not (ring or skill):
        return {0: 1.0}
    sides = SKILL_DIE if skill else RING_DIE
    tallies: dict[bool, Spread] = {True: defaultdict(float), False: defaultdict(float)}
    for face in FACES[sides].values():
        tallies[face.explodes and bool(query.tally(face))][query.tally(face)] += 1 / sides
    rolling = _bursts(ring - (not skill), max(0, skill - 1), query)
    settled: Spread = defaultdict(float)
    # A die's tally is a run of explosions and one last face; the order of adding does not matter.
    rolling = _combined(rolling, tallies[False], query)
    while rolling:
        for tally, chance in rolling.items():
            settled[tally] += chance
        rolling = _combined(rolling, tallies[True], query)
    return dict(settled)


def _combined(first: Spread, second: Spread, query: _Query) -> Spread:
    both: Spread = defaultdict(float)
    for more, odds in second.items():
        for tally, chance in first.items():
            both[tally + more] += chance * odds
    return query.pruned(both)
