"""An attack through `Encounter.do`, and a script through the command line."""

import subprocess
import sys
from functools import partial
from itertools import product
from pathlib import Path

from timing import cpu_seconds, seconds, show, show_ratio

from saveends.encounter import Encounter

SETUPS = {
    "draw-steel": (
        "stamina=900000 might=2 agility=1",
        ["apply weakened Ana", "apply frightened Ana from=Cur", "apply prone Cur"],
        'attack Ana Cur t1="3 damage" t2="5 damage" t3="7 damage; M < 3 slowed (save ends)"',
    ),
    "gamma-world": (
        "hp=900000 ac=15",
        ["apply weakened,prone Ana", "apply dazed Cur"],
        'attack Ana Cur bonus=7 hit="2d6+3 damage; slowed (save ends)"',
    ),
    "glass-empires": (
        "hd=2 hp=900000 damage=2 weight=15 immune=panicked",
        ["apply prone,burning Cur", "apply grappled Ana from=Cur"],
        "attack Ana Cur",
    ),
    "l5r": (
        "water=3 melee=2 stance=water damage=4 armor=1 endurance=900000 composure=900000",
        ["apply dazed,disoriented Ana", "apply prone Cur"],
        "attack Ana Cur critical=no",
    ),
    "dnd5e": (
        "hp=900000 ac=15",
        ["apply poisoned,bless Ana", "apply prone Cur"],
        'attack Ana Cur bonus=7 hit="2d6+3 slashing damage; prone"',
    ),
}


def attack(game: str, creatures: int) -> float:
    sheet, conditions, line = SETUPS[game]
    fight = Encounter(game, seed=1)
    cast = [f"add Ana pc {sheet}", f"add Cur {sheet}", f"add Extra count={creatures - 2} {sheet}"]
    for step in (*cast, *conditions, line):
        fight.do(step)
    return cpu_seconds(lambda: fight.do(line), 500)


TRAITS = {
    "Ana": (
        "Ana gains an edge on strikes against larger creatures.",
        "Ana's strikes deal an extra 2 damage.",
    ),
    "Cur": (
        "The cur has damage immunity 1.",
        "Whenever an enemy uses a melee ability against the cur, that enemy takes 1 damage.",
    ),
    "Extra": (
        "While winded, the extra has damage immunity 2.",
        "Whenever an ally is reduced to 0 Stamina, the extra regains 2 Stamina.",
    ),
}
RIDER = "The target takes a bane on their next strike."


def attack_with_traits(creatures: int, effect: str | None = RIDER) -> float:
    sheet, conditions, line = SETUPS["draw-steel"]
    fight = Encounter("draw-steel", seed=1)
    extras = f"add Extra count={creatures - 2} group=Extra {sheet}"
    for step in (f"add Ana pc size=1M {sheet}", f"add Cur size=2 {sheet}", extras, *conditions):
        fight.do(step)
    for who, texts in TRAITS.items():
        for number, text in enumerate(texts):
            fight.do(f'trait {who} "Trait {number}" "{text}"')
            assert fight[who.replace("Extra", "Extra1")].card.traits[number].understood, text
    line += f' effect="{effect}"' if effect else ""
    return cpu_seconds(lambda: fight.do(line), 500)


def main() -> None:
    for game in SETUPS:
        for creatures in (8, 200):
            what = f"{game}: an attack from text, among {creatures}"
            show_ratio(what, partial(attack, game, creatures))
    for effect, creatures in product((None, RIDER), (8, 200)):
        what = f"draw-steel: with four traits{' and an Effect' * bool(effect)}, among {creatures}"
        show_ratio(what, partial(attack_with_traits, creatures, effect))
    script = Path(__file__).parents[1] / "examples" / "draw-steel.fight"
    command = [sys.executable, "-m", "saveends", "run", script]
    times = [
        seconds(lambda: subprocess.run(command, check=True, capture_output=True)) for _ in range(9)
    ]
    show("saveends run examples/draw-steel.fight, median", f"{sorted(times)[4] * 1e3:8.0f} ms")
