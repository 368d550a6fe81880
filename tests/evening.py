"""A full table in each game, and random commands that make sense for a fight as it stands.

`mayhem` throws any words at a fight, and most are refused. These mostly succeed, and so reach the
traits, areas, amendments and reactions that only a fight in full swing has.
"""

import mayhem
from kit import play

from saveends.engine.play import sheets
from saveends.notation.parse import spell
from saveends.notation.words import quote

HEROES = ["Ana", "Bo"]
SECRET = "Lurker"
"""A foe who starts hidden."""
AS_USUAL = [("rolling", ","), ("defaults", "yes")]
"""What the game master enters to have a step's dice rolled, and its usual answers taken."""

_STEEL = "size=1M stability=0 speed=5 might=2 agility=1 reason=0 intuition=1 presence=0 level=1"
_GAMMA = "ac=14 fortitude=13 reflex=13 will=12 speed=6"
_FIFTH = "ac=13 str=14 dex=12 con=12 int=10 wis=12 cha=10 speed=30"
_GLASS = "hd=3 level=2 weight=14 height=5.5 damage=2"
_RINGS = "air=3 earth=3 fire=3 water=2 void=2 rank=1 melee=2 unarmed=1 fitness=1 weapon=staff weapon-range=0-2 damage=3 deadliness=2 hands=1"

CASTS = {
    "draw-steel": f"""
add Ana pc stamina=45 recoveries=8 resource=focus {_STEEL}
add Bo pc stamina=45 recoveries=8 resource=wrath subclass=paragon {_STEEL}
add Cur stamina=70 free-strike=3 {_STEEL}
add Rat minion count=2 group=Rats stamina=6 free-strike=1 {_STEEL}
add Lurker hidden stamina=40 free-strike=2 {_STEEL}
ability heroes Zap melee stat=might t1="3 damage" t2="5 damage; M < 2 slowed (save ends)" t3="8 damage; push 2; grabbed"
ability foes Zap melee bonus=2 t1="2 damage" t2="4 fire damage; A < 2 bleeding (save ends)" t3="6 damage; prone" effect="The target takes a bane on their next strike."
ability Cur Howl area action=maneuver bonus=2 cost=1 t1="1 sonic damage" t2="2 sonic damage" t3="P < 2 frightened (EoT)"
ability Ana Parry action=triggered roll=no
ability Bo "My Life for Yours" action=triggered roll=no
ability Cur Flinch action=triggered roll=no effect="Trigger: A creature makes a strike against the cur. Effect: The damage is halved."
trait Cur Bristles "Whenever an enemy deals damage to the cur, that enemy takes 1 damage."
trait Cur Reek "Any enemy who starts their turn within 2 squares of the cur takes 1 poison damage."
""",
    "gamma-world": f"""
add Ana pc hp=45 {_GAMMA}
add Bo pc hp=45 {_GAMMA}
add Cur hp=70 {_GAMMA}
add Rat minion count=2 group=Rats {_GAMMA}
add Lurker hidden hp=40 {_GAMMA}
ability heroes Zap melee bonus=7 hit="1d6+2 physical damage; dazed (save ends); aftereffect: 2 damage" miss="half damage"
ability foes Zap ranged vs=reflex bonus=6 hit="1d4 acid damage; ongoing 2 acid damage (save ends)"
ability Cur Howl close vs=will bonus=5 recharge=5 usage=recharge hit="-2 to attack rolls until the end of your next turn; push 1"
ability Ana,Bo Riposte immediate trigger="an enemy hits you" bonus=6 hit="1d4 damage"
ability Cur Flinch immediate trigger="an enemy hits the cur" effect="The cur gains a +4 bonus to all defenses against the triggering attack."
trait Cur Reek "enemies in the aura take a -2 penalty to AC"
trait Cur Moss "regeneration 2"
""",
    "dnd5e": f"""
add Ana pc hp=45 level=4 {_FIFTH}
add Bo pc hp=45 level=4 {_FIFTH}
add Cur hp=70 cr=3 {_FIFTH}
add Rat count=2 group=Rats hp=7 cr=1/8 {_FIFTH}
add Lurker hidden hp=40 cr=1 {_FIFTH}
ability heroes Zap bonus=6 hit="1d6+2 slashing damage; prone"
ability foes Zap bonus=5 dc=12 hit="1d4+1 piercing damage; grappled"
ability Bo Glare save=wis dc=13 fail="frightened (save ends)" concentration magical
ability Cur Howl save=con dc=12 fail="2d4 thunder damage" success="half damage" recharge=5
ability Cur Multiattack makes=Zap,Zap
ability Ana,Bo Riposte action=reaction trigger="The hero is hit by a melee attack roll." bonus=5 hit="1d4 piercing damage"
ability Cur Flinch action=reaction trigger="The cur is hit by a melee attack roll." effect="The cur adds 3 to its AC against that attack, possibly causing it to miss."
trait Cur Moss "The cur regains 2 Hit Points at the start of each of its turns."
""",
    "glass-empires": f"""
add Ana pc {_GLASS}
add Bo pc {_GLASS}
add Cur hp=50 {_GLASS}
add Rat count=2 group=Rats hd=1 level=0 weight=2 damage=1
add Lurker hidden {_GLASS}
ability heroes Zap melee damage=2 effect=prone
ability foes Zap melee damage=2
ability Cur Howl ranged damage=1 type=fire effect=burning
trait Ana Scales "resistance to fire"
""",
    "l5r": f"""
add Ana pc stance=fire armor=1 {_RINGS}
add Bo pc stance=water armor=2 {_RINGS}
add Cur stance=air endurance=30 {_RINGS}
add Rat minion count=2 group=Rats stance=fire {_RINGS}
add Lurker hidden stance=earth {_RINGS}
ability heroes Zap skill=melee tn=2 hit="3 damage; prone"
ability foes Zap skill=melee tn=2 hit="2 damage; dazed"
ability Cur Howl skill=command action=scheme tn=1 hit="disoriented"
trait Cur Haunted "takes 1 strife at the start of their turn"
""",
}

