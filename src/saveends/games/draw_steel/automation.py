"""How much of a creature's printed text the engine runs by itself."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from saveends.basics.names import plural
from saveends.engine.play.fight import AnyFight
from saveends.engine.state.records import Block
from saveends.games.common.automation import result_runs
from saveends.games.draw_steel import passages
from saveends.games.draw_steel.heroes import features
from saveends.rules.prose.readings import Kind, Speaker

SHOWN_TIER = "Tier result "
"""What starts the line for a tier that is only shown, so that it can be counted as one."""
_TIERS = ("t1", "t2", "t3")
_SAMPLE = 100
"""Reading prose is slow, so a larger import is judged by this many passages, evenly spread."""


class _Prose(NamedTuple):
    """A rider, trait or trigger. Its `kind` is None if it is never read."""

    text: str
    kind: Kind | None
    speaker: Speaker
    is_trigger: bool = False
    is_built_in: bool = False
    """Whether it is of a class feature, which runs by its name."""


def report(fight: AnyFight, blocks: Sequence[Block]) -> str:
    """How many of an import's tier results, and of its other passages, run whole."""
    tiers: list[bool] = []
    prose: list[_Prose] = []
    for block in blocks:
        speaker = fight.readings.speaker_of(block.name, block.traits, block.abilities)
        speaker = replace(speaker, skimmed=True)
        no_rules = fight.game.sheets.asides
        traits = (it for it in block.traits if it.standing or it.name not in no_rules)
        prose += [_Prose(it.text, "trait" if it.standing else None, speaker) for it in traits]
        for name, options in block.abilities.items():
            is_built_in = block.is_hero and features.is_built_in(name)
            tiers += [result_runs(fight, options[key], speaker) for key in _TIERS if key in options]
            kind: Kind = "answer" if "triggered" in options.get("action", "") else "rider"
            for it in passages.split(options.get("effect", "")):
                if it.heading.startswith(SHOWN_TIER):
                    tiers.append(False)
                elif is_built_in:
                    prose.append(_Prose(it.text, None, speaker, is_built_in=True))
                else:
                    at_times = passages.cost_of(it) or it.heading == passages.STRAINED
                    read = kind if it.runs or at_times else None
                    prose.append(_Prose(it.text, read, speaker, it.heading == passages.TRIGGER))
    said = [f"{_share(tiers, 'tier result')} run whole."] if tiers else []
    if prose:
        count = min(_SAMPLE, len(prose))
        sample = [_runs(fight, prose[n * len(prose) // count]) for n in range(count)]
        among = f", in a sample of the {len(prose):,}" if count < len(prose) else ""
        said.append(
            f"{_share(sample, 'passage')} of traits, effects and triggers run whole{among}."
        )
    return " ".join(["Automated:", *said]) if said else ""


def _runs(fight: AnyFight, it: _Prose) -> bool:
    grammar = fight.readings.prose
    if it.is_built_in:
        return True
    if it.is_trigger:
        return grammar.trigger(it.text, it.speaker) is not None
    return it.kind is not None and grammar.read(it.text, it.kind, it.speaker).runs_whole


def _share(runs: Sequence[bool], what: str) -> str:
    return f"{sum(runs):,} of {plural(len(runs), what)} ({sum(runs) * 100 // len(runs)}%)"
