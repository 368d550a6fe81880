"""The moves of simulated heroes and monsters, and what those cost."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from saveends.analysis import tactics
from saveends.analysis.tactics import ENDLESS, NARROW, TARGET_COUNTS, WIDE, Move
from saveends.engine.play import actions
from saveends.engine.state.questions import Question
from saveends.engine.state.situation import Situation, joined
from saveends.games.common.automation import result_runs
from saveends.games.draw_steel.attacks import Attack, FreeStrike
from saveends.games.draw_steel.heroes.abilities import is_performance
from saveends.games.draw_steel.heroes.surges import MOST
from saveends.games.draw_steel.malice import MALICIOUS_STRIKE, is_monster
from saveends.games.draw_steel.resources import CatchBreath, Tend
from saveends.games.draw_steel.sheet import SURGES, Creature, Fight, highest
from saveends.games.draw_steel.squads import squad_of

_FEATURE = "malice-feature"
"""In the place of a kind of action, for what is bought as a turn starts."""
_SO_MANY = re.compile(rf"(?:^|; )(?:up to |self and )?({'|'.join(TARGET_COUNTS)}) [^;]*$")
_EVERY = re.compile(r"(?:^|; )(?:self and )?(?:each|all) [^;]*$")
_LARGE = re.compile(r"\b(?:[3-9]|\d\d) (?:burst|aura)|\b(?:[4-9]|\d\d) cube")
_A_POINT = 0.25
"""The damage that a point of Malice or of a heroic resource must buy, to be worth spending."""
_MOST_SPENDS = 3
"""Of the amounts that an ability's enhancements can cost, so many are tried."""


class Tactics(tactics.Tactics):
    """A Malice feature, what is free, a maneuver, and then a main action and any extra ones."""

    out = frozenset({"unconscious"})
    telling = frozenset({"dying"})
    remedies = ("escape", "stand")
    kinds = (_FEATURE, "", "free-maneuver", "maneuver", "main")
    off_turn = "villain"
    gives_actions = True
    attacking = frozenset({"take-free-strike", "take-ability"})
    movements = frozenset({"force", "shift", "teleport", "cut-in"})
    on_the_map = tactics.Tactics.on_the_map | {"stability"}

    def __init__(self, fight: Fight) -> None:
        super().__init__(fight)
        monsters = {it.like or it.name: it for it in fight.where(is_monster)}.values()
        attacks = (attack for it in monsters for attack in self.abilities(fight, it))
        self.reserve = max((it.cost for it in attacks if it.t1 and not it.feature), default=0)
        """The Malice that is kept for the monsters' own abilities, and not spent on features."""

    def margin(self, creature: Creature) -> float:
        below_zero = (creature.max_health or 0) // 2 if creature.kind == "pc" else 0
        return self.left(creature) + below_zero

    def low(self, creature: Creature) -> float:
        """A Recovery is worth spending once none of it would be wasted."""
        heals = creature.recovery_value if creature.max_recoveries else ENDLESS
        return max(super().low(creature), self.full(creature) - heals)

    def freshen(self, creature: Creature, lost: int) -> None:
        super().freshen(creature, 0 if creature.kind == "minion" else lost)
        creature.recoveries = creature.max_recoveries
        for name in filter(None, (creature.resource, SURGES)):
            creature.counters[name] = 0

    def counter_worth(self, creature: Creature, counter: str) -> float:
        if counter == SURGES:
            return max(0, highest(creature))
        return _A_POINT if counter in (creature.resource, "Malice", "recoveries") else 0

    def moves(self, fight: Fight, creature: Creature) -> Iterator[Move]:
        yield from super().moves(fight, creature)
        yield Move(FreeStrike(who=creature.name, targets=()), "main")
        if creature.max_health and creature.max_recoveries:
            yield Move(CatchBreath(who=creature.name), "maneuver", limited=True)
            yield Move(Tend(who=creature.name, target=""), "main", limited=True)

    def moves_of(self, fight: Fight, creature: Creature, attack: Attack) -> Iterator[Move]:
        if (creature.kind == "minion" and not attack.minions) or not _can_pay(creature, attack):
            return
        kind, count = self.kind_of(attack), _count_of(attack)
        if not (kind or is_performance(attack.keywords)):
            return  # with no action to take, only its text says when it happens
        is_rationed = kind == "villain" or attack.reading(fight, creature).may_refuse
        move = Move(attack, kind, count, 1, bool(attack.cost or is_rationed), attack.is_area)
        yield move
        for spend in attack.spends(fight, creature):
            if spend.key != "spend":
                continue
            for amount in [*spend.choices][1 : 1 + _MOST_SPENDS]:
                if _can_pay(creature, bought := replace(attack, spend=int(amount))):
                    yield replace(move, command=bought, limited=True)

    def may_target(self, move: Move, user: Creature, other: Creature) -> bool:
        if isinstance(move.command, Tend):
            return other is not user and other.side == user.side and bool(other.max_recoveries)
        return super().may_target(move, user, other)

    def is_open_to(self, fight: Fight, user: Creature, move: Move, ally: Creature) -> bool:
        if isinstance(move.command, Tend):
            return bool(ally.recoveries) and "dying" in ally.conditions
        if ally.recoveries != 0:
            return True
        return all(it.do != "recovery" for it in move.command.reading(fight, user).on_use)

    def may_learn(self, creature: Creature) -> bool:
        return creature.resource is not None

    def kind_of(self, attack: Attack) -> str:
        return _FEATURE if attack.feature and not attack.is_triggered else attack.kind

    def is_ready(self, fight: Fight, creature: Creature, attack: Any) -> bool:
        scene = fight.scene
        if isinstance(attack, CatchBreath):
            return creature.recoveries != 0 and "dying" not in creature.conditions
        if isinstance(attack, Tend):
            return any("dying" in it.conditions for it in fight.creatures.values())
        if attack.action == "villain" and (
            scene.villain_round == scene.round or f"villain/{attack.name}" in creature.marks
        ):
            return False
        payers = _payers(fight, creature, attack) if attack.per else 1
        cost: int = attack.spend + attack.cost * payers
        if not is_monster(creature):
            return cost <= max(0, creature.counters.get(creature.resource or "", 0))
        if attack.feature and not attack.is_triggered:
            is_recent = scene.round - 1 in scene.malicious_rounds
            is_resting = attack.name == MALICIOUS_STRIKE and is_recent
            is_open = scene.feature_turn != scene.turns and not (is_resting or creature.spent)
            return is_open and cost + self.reserve <= scene.malice
        return cost <= scene.malice

    def afford(self, fight: Fight, creature: Creature, move: Move) -> None:
        if isinstance(attack := move.command, Attack) and (cost := attack.cost + attack.spend):
            if creature.resource:
                creature.counters[creature.resource] = cost
            else:
                fight.scene.malice = cost

    def aim(self, fight: Fight, creature: Creature, move: Move, targets: tuple[str, ...]) -> Any:
        command = tactics.aimed(move.command, creature.name, targets)
        if creature.kind == "minion" and move.kind == "main" and targets and not command.area:
            return _as_a_squad(fight, creature, command)
        surges = isinstance(command, Attack) and targets and creature.counters.get(SURGES)
        if surges and {"ability", "damaging"} <= command.facts():
            return replace(command, surges=min(MOST, surges))
        return command

    def has_room(self, fight: Fight, creature: Creature) -> bool:
        return creature.name in fight.scene.extra

    def has_acted(self, creature: Creature) -> bool:
        return creature.marks.get("squad-attack") == creature.begun

    def given_actions(self, fight: Fight) -> Iterable[str]:
        return fight.scene.extra

    def answer(self, fight: Fight, question: Question) -> str | None:
        if question.key == "hero-token":
            return "yes"
        if question.key.startswith("end-effect") and question.options[0] == "no":
            leader = fight.creatures[question.who]
            return question.options[1] if 4 * (leader.end_effect or 0) < self.left(leader) else None
        return None

    def is_automated(self, fight: Fight, attack: Attack) -> bool:
        user = fight.creatures.peek(attack.who)
        speaker, texts = fight.readings.speaker(user), (attack.t1, attack.t2, attack.t3)
        if attack.offers(fight, user):
            return True  # its rules are given by name
        if attack.passages() and not attack.reading(fight, user).runs_whole:
            return False
        return all(result_runs(fight, text, speaker) for text in texts if text)