_CHANGES = {
    "draw-steel": ["edges=1", "banes=1", "potency=-1", "bonus=-2"],
    "l5r": ["tn=1", "tn=-1"],
}


def table(game, seed):
    """A fight that is ready to start, with `mayhem`'s homebrew and a trait of it on most."""
    fight = play(game, *CASTS[game].strip().splitlines(), table_dice="none", seed=seed)
    fight.add_rules(mayhem.HOMEBREW, "creatures.toml")
    for name, trait in zip(["Bo", "Cur", "Rat1", "Ana"], mayhem.TRAITS, strict=True):
        fight.do(f'trait {name} {trait} "It is so."')
    return fight


def line(random, fight):
    """What the game master might say next."""
    inner = fight._fight
    present = [it for it in map(inner.creatures.peek, inner.roster.names) if not it.gone]
    names = [quote(it.name) for it in present]
    if len(present) < 3:
        return f"add {random.choice(mayhem.NAMES)}"
    if random.random() < 0.25:
        return mayhem.command(random, fight, names)
    if not fight.round and random.random() < 0.4:
        return "start"
    is_action = any(it.kind == "action" for step in _last(fight) for it in step.events)
    moves = _ANSWERS if is_action and random.random() < 0.6 else _MOVES
    return random.choice(moves)(random, fight, present) or _use(random, fight, present)


def answerer(random, names):
    """Answers a command's questions, as a table with its own dice would."""

    def answer(question):
        if question.dice:
            faces = " ".join(str(random.randint(1, sides)) for sides in question.dice)
            return random.choice([faces, "roll"])
        if question.names_creature:
            return random.choice(question.among or names)
        return random.choice([*question.options, question.default or "1"])

    return answer


def _last(fight):
    return fight.log(max(0, fight.steps - 1))


def _some(random, creatures):
    chosen = random.sample(creatures, min(len(creatures), random.choice([1, 1, 2])))
    return ",".join(quote(it.name) for it in chosen)


def _living(present):
    return [it for it in present if not it.dead] or present


def use_by(random, fight, user, present):
    """One of a creature's abilities, aimed at the other side."""
    enemies = [it for it in _living(present) if it.side != user.side] or present
    abilities = [*sheets.abilities(fight._fight, user)]
    what = f"use {quote(user.name)} {quote(random.choice(abilities))}" if abilities else None
    return f"{what or f'attack {quote(user.name)}'} {_some(random, enemies)}"


def _use(random, fight, present):
    acting = [it for it in present if it.name in fight._fight.scene.acting and not it.spent]
    if fight.round and not acting and random.random() < 0.7:
        return "next"
    user = random.choice(acting or _living(present))
    return use_by(random, fight, user, present) + " force" * (not acting or random.random() < 0.3)


def _amend(random, fight, present):
    change = random.choice(["half", "extra=2", *_CHANGES.get(fight.game.name, ["bonus=-3"])])
    return f"amend {change}"


def _react(random, fight, present):
    for offer in random.sample(offers := fight.offers(), len(offers)):
        return " ".join([spell(offer.command), *map(quote, offer.choices[:1])])
    purchases = [it for purse in fight.view().purses() for it in purse.purchases]
    return spell(random.choice(purchases).command) if purchases else None


def _retake(random, fight, present):
    assumed = [it for step in _last(fight) for it in step.events if it.kind == "assumed"]
    flips = [flip for it in assumed for flip in it.flips]
    if flip := flips and random.choice(flips):
        return f"retake {flip.option}={quote(flip.value or '2')}"
    return f"retake {random.choice(['half', 'extra=1'])}"


def _cross(random, fight, present):
    if not (areas := fight.view().areas()):
        return _worded("area")(random, fight, present)
    area = random.choice(areas)
    whose = f" of={quote(area.owner)}" if area.owner else ""
    if area.inside and random.random() < 0.4:
        return f"leave {quote(random.choice(area.inside))} {quote(area.name)}{whose}"
    return f"enter {_some(random, _living(present))} {quote(area.name)}{whose}"


def _resolve(random, fight, present):
    if not (waiting := [it for it in present if it.pending]):
        return None
    how = random.choice(["", "skip", "badge=1", f"on={_some(random, _living(present))}"])
    return f"resolve {quote(random.choice(waiting).name)} {how}"


def _recover(random, fight, present):
    """Keeps the fight from running out of creatures who can act."""
    who = random.choice([it for it in present if it.dead] or present)
    if who.dead:
        return f"revive {quote(who.name)}"
    if held := [name for it in who.effects for name in it.conditions]:
        return f"remove {random.choice(held)} {quote(who.name)} force"
    return f"heal {quote(who.name)} 20" if who.health is not None else None


def _worded(verb):
    def move(random, fight, present):
        who, other = (quote(random.choice(_living(present)).name) for _ in range(2))
        trait, phrase = random.choice(mayhem.TRAITS), random.choice(mayhem.PHRASES)
        until = random.choice(["eot", f"end:{other}", f"down:{other}", "round", "encounter"])
        return mayhem.WORDED[verb].format(
            who=who, other=other, trait=trait, phrase=phrase, until=until
        )

    return move


_ANSWERS = [_amend, _amend, _react, _react, _react, _retake]
_MOVES = [*[_use] * 9, _cross, _cross, _resolve, _resolve, _recover, _recover, _recover]
_MOVES += map(_worded, ["effect", "trait", "area"])
