"""Turning the counts from many fights into a report."""

from collections import Counter
from collections.abc import Iterator

from saveends.analysis.reports import DRAW, Estimate, Report
from saveends.basics.names import roll_call
from saveends.engine.state.messages import Message, message
from saveends.simulation.arena import Arena, Tally


def report_on(arena: Arena, tally: Tally, seed: int, asked: int) -> Report:
    """The report on a tally of this arena's fights."""
    fights, book = tally.winners.total(), arena.fight.book
    uptime: Counter[str] = Counter()
    for conditions, turns in sorted(tally.held.items()):
        uptime.update({name: turns for name in conditions if name in book.names})
    wins = {side: tally.winners[side] for side in arena.sides}
    return Report(
        seed=seed,
        fights=fights,
        interrupted=fights < asked,
        turns=tally.turns,
        wins=wins,
        draws=tally.winners[DRAW],
        win_rates={side: Estimate.share(count, fights) for side, count in wins.items()},
        mean_rounds=Estimate.mean(tally.rounds),
        rounds=dict(sorted(tally.rounds.items())),
        drops={name: tally.drops[name] / fights for name in arena.fight.roster.names},
        uptime={name: turns / tally.held.total() for name, turns in uptime.most_common()},
        not_modelled=[str(caveat) for caveat in _not_modelled(arena)],
    )


def _not_modelled(arena: Arena) -> Iterator[Message]:
    fight, tactics = arena.fight, arena.tactics
    yield message("simulation.no-map")
    creatures = fight.living()
    abilities = {
        (it.like or it.name, a.name): a for it in creatures for a in tactics.known[it.name]
    }
    used = [attack for attack in abilities.values() if tactics.is_usable(attack)]
    partial = sum(not tactics.is_automated(fight, attack) for attack in used)
    traits = sum(
        not fight.readings.of_trait(creature, trait).runs_unaided
        for creature in {(it.like, it.traits, it.muted): it for it in creatures}.values()
        for trait in fight.readings.printed_traits(creature)
    )
    idle = len(abilities) - len(used)
    yield message("simulation.abilities", count=len(abilities), idle=idle, partial=partial)
    yield message("simulation.traits", count=traits)
    if unarmed := [it.name for it in creatures if not tactics.attacks[it.name]]:
        yield message("simulation.unarmed", names=roll_call(unarmed))
    if endless := [it.name for it in creatures if not tactics.can_drop(it)]:
        pool = fight.game.health.word
        yield message("simulation.endless", pool=pool, names=roll_call(endless))