def _can_pay(creature: Creature, attack: Attack) -> bool:
    """Whether the engine keeps what it would pay with."""
    return bool(is_monster(creature) or creature.resource or not (attack.cost or attack.spend))


def _payers(fight: Fight, user: Creature, attack: Attack) -> int:
    return len(squad_of(fight, user)) if attack.per == "minion" else _count_of(attack)


def _count_of(attack: Attack) -> int:
    aim = (attack.aim or "").lower()
    if so_many := _SO_MANY.search(aim):
        return TARGET_COUNTS[so_many[1]]
    if attack.is_area or _EVERY.search(aim):
        return WIDE if _LARGE.search(aim) else NARROW
    return 1


def _as_a_squad(fight: Fight, minion: Creature, attack: Attack) -> Attack:
    """Its squad's attack: three to a target, on the first and then on others of its side."""
    at = Situation(joined(attack.facts(), "main"), minion.name)
    able = sum(not actions.obstacle(fight, it, "main", at) for it in squad_of(fight, minion))
    first, most = fight.creatures[attack.targets[0]], Attack.most_to_a_target
    if first.side == minion.side or not able:
        return attack
    others = fight.where(lambda it: it.side == first.side and not it.dead and it is not first)
    others = [it for it in others if "hidden" not in it.conditions]
    start = fight.scene.turns % (len(others) or 1)
    others = sorted(others[start:] + others[:start], key=lambda it: "dying" in it.conditions)
    targets = [first, *others]
    shares = zip(targets, range(able, 0, -most), strict=False)
    return replace(attack, targets=tuple(f"{it.name}:{min(most, left)}" for it, left in shares))
