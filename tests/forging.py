"""Invented heroes, monsters and encounters, in the shape that Forge Steel exports."""

import json

from kit import play

from saveends.importers import import_data

SCORES = ("Might", "Agility", "Reason", "Intuition", "Presence")


def feature(kind, name="", text="", /, **data):
    return {"id": name or kind, "name": name, "description": text, "type": kind, "data": data}


def bonus(field, value=0, **more):
    return feature("Bonus", field, field=field, value=value, **more)


def choice(*selected, options=(), kind="Choice"):
    offered = [{"feature": it, "value": 1} for it in (*selected, *options)]
    return feature(kind, options=offered, selected=list(selected))


def roll(*tiers, scores=("Might",), plus=0):
    named = dict(zip(("tier1", "tier2", "tier3"), tiers * 3, strict=False))
    return {"type": "roll", "roll": {"characteristic": list(scores), "bonus": plus, **named}}


def text(words):
    return {"type": "text", "text": words}


def heading(name, effect, value=0, repeatable=False):
    return {
        "type": "field",
        "name": name,
        "value": value,
        "repeatable": repeatable,
        "effect": effect,
    }


def power(name, *sections, keywords="Melee Strike Weapon", reach="Melee", cost=0, **usage):
    """An ability, as a class lists it."""
    return {
        "id": name,
        "name": name,
        "description": "Flavor.",
        "type": {"usage": "Main Action", "free": False, "trigger": ""} | usage,
        "keywords": keywords.split(),
        "distance": [{"type": it, "value": 1 if it == "Melee" else 5} for it in reach.split()],
        "target": "One creature",
        "cost": cost,
        "sections": list(sections),
    }


def ability(name, *sections, **more):
    """The same, as a feature."""
    return feature("Ability", name, ability=power(name, *sections, **more))


def kit(name, *features, melee=None, ranged=None, **numbers):
    tiers = [
        it and dict(zip(("tier1", "tier2", "tier3"), it, strict=True)) for it in (melee, ranged)
    ]
    damage = {"meleeDamage": tiers[0], "rangedDamage": tiers[1]}
    return {"id": name, "name": name, "features": list(features)} | damage | numbers


def kits(*selected):
    return feature("Kit", "Kit", selected=list(selected))


def resource(name, *gains, value=0, kind="heroic"):
    listed = [
        {"tag": tag, "trigger": trigger, "value": amount, "frequency": "Per Round"}
        for tag, trigger, amount in gains
    ]
    return feature("Heroic Resource", name, type=kind, gains=listed, value=value, details="")


def scores(*values):
    return [{"characteristic": n, "value": v} for n, v in zip(SCORES, values, strict=True)]


def hero(*features, name="Isolde", level=1, later=(), listed=(), subclasses=(), **more):
    """A hero with 18 Stamina, 6 more a level, and Might 2. `later` has what level 2 brings."""
    first = [bonus("Stamina", 18, valuePerLevel=6), bonus("Recoveries", 8), *features]
    levels = [{"level": 1, "features": first}, {"level": 2, "features": list(later)}]
    kind = {
        "name": "Lamplighter",
        "level": level,
        "characteristics": scores(2, 1, 0, -1, 1),
        "featuresByLevel": levels,
        "abilities": list(listed),
        "subclasses": list(subclasses),
    }
    ancestry = {"name": "Mothkin", "features": []}
    return {"id": "h", "name": name, "ancestry": ancestry, "class": kind, "state": {}} | more


def monster(name="Mire Newt", *features, organization="Horde", stamina=12, **more):
    return {
        "id": "newt-1",
        "name": name,
        "level": 1,
        "role": {"type": "Harrier", "organization": organization},
        "keywords": ["Newt"],
        "encounterValue": 3,
        "size": {"value": 1, "mod": "S"},
        "speed": {"value": 6, "modes": ["swim"]},
        "stamina": stamina,
        "stability": 0,
        "freeStrikeDamage": 2,
        "characteristics": scores(0, 2, -1, 0, -1),
        "features": list(features),
        "withCaptain": "",
        "retainer": None,
    } | more


def slot(id, count=1, monsters=(), state=None, **customization):
    held = {"monsters": list(monsters), "state": state or {}, "customization": customization}
    return {"monsterID": id, "count": count} | held


def encounter(*groups, **more):
    listed = [{"name": "", "faction": "Enemy", "slots": list(slots)} for slots in groups]
    return {"id": "e", "name": "Bog Raid", "groups": listed, "terrain": []} | more


def bring(fight, document, name="file.ds-hero"):
    """Import a document, and return the report."""
    return str(import_data(fight, json.dumps(document).encode(), name))


def fight_with(document):
    """A fight that has this hero, as Isolde, and a sturdy Post to hit."""
    fight = play(
        "draw-steel", "add Post stamina=500 might=0 agility=0 reason=0 stability=0 size=1M"
    )
    bring(fight, document)
    fight.do("add Isolde")
    return fight
