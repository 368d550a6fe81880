"""How long things last, where one sentence of a passage leaves that to another."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from saveends.rules.language import React
from saveends.rules.prose import links
from saveends.rules.prose.parts import (
    ANYONE,
    ME,
    SAME_TIME,
    TARGET,
    THEY,
    Becomes,
    Duration,
    Statement,
    Statements,
    UnclearError,
    Who,
    do,
)
from saveends.rules.prose.readings import Sentence
from saveends.rules.prose.writing import is_standing, until_word

WHILE_SO = "while:"
"""Before a word of a scene, as in `while glowing`: for as long as that scene was said to last."""
_STEM = re.compile(r"(?<=\w{3})(?:ing|ed|e?s|e)$")
_CLOCK = r"until the (?:start|end) of [^,.]*?(?:turn|round|encounter)"
_ON_THE_CLOCK = re.compile(_CLOCK, re.IGNORECASE)
_DURATION = re.compile(
    rf"(?:until [^,.]* or (?=until))?{_CLOCK}(?: or until [^,.]*)?", re.IGNORECASE
)
_OR_DEATH = re.compile(r"until (?:they die|\w+ dies|the \w+ dies) or (?=until )", re.IGNORECASE)
"""No limit of its own on an effect, which ends with its bearer anyway."""
_LIMITED = re.compile(r"\b(?:while|for as long)\b", re.IGNORECASE)
_TIMED = re.compile(
    r"\b(?:until|lasts?|ends|disappears|while|for as long|for \w+ (?:round|turn|minute)s?)\b",
    re.IGNORECASE,
)
_WITH_A_THING = re.compile(r"\b(?:until|while|as long as) (?:the|this|that) (\w+) ", re.IGNORECASE)
_FIXED_ENDS = (Duration("round"), Duration("encounter"), Duration("start", ME))
"""The durations that come to the same moment, whenever in a thing's life they begin."""
_COUNTED = re.compile(r"\b(?:turns?|rounds?|minutes?|hours?)\b(?<!this turn)")
_OF_THE_AREA = re.compile(r"(?:the|this) \w+ (?:lasts|remains|ends|disappears)\b", re.IGNORECASE)
_LIFETIME = re.compile(
    r"(?:The|This) (?!.*\b(?:damage|effect|takes?|gains?|regains?|makes?|then|which|who|each)\b)"
    r"(?!target|creature|enemy|ally|condition)(?:[^,.]* and |(?:\w+ ){1,3})"
    r"(?:lasts?|remains?|lingers?|persists?)(?: active| in place)? until [^.]*\.?"
)
_OPENING = re.compile(
    r"^The (?:area|ground)\b.*?(?=,? and (?:any|each|all|creatures|allies|enemies) )"
)
"""A first clause about the area, in a sentence that goes on to give it a rule."""
_FOLLOWS = re.compile(r"\baura\b|\bsurround", re.IGNORECASE)
_ADDS = ("Additionally", "In addition")


