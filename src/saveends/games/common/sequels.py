"""The conditions that an effect turns into, or leaves behind."""

from saveends.basics.errors import InvalidCommand
from saveends.engine.play.fight import AnyFight


def sequel_named(fight: AnyFight, words: tuple[str, ...]) -> tuple[str, ...]:
    """The conditions that typed words stand for. None may need an amount."""
    names = tuple(map(fight.book.find, words))
    for name in names:
        if "{amount}" in (fight.book.conditions[name].label or ""):
            raise InvalidCommand(f"{name} needs an amount of its own, so apply it when it starts.")
    return names
