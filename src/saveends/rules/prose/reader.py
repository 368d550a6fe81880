"""The grammar of traits, riders and effects."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from importlib import import_module
from typing import Any, ClassVar

from msgspec.structs import replace

from saveends.rules.index import Rulebook
from saveends.rules.language import Note, React
from saveends.rules.prose import english, links, paraphrase, reminders, words
from saveends.rules.prose.assembly import Assembler
from saveends.rules.prose.english import basics
from saveends.rules.prose.frames import SPEAKERS
from saveends.rules.prose.parts import ME, Moment, Rules, UnclearError, Who, mentions
from saveends.rules.prose.passage import Grammar, Parsed, Passage
from saveends.rules.prose.phrases import Matcher, Phrases
from saveends.rules.prose.readings import Cue, Kind, Party, Reading, Sentence, Speaker, Trigger
from saveends.rules.prose.writing import listening

_ENGLISH = (
    *("subjects", "effects", "modifiers", "movement", "acts", "bans", "triggers", "conditions"),
    *("adjuncts", "predicates", "clauses", "sentences", "sequels", "terms", "scenes"),
)
"""The modules of phrases, which are loaded when the first text is read."""
_CACHE = 4096
_MOST_WORDS = 70
"""A longer sentence is shown, unread."""
_IMPOSED = re.compile(
    r"(?=[iat\d]|^)"  # The letters that the rest can start with, which saves trying it at others.
    r"(?:(?:\b(?:is|are|and)|\d|^) ?\b([a-z]+) (?:\((?:save ends|eot)\)|until the (?:start|end))"
    r"|(?<!if )(?<!if the )(?<!while )(?<!while the )(?<!unless )(?<!unless the )"
    r"\b(?:target is|they are) ([a-z]+(?:ed|ing))\s*(?:[.;]|$|\(see ))",
    re.IGNORECASE,
)
_ONLY_IMPOSES = re.compile(r"[^.]*\((?:save ends|EoT)\)")
"""A roll's result, which may put a state on and never says what it does."""
_EACH_TURN = re.compile(
    r"(?i)^((?:take|suffer|receive|regain|heal|lose|remove)s? \d\S*(?: \w+){0,3}?)"
    r" (?:(?:each|every|per|a) (?:turn|round)|at the (start|end) of (?:each|every) turn)\b"
)
"""Typed for one creature, this means its own turns."""
_AT_A_MOMENT = re.compile(r"(?i)(?:when|whenever|each time|the first time|after|at the)\b")
_THE_BEARER = re.compile(r"(?i)\b(?:it|them|they|the bearer)\b")
_YOU = re.compile(r"(?i)\byour?\b")
_HEARD_AS = {"dropping": "died"}
"""A triggered action comes after its trigger, by when a creature at 0 health has died."""
_NOT_STATES = frozenset(
    {"invisible", "hidden", "doubled", "halved", "destroyed", "killed", "speed"}
)


