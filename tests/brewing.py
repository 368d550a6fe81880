"""Writing homebrew in tests."""

import json

from kit import do, play


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(_pairs(value)) + "}"
    return f"[{', '.join(map(toml, value))}]" if isinstance(value, list) else json.dumps(value)


def _pairs(table):
    return (f"{key.replace('_', '-')} = {toml(value)}" for key, value in table.items())


def condition(*rules, name="odd", **keys):
    """The text of a condition with these rules."""
    lines = [f"[{name}]", *_pairs({"summary": "Odd."} | keys)]
    for rule in rules:
        lines += [f"[[{name}.rules]]", *_pairs({"says": "So it is."} | rule)]
    return "\n".join([*lines, ""])


def feature(name, *rules):
    """The text that gives a trait or an ability these rules."""
    return condition(*rules, name=f"{name.lower()}-rules", feature=name)


def modify(on, **keys):
    return {"kind": "modify", "says": "So it is.", "on": on} | keys


def forbid(on, **keys):
    return {"kind": "forbid", "says": "So it is.", "on": on} | keys


def react(on, do, **keys):
    return {"kind": "react", "says": "So it is.", "on": on, "do": do} | keys


def aura(*rules):
    return {"kind": "area", "says": "So it is.", "rules": list(rules)}


def imply(name):
    return {"kind": "imply", "says": "So it is.", "condition": name}


def skirmish(text, *lines, **options):
    """Two heroes and two foes of Draw Steel, with this homebrew, after these commands."""
    sheet = "stamina=30 speed=6 might=0 agility=0 stability=0 size=1M"
    cast = (f"add {it} {sheet}" for it in ("Ash pc", "Bo pc", "Cur", "Dog"))
    fight = play("draw-steel", *cast, **options)
    if text:
        fight.add_rules(text)
    do(fight, *lines)
    return fight


def lost(fight, *names):
    """The Stamina that each of these has lost."""
    return [30 - fight[name].stats["stamina"] for name in names]
