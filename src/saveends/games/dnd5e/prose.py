"""The grammar of fifth edition's stat blocks: what phrases.toml cannot say as data."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import get_args

from msgspec.structs import replace

from saveends.games.dnd5e.sheet import SIZES
from saveends.games.dnd5e.sheet import Kind as Species
from saveends.games.dnd5e.tables import DAMAGE_TYPES, PROSE, SKILLS, text_of
from saveends.rules.index import Rulebook
from saveends.rules.language import AnyRule, Area, Modify, Note, React, as_words
from saveends.rules.prose import words
from saveends.rules.prose.english import shorthand
from saveends.rules.prose.english.adjuncts import at_moments, checking, govern
from saveends.rules.prose.english.effects import modify
from saveends.rules.prose.english.triggers import Moments, happening_to
from saveends.rules.prose.frames import restricted
from saveends.rules.prose.parts import (
    THEY,
    Check,
    Do,
    Duration,
    Has,
    Statement,
    Statements,
    Who,
)
from saveends.rules.prose.phrases import Matcher, Phrases
from saveends.rules.prose.reader import Prose
from saveends.rules.prose.readings import Kind, Reading, Sentence, Speaker, Trigger
from saveends.rules.prose.tabled import add_tables

_HEADING = re.compile(
    r"(?:^| )((?:First |Second )?Failure(?: by \d+ or More| or Success)?|Success): "
)
_GLUED = re.compile(
    r"(?<=\.) (?=[A-Z][a-z]+ Saving Throw:|It (?:can't use this trait|otherwise)|In addition,"
    r"|Each new |The original )"
)
"""The space before a sentence that means nothing without the one before it."""
_GLUE = "\N{NO-BREAK SPACE}"
_APART = re.compile(r"(?<=\.) (?=If the [\w -]+ dies, )")
"""That before one which changes nothing that came earlier, whatever its words."""
_RIDING = ("attach", "extend")


class FifthProse(Prose):
    """Reads a save's results under their headings, and joins them to the save."""

    rule_words = f"{Prose.rule_words} {PROSE['rule-words']}"
    wording = {**Prose.wording, **PROSE["wording"]}
    newly_down = ("spent", "!already-down")
    invents_states = False

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self._by_heading = lru_cache(4096)(self._read_by_heading)
        self.aim = lru_cache(4096)(self._aim)

    def add_shorthand(self, phrases: Phrases) -> None:
        add = phrases.add
        shorthand.add_speeds(phrases)
        shorthand.add_damage(phrases)
        shorthand.add_senses(phrases)
        add("stat", "armor|armour", "ac")
        add("deed", "hit", ("attack",))
        add("deed", "reactions", ("reaction",))
        add("ban", "attack", shorthand.cannot_act("attack"))
        add("ban", "act", shorthand.cannot_act("action", "bonus", "reaction", "legendary"))
        add("deed", "saves", ("save",))
        add("deed", "rolls", ())
        add("deed", "checks", ("check",))
        add("defense", "resistant|resistance", "resistance")
        add("defense", "vulnerable|vulnerability", "vulnerability")
        add("having", "{defense} to {type} [damage]", _defense)

    def add_phrases(self, phrases: Phrases) -> None:
        add = phrases.add
        for category, names in (("size", SIZES), ("species", get_args(Species))):
            for name in names:
                add(category, name, name)
        for name in get_args(Species):
            add("many", f"{name.removesuffix('y')}{'ies' if name.endswith('ty') else 's'}", name)
        for skill in SKILLS:
            add("skill", skill.replace("-", " "), skill)
        phrases.scan("signed_dice", _signed_dice)
        add_tables(phrases, text_of("phrases"))
        add("fewer", "(decreases|is reduced) by {digits}", lambda digits: -digits)
        add("shape", "(a|an) {size} [or {other:size}] (<speaker> [{words}]|{words})", _sizes)
        add("predicates", "must succeed on (a|an) {save:stated_save} or {predicates}", _save_or)
        add("full_clause", "{save} {who:group} that {events}", _save_on)

    def read(self, text: str, kind: Kind, speaker: Speaker) -> Reading:
        return self._by_heading(text, kind, _named(speaker, text))

    def trigger(self, text: str, speaker: Speaker) -> Trigger | None:
        return super().trigger(text, _named(speaker, text))

    def _aim(self, text: str, speaker: Speaker) -> React:
        """A rule that reaches only those whom the words of a printed target allow."""
        sentence = words.split(text, _named(speaker, text).name, ())[0]
        matcher, places = Matcher(self._phrases, sentence), range(len(sentence.words))
        terms = [term for at in places for _, it in matcher.at("limit", at) for term in it]
        plain = tuple(it for it in terms if isinstance(it, str))
        choices = [tuple(f"target.{fact}" for fact in it) for it in terms if it not in plain]
        return restricted(React(says=text, do="nothing", only=plain), tuple(choices[:1]))

    def _plainly(self, text: str, kind: Kind, speaker: Speaker) -> Reading:
        read, sentences = super().read, list[Sentence]()
        parts = _APART.split(_GLUED.sub(_GLUE, text))
        found = [it for part in parts for it in read(part, kind, speaker).sentences]
        if any(f"{_GLUE}In addition" in it.shown for it in found):  # The first may run alone.
            parts = [it.replace(f"{_GLUE}In addition", " In addition") for it in parts]
            found = [it for part in parts for it in read(part, kind, speaker).sentences]
        for it in map(_as_it_lands, found) if kind == "result" else found:
            deeds = [rule.do for rule in _reactions(it.rules)]
            so_far = [rule.do for each in sentences for rule in _reactions(each.rules)]
            adrift = deeds and deeds[0] in _RIDING and "apply" not in so_far
            rides = it.rules and all(map(_rides, it.rules))
            misread = kind == "result" and it.text.startswith("While ") and not rides
            sentences.append(_shown(it.text) if adrift or misread else _with_area(it))
        return Reading(tuple(sentences))

    def _read_by_heading(self, text: str, kind: Kind, speaker: Speaker) -> Reading:
        first, *rest = _HEADING.split(text)
        opening = self._plainly(first, kind, speaker) if first else Reading()
        if kind == "result" and not (opening.rules or text.endswith(".")):
            # A typed clause, such as `-2 to attack rolls`, needs no duration.
            return Reading((self.book_phrase(text, speaker),))
        if not rest:
            return opening
        results = dict(zip(rest[::2], rest[1::2], strict=True))
        own_save = _save_in(opening.rules)
        if len(results) * 2 != len(rest) or (not own_save and "Saving Throw:" in first):
            tail = text[len(first) :].strip()
            return Reading((*opening.sentences, _shown(tail)))
        sentences, links = list(opening.sentences), list[React]()
        halves = results.get("Success", "").startswith("Half damage")
        for heading, body in results.items():
            read = self._result(heading, body, speaker, own_save, halves=halves)
            links += _reactions(read.rules)
            said = read.understood
            if halves and heading == "Success":
                said = f"Half damage. {said}"
            understood = said and f"{heading}: {said.strip()}"
            shown = read.shown and f"{heading}: {read.shown}"
            sentences.append(Sentence(body, () if own_save else read.rules, shown, understood))
        if own_save:
            whole = replace(own_save, then=tuple(links))
            sentences = [replace(it, rules=_swapped(it.rules, own_save, whole)) for it in sentences]
        return Reading(tuple(sentences))

    def _result(
        self, heading: str, body: str, speaker: Speaker, save: React | None, *, halves: bool
    ) -> Reading:
        """What is under one heading, as rules that reach only those whose save came out so."""
        if heading == "Success" and halves:
            body = re.sub(r"^Half damage(?: only)?(?:\.$|\. |, and )", "", body)
        read = self._plainly(body, "result", speaker) if body else Reading()
        rules = [it for it in read.rules if isinstance(it, React) and it.on == "used"]
        elsewhere = any(it.to != "target" or it.when or it.any or it.unless for it in rules)
        if len(rules) != len(read.rules) or (save and elsewhere):
            return Reading((_shown(body),))
        if heading == "Second Failure":
            if not rules or rules[0].do != "apply" or any(it.do != "extend" for it in rules[1:]):
                return Reading((_shown(body),))
            rules = [_worsening(rules)]
        short = re.search(r"\d+", heading)
        outcome = (
            f"failed-by:{short[0]}" if short else "saved" if heading == "Success" else "failed"
        )
        links = tuple(
            replace(
                it,
                to=save.to if save else it.to,
                only=(
                    *it.only,
                    "rolled-save"
                    if "Success" in heading[1:] or (halves and it.do == "damage")
                    else outcome,
                ),
            )
            for it in rules
        )
        return Reading((Sentence(body, links, read.shown, read.understood),))