class Times(NamedTuple):
    """What a passage has said of time, by the sentence that is being read."""

    parse: Callable[[str, str], Sequence[Any]]
    earlier: Sequence[Sentence]
    text: str
    passage: Sequence[str]
    subject: Who | None
    """That of the sentence before."""
    others: Sequence[str] = ()
    """All the speaker's passages."""

    def stated(self, text: str) -> Duration | None:
        """The one duration in some text, if nothing else there limits it."""
        text = _OR_DEATH.sub("", text)
        stated = _DURATION.findall(text)
        if len(stated) != 1 or "until" in text.replace(stated[0], "").lower():
            return None
        return self._read(stated[0], text)

    def of_the_scene(self) -> Duration | None:
        """How long all lasts that the passage has set up, if this sentence goes on with that."""
        said = " ".join(it.text for it in self.earlier)
        only_scenery = all(it.only_scenery and it.shown == it.text for it in self.earlier)
        adds = len(self.earlier) == 1 and said.startswith("Until") and self.text.startswith(_ADDS)
        if not (only_scenery or adds) or _LIMITED.search(said):
            return None
        duration = self.stated(said)
        if duration and duration.whose == THEY and self.subject == TARGET:
            return replace(duration, whose=TARGET)
        return duration if duration and duration.whose in (None, ME, TARGET) else None

    def settle(self, statements: Statements) -> Statements:
        """`During that time` and `while the mist lasts` are as long as was said before."""
        statements = tuple(
            replace(it, until=self._of_a_scene(it.until), during=self._of_a_scene(it.during))
            for it in statements
        )
        if all(SAME_TIME not in (it.until, it.during) for it in statements):
            return statements
        first = statements[0]
        within = first.until not in (None, SAME_TIME) and first.during is None
        if within and all(it.who == first.who and it.moments == first.moments for it in statements):
            time = first.until
        else:
            time = self._of_its_thing() or self._said_before()
        return tuple(
            replace(it, until=time)
            if it.until == SAME_TIME
            else replace(it, during=time)
            if it.during == SAME_TIME
            else it
            for it in statements
        )

    def _of_its_thing(self) -> Duration | None:
        """For `until the mist disappears`, how long another passage says that the mist lasts."""
        nouns = _WITH_A_THING.findall(self.text)
        if len(nouns) != 1 or any(_TIMED.search(it.text) for it in self.earlier):
            return None
        life = rf"\b{nouns[0]},? (?:that |which )?(?:lasts|lingers|remains|persists) (until [^,.]*)"
        stated = {found for text in self.others for found in re.findall(life, text)}
        time = self.stated(stated.pop()) if len(stated) == 1 else None
        return time if time in _FIXED_ENDS else None

    def _of_a_scene(self, time: Duration | None) -> Duration | None:
        if not (time and time.word.startswith(WHILE_SO)):
            return time
        said = " ".join(it.text for it in self.earlier if _ON_THE_CLOCK.search(it.text))
        stem = _STEM.sub("", time.word.removeprefix(WHILE_SO))
        if " can " in said or not re.search(rf"\b{stem}", said):
            raise UnclearError
        return SAME_TIME

    def _said_before(self) -> Duration:
        timed = [it.text for it in self.earlier if _TIMED.search(it.text)]
        time = _of_the_speaker(self.stated(timed[0])) if len(timed) == 1 else None
        own = _ON_THE_CLOCK.search(self.text.partition(",")[0])
        if not time or own or _LIMITED.search(timed[0]) or links.is_triggered(timed[0]):
            raise UnclearError
        return time

    def area(self) -> React:
        """An area lasts as another sentence says, or for the fight.

        If something on the map may end it sooner, that is shown, and the table ends it then.
        """
        for made in (rule for it in self.earlier for rule in it.rules):
            if isinstance(made, React) and made.do == "area":
                return do("area", text=made.text, until=made.until).reaction
        opening = "".join(_OPENING.findall(self.text))
        said = " ".join((*(it.shown for it in self.earlier), opening)).strip()
        text = "aura" if _FOLLOWS.search(said) else None
        if not _TIMED.search(said):
            said = " ".join((said, *filter(_OF_THE_AREA.match, self.passage))).strip()
        clocks = _ON_THE_CLOCK.findall(said)
        if not said or clocks[1:]:
            raise UnclearError
        if not (duration := self.stated(said)):
            if _TIMED.search(said) and _COUNTED.search(_ON_THE_CLOCK.sub("", said)):
                raise UnclearError
            duration = self._read(clocks[0], said) if clocks else Duration("encounter")
        if not _of_the_speaker(duration):
            raise UnclearError
        return do("area", text=text, until=until_word(duration, ANYONE)).reaction

    def only_ends_a_thing(self, text: str) -> bool:
        """Whether a sentence says no more than how long something stays on the map."""
        return bool(_LIFETIME.fullmatch(text)) and all(it.only_scenery for it in self.earlier)

    def _read(self, words: str, text: str) -> Duration | None:
        match self.parse(words, "duration"):
            case [Duration(ending=()) as duration]:
                alone = duration.whose == THEY and self._names_only_its_speaker(text, words)
                return replace(duration, whose=ME) if alone else duration
        return None

    def _names_only_its_speaker(self, text: str, duration: str) -> bool:
        before = text.partition(duration)[0]
        about = self.parse(before or text, "about_speaker")
        return bool(about) or (self.subject == ME and not before)


def _of_the_speaker(duration: Duration | None) -> Duration | None:
    """The duration, unless it hangs on the turns of some other creature."""
    return duration if duration and duration.whose in (None, ME) else None


def borrowing(it: Statement, duration: Duration) -> Statement:
    """The statement, lasting as long as the scene does if it sets no limit of its own."""
    if not is_standing(it) or it.during or isinstance(it.effect, Becomes):
        return it
    return (
        replace(it, during=duration) if it.moments or it.who.place else replace(it, until=duration)
    )