class Prose:
    """Reads prose. A game subclasses it to add its own phrases."""

    rule_words: ClassVar[str] = basics.RULE_WORDS
    """The words that show a part of a sentence to be about more than the map or the story."""
    wording: ClassVar[Mapping[str, str]] = paraphrase.WORDING
    """How the words of the rule language read in a paraphrase."""
    reported: ClassVar[tuple[str, ...]] = ()
    """The game's probes that tell the table when they are asked."""
    hints: ClassVar[tuple[reminders.Hint, ...]] = ()
    """When to show a sentence that neither runs nor has a trigger of its own."""
    newly_down: ClassVar[tuple[str, ...]] = ("spent", "!had:dying")
    """The facts which say that an ability has brought its target to 0 health, from above."""
    invents_states: ClassVar[bool] = True
    """Whether a creature's text may make up a state, such as `burning`, and say what it does."""

    def __init__(self, book: Rulebook) -> None:
        self.book = book
        self._assembler = Assembler(paraphrase.Paraphraser(self.wording), self.reported)
        self._read = lru_cache(_CACHE)(self._read_afresh)
        self._states = lru_cache(_CACHE)(self._states_afresh)
        self._state_rules = lru_cache(_CACHE)(self._state_rules_afresh)
        self._full_name = lru_cache(_CACHE // 16)(words.full_name)
        self._split = lru_cache(_CACHE // 16)(words.split)
        self._matcher = lru_cache(_CACHE // 16)(lambda sentence: Matcher(self._phrases, sentence))

    @classmethod
    @lru_cache(maxsize=12)  # Each takes megabytes, and every change of homebrew makes another.
    def of(cls, book: Rulebook) -> "Prose":
        """The grammar that knows these conditions."""
        return cls(book)

    def add_phrases(self, phrases: Phrases) -> None:
        """Add the game's own phrases, to the categories that `english` lists."""

    def add_shorthand(self, phrases: Phrases) -> None:
        """Add what a game master may type as a phrase, and the game's books do not print."""

    def name_in(self, text: str, name: str) -> str:
        """All the words by which this text may speak of a creature with that name."""
        return name

    def read(self, text: str, kind: Kind, speaker: Speaker) -> Reading:
        """What a passage comes to."""
        return self._read(text, kind, speaker)

    def displaces(self, text: str, other: str, kind: Kind, speaker: Speaker) -> bool:
        """Whether a passage that does not run takes the place of another, which then must not."""
        return links.takes_its_place(text, other) and not self.read(text, kind, speaker).rules

    def phrase(self, text: str, speaker: Speaker) -> Sentence:
        """A phrase such as `-2 to speed`, as rules on `used` that put it on the `target`."""
        text = _EACH_TURN.sub(
            lambda it: f"{it[1]} at the {it[2] or 'start'} of each of their turns", text
        )
        sentence = self.book_phrase(text, speaker)
        if sentence.shown or not sentence.rules:
            jotted = self._with_shorthand.book_phrase(text, speaker)
            if jotted.rules and not jotted.shown:
                return jotted
            return self._as_a_trait(text, speaker) or sentence
        return sentence

    def _as_a_trait(self, text: str, speaker: Speaker) -> Sentence | None:
        """`Whenever an enemy hits it...`, as an effect with the rules that such a trait has.

        In a phrase that comes from a creature, `you` could be that one.
        """
        mine, count = _THE_BEARER.subn("you", text)
        names_others = "target" in text.lower() or (speaker.name and _YOU.search(text))
        if count > 1 or names_others or not _AT_A_MOMENT.match(text):
            return None
        reading = self.read(mine, "trait", Speaker())
        rules = tuple(replace(it, says=text) for it in reading.rules if isinstance(it, React))
        if reading.shown or not rules or len(rules) < len(reading.rules):
            return None
        given = React(says=text, on="used", do="apply", to="target", text=text, rules=rules)
        return Sentence(text, (given,), understood=reading.understood)

    def book_phrase(self, text: str, speaker: Speaker) -> Sentence:
        """The same in the books' own words, with no shorthand."""
        read = Passage(text, "result", self._grammar(text, speaker)).read("phrase").sentences
        return read[0] if len(read) == 1 else Sentence(text, shown=text)

    def trigger(self, text: str, speaker: Speaker) -> Trigger | None:
        """When a triggered action may be taken, if all of the text is understood."""
        for moments in self._grammar(text, speaker).parse(text, "trigger").meanings:
            with suppress(UnclearError):
                return tuple(_cue(moment, text) for moment in moments)
        return None

    @cached_property
    def _phrases(self) -> Phrases:
        phrases = Phrases()
        basics.add_phrases(
            phrases, self.book, frozenset((*self.rule_words.split(), *self.book.names))
        )
        phrases.add("zero", "0", self.newly_down)
        for part in _ENGLISH:
            import_module(f"{english.__name__}.{part}").add_phrases(phrases)
        self.add_phrases(phrases)
        return phrases

    @cached_property
    def _with_shorthand(self) -> "Prose":
        """A second grammar, so that shorthand can never change how printed text is read."""
        reader = type(self)(self.book)
        import_module(f"{english.__name__}.shorthand").add_phrases(reader._phrases)
        reader.add_shorthand(reader._phrases)
        return reader

    def _read_afresh(self, text: str, kind: Kind, speaker: Speaker) -> Reading:
        passage = Passage(text, kind, self._grammar(text, speaker))
        return Reading(
            tuple(passage.read(kind if kind in ("trait", "result") else "sentence").sentences)
        )

    def _grammar(self, text: str, speaker: Speaker) -> Grammar:
        states = self._states(speaker.passages) | self._states((text,))
        name = self.name_in(text, self._full_name(speaker.name, speaker.passages))
        own = any(state in text for state in states) and text not in speaker.passages
        whole = Speaker(name, (*speaker.passages, text) if own else speaker.passages)
        parse = partial(self._parse, name, states)
        rules = _no_rules if speaker.skimmed else partial(self._state_rules, whole, states)
        conditions = frozenset(self.book.conditions)
        return Grammar(parse, conditions, rules, self._assembler, self.hints, speaker.passages)

    def _parse(self, name: str, states: frozenset[str], text: str, category: str) -> Parsed:
        sentence, places = self._split(text, name, states)
        meanings: list[Any] = []
        if len(places) <= _MOST_WORDS:
            meanings = self._matcher(sentence).whole(category)
        return Parsed(meanings, places)

    def _states_afresh(self, passages: tuple[str, ...]) -> frozenset[str]:
        """The states that these passages put on a creature, and that are not the game's own."""
        if not self.invents_states:
            return frozenset()
        found = {(a or b).lower() for text in passages for a, b in _IMPOSED.findall(text)}
        return frozenset(found - _NOT_STATES - {*self.book.conditions, *self.rule_words.split()})

    def _state_rules_afresh(self, speaker: Speaker, states: frozenset[str], state: str) -> Rules:
        """What the speaker's text says that a state does. What is not understood is a note."""
        parse = partial(self._parse, speaker.name, states)
        grammar = Grammar(parse, frozenset(self.book.conditions), _no_rules, self._assembler)
        about = re.compile(rf"\b(?:{state} (?:creature|target|enemy)|while {state})", re.IGNORECASE)
        # In `is webbed (see Spit)`, what Spit says of those who are `webbed this way` holds too.
        is_shared = any(f"{state} (see " in text for text in speaker.passages)
        rules: Rules = ()
        for text in dict.fromkeys(speaker.passages):
            if state in text and not _ONLY_IMPOSES.fullmatch(text):
                passage = Passage(text, "rider", grammar).read()
                rules += passage.states.get(state, ())
                if is_shared:
                    rules += _riding_on(state, Reading(tuple(passage.sentences)))
                left = (it.shown for it in passage.sentences if about.search(it.shown))
                for shown in left:
                    rules += (Note(says=shown), *reminders.on_an_effect(shown, self.hints))
        return rules


def _riding_on(state: str, reading: Reading) -> Rules:
    riding = (it for it in reading.on_use if (it.do, it.text) == ("attach", state))
    return tuple(rule for it in riding if not (it.when or it.only) for rule in it.rules)


def _no_rules(state: str) -> Rules:
    return ()


def _cue(moment: Moment, says: str) -> Cue:
    rule = listening(_anywhere(moment), SPEAKERS)[0]
    target: Party | None = None
    if moment.who.role == "target":
        target = "affected"
    elif moment.other and moment.other.role == "target":
        if moment.other_role != "actor":
            raise UnclearError
        target = "actor"
    return Cue(
        replace(rule, says=says, on=_HEARD_AS.get(rule.subjects[0], rule.on)),
        "actor" if moment.other_first or moment.who == ME else "affected",
        target,
    )


def _anywhere(moment: Moment) -> Moment:
    """A trigger only offers an action, so where creatures stand is left to whoever takes it."""

    def loosened(who: Who) -> Who:
        if who.role in ("they", "that"):
            raise UnclearError
        return Who("speaker" if who.role == "speaker" else "any", who.tests)

    if mentions(moment.terms, "using:"):
        raise UnclearError  # Which ability it was is not kept with an action that is over.
    if moment.event == "entered":
        if moment.who.place == "area":
            raise UnclearError
        moment = replace(moment, event="moved")
    if moment.event == "moved" and moment.who.role == "any":
        moment = replace(moment, who=replace(moment.who, tests=(*moment.who.tests, "!self")))
    other = moment.other and loosened(moment.other)
    return replace(moment, who=loosened(moment.who), other=other)
