"""Whether the engine runs all of a roll's result."""

from collections.abc import Iterator

from msgspec import structs

from saveends.engine.grammar import read_result
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.results import Manual, Part, result_rules
from saveends.rules.prose.readings import Speaker

_NESTING = (tuple, Part)


def result_runs(fight: AnyFight, text: str, speaker: Speaker) -> bool:
    """Whether a result leaves nothing for the table to apply."""
    readings = (
        fight.readings.prose.read(clause.text, "result", speaker)
        for clause in _unread(read_result(fight, text))
    )
    return all(result_rules(it) and it.runs_whole for it in readings)


def _unread(value: object) -> Iterator[Manual]:
    """The clauses that are left to the grammar of prose, however deep in potencies and choices."""
    if isinstance(value, Manual):
        yield value
    elif isinstance(value, _NESTING):
        for inner in value if isinstance(value, tuple) else structs.astuple(value):
            if isinstance(inner, _NESTING):
                yield from _unread(inner)
