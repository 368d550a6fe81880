"""Gamma World's words for what a creature has: bonuses, combat advantage, resistance."""

from msgspec.structs import replace

from saveends.games.gamma_world.sheet import DEFENSES, SKILLS
from saveends.rules.language import Modify, React
from saveends.rules.prose.english.effects import TRIGGERING, modify
from saveends.rules.prose.frames import restricted
from saveends.rules.prose.parts import SUBJECT, Action, Changes, Check, Has, Terms
from saveends.rules.prose.phrases import Phrases

ONGOING = "ongoing"
"""The id of the rule for ongoing damage, which an effect turns into that condition."""

_ATTACK = ("attack",)
_ADVANTAGE = modify("own-roll", when=_ATTACK, counts={"advantage": 1})
_HAD_ADVANTAGE = "had-advantage"
_COVER = modify("incoming-roll", add=-2, unless=("cover", "superior-cover"), stacking="cover")
_CONCEALED = modify("incoming-roll", any=("melee", "ranged"), counts={"concealment": 2})
_HIDING = {
    "[partial] cover": _COVER,
    "[partial] concealment": _CONCEALED,
    "total concealment": replace(_CONCEALED, counts={"concealment": 5}),
}
_NO_TYPES = ("damage", "extra", "additional", "cumulative", "untyped")

Scores = tuple[Modify, ...]
"""What a bonus is to, as modifiers that have yet to be given an amount."""


def add_phrases(phrases: Phrases) -> None:
    """Add to what a creature can have or gain."""
    _add_bonuses(phrases)
    add = phrases.add
    add("change", "combat advantage", _ADVANTAGE)
    add("grants", "grants? combat advantage")
    add("effect", "{grants}", Has((replace(_ADVANTAGE, on="incoming-roll"),)))
    add(
        "effect",
        "{grants} to {who}",
        lambda grants, who: Changes(_ADVANTAGE, Action(by=who, against=SUBJECT)),
    )

    _add_advantage(phrases)
    for word, rule in _HIDING.items():
        add("hiding", word, rule)
    add("having", "{hiding} [against {deeds}]", _hidden)
    add(
        "effect",
        "(scores?|can score) (a critical hit|critical hits) on a [natural] [roll of] {digits}"
        " ({signed}|(or|to) 20|or (higher|better))",
        _keen,
    )

    add("defense", "resist|resistance", "resist")
    add("defense", "vulnerable|vulnerability", "vulnerable")
    add("having", "{defense} {digits} [to] [all|{type}] [damage]", _defense)
    add(
        "having",
        "resist {digits} [to] [all|{type}] [damage] against {triggering}",
        lambda triggering, **it: Changes(
            _defense("resist", **it).rules[0], TRIGGERING, defends=True
        ),
    )
    add("having", "{type} {defense} {digits}", _defense)
    add("having", "{defense} {digits} (to|against) {deeds}", _against_attacks)
    add("having", "immune to {type} [damage]", _immune)
    add("effect", "(is|are) immune to {type} damage", _immune)
    add("having", "regeneration {digits}", lambda digits: _highest("regeneration", digits))
    add("having", "ongoing {digits} [{type}] [damage]", _ongoing)
    add(
        "having",
        "ongoing {digits} {type} and {second:type} damage",
        lambda digits, type, second: _ongoing(digits, f"{type} and {second}"),
    )


def _add_advantage(phrases: Phrases) -> None:
    add = phrases.add
    add("prey", "[a|an|any|the] (targets?|creatures?|enemy|enemies)", ())
    add("it", "it|{speaker}|the {monster}", ())
    add("with_advantage", "(to|against) {prey} [that is] granting combat advantage [to {it}]", ())
    add("with_advantage", "(to|against) {prey} that grants? combat advantage [to {it}]", ())
    add("with_advantage", "(to|against) {prey} [that] {it} has combat advantage against", ())
    add("with_advantage", "(to|against) {prey} against which {it} has combat advantage", ())
    add("has_advantage", "{it} (has|have) combat advantage [against {prey}]", ())
    add("has_advantage", "the target (grants|is granting) combat advantage [to {it}]", ())
    add("with_advantage", "(when|whenever|if|while) {has_advantage}", ())
    add("condition", "{has_advantage}", Check((_HAD_ADVANTAGE,)))
    add("sneak", "deals? {extra} {with_advantage}", _sneaking)
    add("verdict", "{sneak}", lambda sneak: (sneak, None))
    add("effect", "{sneak}", lambda sneak: Changes(sneak, Action(_ATTACK, by=SUBJECT)))


def _sneaking(extra: Modify, with_advantage: object) -> Modify:
    return replace(extra, when=(_HAD_ADVANTAGE,))


def _hidden(hiding: Modify, deeds: Terms = _ATTACK) -> Has | None:
    facts = tuple(it for it in deeds if isinstance(it, str))
    return Has((replace(hiding, when=facts),)) if facts == deeds else None


def _keen(digits: int, signed: int = -20) -> Has | None:
    """`19-20` comes as two words, of which the second has a sign."""
    keen = modify("own-roll", when=_ATTACK, counts={"critical": 20 - digits})
    return Has((keen,)) if signed == -20 and 1 < digits < 20 else None


