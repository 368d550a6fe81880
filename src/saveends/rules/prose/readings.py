"""What a passage of printed text comes to."""

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Literal

from msgspec import Struct

from saveends.rules.language import AnyRule, React

Kind = Literal["trait", "rider", "answer", "result", "area"]
"""What a passage belongs to, which settles who bears its rules and when they act.

trait   Its creature bears them always.
rider   The user of an ability bears them while it is resolved. What is done is on `used`.
answer  The same for a triggered action. What changes the triggering action is on `answer`.
result  One clause of a roll's result. What is done to its one `target` is on `used`.
area    Those inside an area bear them, and its owner is their source.
"""


class Speaker(Struct, frozen=True, cache_hash=True):
    """Whose text it is."""

    name: str = ""
    """`Orc Juggernaut`, whom its own text may call `the juggernaut`."""
    passages: tuple[str, ...] = ()
    """All of its text, any of which may say what a state such as `burning` does."""
    skimmed: bool = False
    """Whether such states are put on with no rules, which is enough to count how much runs."""


class Sentence(Struct, frozen=True):
    """One printed sentence, and its rules. `shown` is as much of it as is left to the table."""

    text: str
    rules: tuple[AnyRule, ...] = ()
    shown: str = ""
    understood: str = ""
    """What runs, in plain words, to be set beside the printed text."""
    only_scenery: bool = False
    """All that it leaves to the table is about the map or the story."""
    repeats: bool = False
    """Its rules count once for each time that its passage is paid for."""

    @property
    def reminds(self) -> bool:
        """Whether its rules do no more than show it at the right moment."""
        return self.shown == self.text and not self.understood


class Reading(Struct, frozen=True, dict=True):
    """A passage. Its sentences run independently of each other."""

    sentences: tuple[Sentence, ...] = ()

    @cached_property
    def rules(self) -> tuple[AnyRule, ...]:
        """All that runs."""
        return tuple(rule for sentence in self.sentences for rule in sentence.rules)

    @cached_property
    def on_declared(self) -> tuple[React, ...]:
        """Of an ability's rules, what it does before its roll."""
        return self._reactions("declared")

    @cached_property
    def on_use(self) -> tuple[React, ...]:
        """Of an ability's rules, what it does once it has landed."""
        return self._reactions("used")

    @cached_property
    def on_answer(self) -> tuple[React, ...]:
        """Of a triggered action's, what it changes in the action that it answers."""
        return self._reactions("answer")

    @cached_property
    def meanwhile(self) -> tuple[AnyRule, ...]:
        """The rest, which its user has while it is being resolved."""
        timed = (*self.on_declared, *self.on_use, *self.on_answer)
        return tuple(it for it in self.rules if it not in timed)

    def changed(self, change: Callable[..., "Reading"], *terms: Hashable) -> "Reading":
        """What `change` makes of it on these terms, worked out only once."""
        if (change, terms) not in self._changes:
            self._changes[change, terms] = change(self, *terms)
        return self._changes[change, terms]

    @cached_property
    def _changes(self) -> dict[Hashable, "Reading"]:
        return {}

    def _reactions(self, event: str) -> tuple[React, ...]:
        return tuple(
            it for it in self.rules if isinstance(it, React) and it.subjects[:1] == (event,)
        )

    @property
    def shown(self) -> str:
        """All that is left to the table."""
        return " ".join(filter(None, (sentence.shown for sentence in self.sentences)))

    @property
    def may_refuse(self) -> bool:
        """Whether it limits when, or on whom, its ability can be used."""
        return any(it.do in ("refuse", "ration") for it in self.on_declared)

    @property
    def runs_whole(self) -> bool:
        """Whether it has rules, and leaves the table nothing but the map and the story."""
        return any(it.rules and not it.reminds for it in self.sentences) and all(
            it.only_scenery or not it.shown for it in self.sentences
        )

    @property
    def understood(self) -> str:
        """What runs, in plain words."""
        return " ".join(filter(None, (sentence.understood for sentence in self.sentences)))


NO_TEXT = Reading()


Party = Literal["actor", "affected"]
"""One of the two creatures in an event."""


class Cue(Struct, frozen=True):
    """One event at which a triggered action may be taken: any that this rule would answer."""

    rule: React
    triggerer: Party = "actor"
    """Who the text means by `the triggering creature`."""
    target: Party | None = None
    """Who the triggered action's target must be, if the trigger speaks of `the target`."""


Trigger = tuple[Cue, ...]
