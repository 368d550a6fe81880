"""How damage, healing and death go in a game."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Generic

from saveends.engine.game.pools import Pool
from saveends.engine.play import health
from saveends.engine.play.fight import C, Fight, S
from saveends.engine.play.health import Harm
from saveends.engine.play.triggers import fire
from saveends.rules.language import React


class HealthRules(Generic[C, S]):
    """As it stands: health counts down, and a creature dies at 0."""

    word = "health"

    def pools(self) -> tuple[Pool, ...]:
        """What a fight can cost a creature: its health, and then whatever else outlasts one."""
        name = self.word.upper() if len(self.word) < 3 else self.word.capitalize()
        return (Pool(name, "health", attrgetter("max_health")),)

    def ask_limit(self, fight: Fight[C, S], creature: C) -> None:
        """Before harm lands, ask how much a creature can take, if nobody has said."""
        health.ask_maximum(fight, creature)

    def hurt_together(self, fight: Fight[C, S], harms: Sequence[tuple[C, Harm]]) -> None:
        """Deal all the damage of one blow."""
        for creature, harm in harms:
            health.hurt(fight, creature, harm)

    def mitigate(self, fight: Fight[C, S], creature: C, harm: Harm) -> None:
        """Change damage before it lands, giving the harm a reason for each change."""
        health.apply_modifiers(fight, creature, harm)

    def wound(self, fight: Fight[C, S], creature: C, harm: Harm) -> None:
        """Land damage that nothing further will reduce."""
        health.wound(fight, creature, harm)

    def heal(self, fight: Fight[C, S], creature: C, amount: int) -> None:
        """Restore health."""
        health.heal(fight, creature, amount)

    def is_slain(self, creature: C) -> bool:
        """Whether a creature's health is low enough to kill it."""
        return creature.health is not None and creature.health <= 0

    def left_or_returned(self, fight: Fight[C, S], creature: C) -> None:
        """See what it means for others that a creature has died, left or been revived."""

    def down(self, fight: Fight[C, S], creature: C) -> None:
        """Drop a creature at the table's word, as running out of health would."""
        if creature.health is not None:
            creature.health = min(creature.health, 0)
            health.check_death(fight, creature)
        elif fight.rules(React, creature, "dropped"):
            fire(fight, creature, "dropped")
        else:
            health.kill(fight, creature)