def _against_attacks(defense: str, digits: int, deeds: Terms) -> Has | None:
    rule = modify(defense, add=digits)
    return Has((restricted(rule, deeds),)) if sum(type(it) is tuple for it in deeds) < 2 else None


def _add_bonuses(phrases: Phrases) -> None:
    add = phrases.add
    add("flat", "{bonus}", lambda bonus: modify("own-roll", add=bonus))
    add("flat", "{typed}")
    add("typed", "[a|an] {signed} {word} (bonus|penalty)", _typed)
    add("change", "{typed}")

    for name in DEFENSES:
        add("score", f"{name} [defense]", (modify(name),))
    add("score", "[all] defenses", (Modify(says="", on=DEFENSES),))
    add("score", "saving throws|saves", (modify("save"),))
    add("score", "speed", (modify("speed"),))
    add("score", "[all] skill checks", (modify("own-roll", when=("check",)),))
    add("score", "initiative [checks|rolls]", (modify("own-roll", when=("initiative",)),))
    for skill in SKILLS:
        add("score", f"{skill} [checks]", (modify("own-roll", when=(skill,)),))
    add("rolled", "attack", (modify("own-roll"),))
    add("rolled", "damage", (modify("extra-damage"),))
    add("rolled", "attack and damage", (modify("own-roll"), modify("extra-damage")))
    add("score", "[all] [{kinds}] {rolled} rolls", _rolls)
    add("scores", "[{its}] {score}", lambda score, **_: score)
    add("scores", "[{its}] {score} [and] {scores}", lambda score, scores, **_: score + scores)

    add("having", "{flat} (to|on) {scores}", lambda flat, scores: Has(_raised(flat, scores)))
    add("having", "{flat} (to|on) {scores} against {deeds}", _guarded)
    add("having", "{flat} (to|on) {scores} against {triggering}", _interrupting)
    add("having", "{flat} (to|on) [{its}|the] next damage roll", _next_damage)
    add(
        "having",
        "{flat} (to|on) damage rolls {aimed}",
        lambda flat, aimed: Changes(
            replace(flat, on="extra-damage"), Action(_ATTACK, by=SUBJECT, against=aimed)
        ),
    )


def _typed(signed: int, word: str) -> Modify | None:
    """Only bonuses of a type fail to add up."""
    if word in _NO_TYPES:
        return None
    return modify("own-roll", add=signed, stacking=f"{word} bonus" if signed > 0 else None)


def _rolls(rolled: Scores, kinds: Terms = ()) -> Scores | None:
    facts = tuple(term for term in kinds if isinstance(term, str))
    return tuple(replace(it, when=_ATTACK + facts) for it in rolled) if facts == kinds else None


def _raised(flat: Modify, scores: Scores) -> Scores:
    return tuple(replace(it, add=flat.add, stacking=flat.stacking) for it in scores)


def _defending(flat: Modify, scores: Scores) -> Modify | None:
    """The bonus as one rule, if it is only to defenses."""
    subjects = tuple(subject for score in scores for subject in score.subjects)
    return replace(flat, on=subjects) if set(subjects) <= set(DEFENSES) else None


def _guarded(flat: Modify, scores: Scores, deeds: Terms) -> Has | None:
    rule, facts = _defending(flat, scores), tuple(it for it in deeds if isinstance(it, str))
    return Has((replace(rule, when=facts),)) if rule and facts == deeds else None


def _interrupting(flat: Modify, scores: Scores, triggering: Terms) -> Changes | None:
    rule = _defending(flat, scores)
    return Changes(rule, TRIGGERING, defends=True) if rule else None


def _next_damage(flat: Modify, **_: object) -> Changes:
    return Changes(replace(flat, on="extra-damage"), Action(_ATTACK, "next", SUBJECT))


def _highest(subject: str, amount: int) -> Has:
    return Has((modify(subject, add=amount, stacking=subject),))


def _defense(defense: str, digits: int, type: str | None = None) -> Has:
    when = (f"type:{type}",) if type else ()
    return Has((modify(defense, add=digits, when=when, stacking=f"{defense} {type or 'all'}"),))


def _immune(type: str) -> Has:
    return Has((modify("damage-taken", scale=0, when=(f"type:{type}",)),))


def _ongoing(digits: int, type: str | None = None) -> Has:
    return Has(
        (React(says="", id=ONGOING, on="turn-start", do="damage", amount=digits, type=type),)
    )


def add_shorthand(phrases: Phrases) -> None:
    """Add what a game master jots for these: `-2 attack`, `regen 5`, `grants CA`."""
    add = phrases.add
    add("score", "armor|armour", (modify("ac"),))
    add("rolled", "hit", (modify("own-roll"),))
    add("score", "{rolled}", _rolls)
    add("score", "attacks", _rolls((modify("own-roll"),)))
    add("having", "{flat} {scores}", lambda flat, scores: Has(_raised(flat, scores)))
    add("grants", "grants? ca")
    add("change", "ca", _ADVANTAGE)
    add("defense", "vuln", "vulnerable")
    add("having", "{defense} {type} {digits}", _defense)
    add("having", "regen {digits}", lambda digits: _highest("regeneration", digits))
    add("having", "{digits} ongoing [{type}] [damage]", _ongoing)