def _named(speaker: Speaker, text: str) -> Speaker:
    """In a Fire Giant's text, `Fire` is not the giant. In a Warhorse's, `the horse` is it."""
    name = speaker.name.lower()
    own = [
        it for it in (*re.findall(r"\w+", name), *name.split()) if it not in (*DAMAGE_TYPES, *SIZES)
    ]
    short = [it for it in re.findall(r"\b[Tt]he ([a-z]{4,})", text) if name.endswith(it)]
    return Speaker(" ".join(dict.fromkeys([*own, *short])))


def _defense(defense: str, type: str) -> Has:
    return Has((modify(defense, add=1, when=(f"type:{type}",)),))


def _signed_dice(sentence: words.Words, place: int) -> Iterator[tuple[int, str]]:
    for word in sentence.words[place : place + 1]:
        if re.fullmatch(r"[+-][1-9]?d[1-9]\d?", word):
            yield place + 1, word.removeprefix("+")


def _as_it_lands(sentence: Sentence) -> Sentence:
    """A result is read only once it has come about, so has no need to wait for a hit."""
    rules = (
        replace(it, on="used") if getattr(it, "on", None) == "hit" else it for it in sentence.rules
    )
    return replace(sentence, rules=tuple(rules))


def _rides(rule: AnyRule) -> bool:
    """Whether it gives an effect more rules, or makes one that ends with another."""
    if not isinstance(rule, React):
        return False
    return rule.do == "attach" or any(it.subjects == ("changed",) for it in _reactions(rule.rules))


def _reactions(rules: Iterable[AnyRule]) -> list[React]:
    return [it for it in rules if isinstance(it, React)]


def _shown(text: str) -> Sentence:
    return Sentence(text, shown=text)


def _with_area(sentence: Sentence) -> Sentence:
    """Rules about those `in-aura` need an area for them to enter, which holds any modifiers."""
    within = [it for it in sentence.rules if isinstance(it, Modify) and "in-aura" in it.when]
    if not (within or any(isinstance(it, React) and "in-aura" in it.only for it in sentence.rules)):
        return sentence
    inner = [
        replace(it, when=tuple(fact for fact in it.when if fact != "in-aura")) for it in within
    ]
    area = Area(says=sentence.text, rules=tuple(inner) or (Note(says=sentence.text),))
    return replace(sentence, rules=(*(it for it in sentence.rules if it not in within), area))


def _flattened(rules: tuple[AnyRule, ...]) -> Iterator[AnyRule]:
    for rule in rules:
        yield from rule.rules if isinstance(rule, Area) else (rule,)


def _save_in(rules: tuple[AnyRule, ...]) -> React | None:
    saves = (it for it in _flattened(rules) if isinstance(it, React) and it.do == "force-save")
    return next(saves, None)


def _swapped(rules: tuple[AnyRule, ...], old: React, new: React) -> tuple[AnyRule, ...]:
    return tuple(
        replace(it, rules=_swapped(it.rules, old, new))
        if isinstance(it, Area)
        else new
        if it == old
        else it
        for it in rules
    )


def _worsening(rules: list[React]) -> React:
    """What a second failure imposes, as a rule of the effect that the first one did."""
    change = React(
        says=rules[0].says,
        on="failed-save",
        do="change",
        condition=rules[0].condition,
        rules=tuple(inner for it in rules for inner in it.rules),
        until=tuple(word for it in rules for word in as_words(it.until)),
    )
    return React(says=change.says, on="used", do="extend", to="target", rules=(change,))


def _sizes(size: str, other: str = "", words: str = "") -> str | None:
    """The sizes that `a Small or Medium Humanoid` may be."""
    return None if "or" in words.split() else f"{size} or {other}" if other else size


def _save_on(save: Do, who: Who, events: Moments) -> Statements | None:
    moments = happening_to(who, events)
    return govern(at_moments(moments), (Statement(save, Who("that")),)) if moments else None


def _save_or(save: Do, predicates: Statements) -> Statements | None:
    """`must succeed on a DC 12 Wisdom saving throw or have the Charmed condition`."""
    if any(it.moments or it.checks or it.until == Duration("save") for it in predicates):
        return None
    failure = govern(checking((Check(("failed",), THEY),)), predicates)
    return failure and (Statement(save), *failure)
