"""Working out whom `they` and `that creature` mean."""

from collections.abc import Iterator

from msgspec.structs import replace

from saveends.rules.language import AnyRule, Modify
from saveends.rules.prose.parts import (
    ANYONE,
    CALLED,
    EVERYWHERE,
    ME,
    SUBJECT,
    TARGET,
    THEY,
    THIS_WAY,
    Action,
    Aside,
    Becomes,
    Changes,
    Check,
    Choice,
    Do,
    Duration,
    Has,
    Moment,
    Statement,
    Statements,
    UnclearError,
    Who,
    mentions,
)

_HARM = ("damage", "lose", "force", "die", "reduce", "take-back", "test")
_BLOWS = ("damaged", "targeted", "was-hit", "rolled-against", "dropping", "died")
_ATTACKER, _WHOEVER = Who("attacker"), Who("any", (EVERYWHERE,))
_NAMED_ONES = ("target", "triggerer", "that")
_SIDES = {"ally": ("ally", "!enemy"), "enemy": ("enemy",)}
_BY_THE_SPEAKER = ("adjacent", "near")
_SIDED = frozenset({"ally", "enemy"})
_GUARDS = ("gain", "forced-move", "be-flanked")
_OF_ITS_PATIENT = ("potency:", "size-", "larger", "smaller")


class Mentions:
    """The creatures that a sentence has named so far, in order."""

    def __init__(self, earlier: Who | None, fallback: Who | None, topic: Who | None = None) -> None:
        self._named: list[Who] = []
        self._earlier = earlier
        """The subject of the sentence before."""
        self._fallback = fallback
        """Whom `that creature` means, if no other has been named."""
        self._topic = topic
        """Whom an object `them` means, if no other has been named."""
        self._last: Who | None = None
        """The subject of the statement before."""

    def resolve(self, statements: Statements) -> Statements:
        """The statements, with a creature in place of each pronoun."""
        resolved: list[Statement] = []
        for place, it in enumerate(statements):
            self._last = resolved[-1].who if place else None
            said = _as_before(it, statements[place - 1], resolved[-1]) if place else it
            said = _after_an_aside(said, resolved[-1]) if place else said
            resolved.append(_same_action(it, resolved) or self._statement(said))
        return tuple(resolved)

    def _statement(self, it: Statement) -> Statement:
        if isinstance(it.effect, Aside) and it.who == ANYONE:
            return it  # It is about a thing, which no later `they` can mean.
        # `The attacker` comes after its trigger, whose own `they` cannot mean it.
        pronoun = it.who.role in ("they", "that") or (it.who == _ATTACKER and bool(it.moments))
        it = self._with_its_attacker(_with_its_topic(_with_its_sufferer(it)))
        vague = (check for check in it.checks if check.who is None and check.topic != THEY)
        if any(mentions(check.terms, "given:") for check in vague):
            self._earlier = None  # The words of that condition may have named anyone.
        time = it.during or it.until
        unnamed = not (self._named or self._earlier or any(self._others(it)))
        if pronoun and time and time.whose in (ME, TARGET) and unnamed:
            self._name(time.whose)
        if it.agent == ME:
            self._name(ME)
        if not pronoun and not any(self._others(it)):
            self._name(it.who)
        doers = (m.other if m.other and m.other_first else m.who for m in it.moments)
        trailing = not pronoun and any(who.role == "they" for who in doers)
        if trailing and it.agent and not it.setting[1:]:
            raise UnclearError  # In `it hurts the target when they move`, either might move.
        if pronoun and it.moments and not any(self._others(it)):
            self._name_those_asked(it)
        subject = (it.agent or it.who) if trailing else None
        moments = tuple(self._moment(moment, subject) for moment in it.moments)
        self._name_those_asked(it)
        if _may_ask_about_the_object(it):
            raise UnclearError
        who = self._main_subject(it, moments)
        if it.agent and not _bursts(it) and self._doer(it.agent, who) != ME:
            raise UnclearError
        checks = tuple(
            replace(check, who=check.who and self._checked(check.who, _asked(check, it, who)))
            for check in it.checks
        )
        effect = it.effect
        if isinstance(effect, Changes):
            by, against = (self._object(x, who) for x in (effect.action.by, effect.action.against))
            effect = replace(effect, action=replace(effect.action, by=by, against=against))
        elif isinstance(effect, Do):
            riders = Mentions(TARGET, TARGET).resolve(effect.riders)
            effect = replace(effect, against=self._object(effect.against, who), riders=riders)
        elif isinstance(effect, Choice):
            options = (tuple(replace(x, who=who) for x in option) for option in effect.options)
            effect = replace(effect, options=tuple(map(self.resolve, options)))
        until, during = (self._duration(x, who) for x in (it.until, it.during))
        return replace(
            it, effect=effect, who=who, checks=checks, moments=moments, until=until, during=during
        )

    def _name_those_asked(self, it: Statement) -> None:
        for check in it.checks:
            if check.speaker_first:
                self._name(ME)
            if check.who and check.who.role not in ("they", "subject"):
                self._subject(check.who, harmed=False)

    def _with_its_attacker(self, it: Statement) -> Statement:
        """`The attacker` is whoever is behind the trigger, though that may have named nobody."""
        aim = it.effect.against if isinstance(it.effect, Do) else None
        if _ATTACKER not in (it.who, aim):
            return it
        if it.moments:
            attacker = _only([moment.other or _WHOEVER for moment in it.moments])
            if attacker.role != "any" or any(m.event not in _BLOWS for m in it.moments):
                raise UnclearError
            it = replace(it, moments=tuple(replace(m, other=attacker) for m in it.moments))
        elif self._fallback and (self._fallback != TARGET or TARGET not in self._named):
            attacker = replace(self._fallback, tests=("enemy",))
        else:
            raise UnclearError
        if isinstance(it.effect, Do) and aim == _ATTACKER:
            return replace(it, effect=replace(it.effect, against=attacker))
        return replace(it, who=attacker)

    @staticmethod
    def _others(it: Statement) -> Iterator[Who]:
        return (moment.who for moment in it.moments if moment.who.role != "they")

    def _name(self, who: Who) -> Who:
        if all(who.identity != it.identity for it in self._named):
            self._named.append(who)
        return who

    def _moment(self, moment: Moment, subject: Who | None) -> Moment:
        if moment.other and moment.other_first:
            other = subject if subject and moment.other == THEY else moment.other
            other = self._subject(other, harmed=False)
            if (
                moment.who == THEY
                and other.place in _BY_THE_SPEAKER
                and not (self._named[1:] or self._topic)
            ):
                self._name(ME)  # It was named in saying where the other is.
            return replace(moment, other=other, who=self._object(moment.who, other))
        if subject and moment.who.role == "they":
            who = _with(subject, moment.who)
        else:
            who = self._subject(moment.who, harmed=False)
        if moment.next_only and moment.event == "turn-end" and who == ME != moment.who:
            raise UnclearError  # It would come at the end of this turn.
        return replace(moment, who=who, other=self._object(moment.other, who))

    def _doer(self, agent: Who, patient: Who) -> Who:
        """Whom `they` means in `they push the target`."""
        others = [it for it in self._named if it.identity != patient.identity]
        if agent.role != "they":
            return agent
        return _only(others or list(filter(None, [self._earlier]))).identity

    def _main_subject(self, it: Statement, moments: tuple[Moment, ...]) -> Who:
        """After `the ogre hits an enemy`, `they` is the ogre only for something plainly good."""
        if it.who.role in ("they", "that") and not it.agent and _is_the_doers(it):
            doers = [m.other if m.other and m.other_first else m.who for m in moments]
            return self._name(_with(_only(doers), it.who))
        if it.who.role == "they":
            asked = [c.who for c in it.checks if c.who and c.who.role in _NAMED_ONES]
            if asked and _is_harm(it):
                if asked[-1].role != "that" and not it.moments:
                    return self._name(_with(self._as_named(asked[-1]), it.who))
                return self._subject(replace(it.who, role="that"), harmed=True)
            resisting = any(mentions(check.terms, "potency:") for check in it.checks)
            friends = any(mentions(other.tests, ("ally", "!enemy")) for other in self._named)
            good = _is_help(it) or (_is_boon(it) and not friends)
            if self._named[:1] == [ME] and self._named[1:] and not (good or resisting):
                raise UnclearError
            if resisting and self._last and self._last.role not in ("speaker", "any"):
                return _with(self._last, it.who)
            if resisting:
                return self._subject(it.who, harmed=True)
        return self._subject(it.who, _is_harm(it))

    def _as_named(self, who: Who) -> Who:
        return next(it for it in self._named if it.identity == who.identity)

    def _subject(self, who: Who, harmed: bool) -> Who:
        """A subject `they` is the only one named. Of two, harm is not for the speaker."""
        if who.role not in ("they", "that"):
            return self._name(who)
        named = self._named or list(filter(None, [self._earlier]))
        others = [it for it in named if it.identity != ME]
        if who.role == "that" or (harmed and others):
            others = _called(who, others) or list(filter(None, [self._fallback]))
            return self._name(_with(_only(others), who))
        return self._name(_with(ME if named[:1] == [ME] else _only(named), who))

    def _checked(self, who: Who, subject: Who) -> Who:
        if who.role == "that":
            return self._subject(who, harmed=True)
        return subject if who.role in ("they", "subject") else who

    def _object(self, who: Who | None, subject: Who) -> Who | None:
        """An object `them` is whoever else has been named."""
        if who is None or who == SUBJECT:
            return who
        if who.role not in ("they", "that"):
            return self._name(who)
        named = [it for it in self._named if it.identity != subject.identity]
        if who.role == "that":
            named = _called(who, [it for it in named if it != ME]) or list(
                filter(None, [self._fallback])
            )
        elif not named and self._topic and self._topic != subject.identity:
            named = [self._topic]
        return self._name(_with(_only(named), who))

    def _duration(self, duration: Duration | None, subject: Who) -> Duration | None:
        if duration is None:
            return None
        ending = tuple(
            replace(
                it,
                who=self._checked(it.who, subject),
                other=it.other and self._checked(it.other, subject),
            )
            for it in duration.ending
        )
        whose = duration.whose and self._checked(duration.whose, subject)
        return replace(duration, whose=whose, ending=ending)


def _is_the_doers(it: Statement) -> bool:
    """Whether its subject can only be whoever sets off its trigger."""
    match it.effect:
        case Changes(action=Action(scope="unsaid" | "trigger", by=Who(role="subject"))):
            return bool(it.moments)
    return it.of_whoever


def _with_its_sufferer(it: Statement) -> Statement:
    """In `the ogre gains an edge against the target while they are slowed this way`, they are."""
    aimed = isinstance(it.effect, Changes) and it.effect.action.against == TARGET and it.who == ME
    if not aimed or not all(c.who == THEY and mentions(c.terms, THIS_WAY) for c in it.checks):
        return it
    return replace(it, checks=tuple(replace(check, who=TARGET) for check in it.checks))


def _with_its_topic(it: Statement) -> Statement:
    """In `If the target is beside the ogre, they take 3 damage`, the harm is for the target."""
    topics = [check.topic for check in it.checks if check.topic]
    if not topics or it.who.role != "they" or it.moments:
        return it
    fits = _is_boon(it) if topics[0] == ME else _is_harm(it)
    return replace(it, who=topics[0]) if fits else it


def _as_before(it: Statement, last: Statement, resolved: Statement) -> Statement:
    """A `they` that is said once, as a subject or in a lead, is the same for all under it."""
    if it.setting == last.setting and it.who == last.who == THEY and not (it.agent or last.agent):
        return it if isinstance(last.effect, Aside) else replace(it, who=resolved.who)
    if it.setting == last.setting or it.setting[:1] != last.setting[:1]:
        return it
    pairs = zip(last.checks, resolved.checks, strict=False)
    settled = {id(old): new for old, new in pairs if not old.place}
    return replace(
        it,
        checks=tuple(settled.get(id(check), check) for check in it.checks),
        moments=resolved.moments if it.moments is last.moments else it.moments,
        until=resolved.until if it.until is last.until else it.until,
        during=resolved.during if it.during is last.during else it.during,
    )


def _after_an_aside(it: Statement, last: Statement) -> Statement:
    """In `the ogre points at the target, and they are dazed`, the harm is for the target."""
    named = last.effect.names if isinstance(last.effect, Aside) and last.who == ME else None
    if named == TARGET and it.agent and it.who == Who("that"):
        return replace(it, who=TARGET)
    if not named or it.who != THEY or it.agent or it.setting == last.setting:
        return it
    if named == TARGET and _is_harm(it):
        return replace(it, who=TARGET)
    if it.checks or it.moments or isinstance(it.effect, Aside):
        return it
    raise UnclearError


def _bursts(it: Statement) -> bool:
    """In `when a goblin dies, they deal 3 damage to each enemy nearby`, any dealer will do."""
    hurts = isinstance(it.effect, Do) and it.effect.reaction.do == "damage"
    alone = it.moments and not any(moment.other for moment in it.moments)
    return bool(hurts and it.agent == THEY and alone and it.who.place)


def _asked(check: Check, it: Statement, patient: Who) -> Who:
    """Whom a condition with no name in it is about. In `the ogre pushes the target`, either."""
    if not it.agent or check.who is None or mentions(check.terms, _OF_ITS_PATIENT):
        return patient
    if check.who.role == "they":
        raise UnclearError
    return ME


def _same_action(it: Statement, earlier: list[Statement]) -> Statement | None:
    """In `an edge on its next strike, and that strike deals more`, both are for the one strike."""
    effect, last = it.effect, earlier[-1] if earlier else None
    if not (last and isinstance(last.effect, Changes) and isinstance(effect, Changes)):
        return None
    if last.effect.action.scope != "next" or effect.action.scope not in ("trigger", "this"):
        return None
    if it.checks != last.checks or it.until or effect.action.against:
        raise UnclearError
    return replace(last, effect=replace(last.effect, rule=effect.rule))


def _may_ask_about_the_object(it: Statement) -> bool:
    """In `the ogre deals more to a creature if they are prone`, `they` could be either."""
    against = it.effect.action.against if isinstance(it.effect, Changes) else None
    if isinstance(it.effect, Do) and not it.setting[1:]:
        against = ANYONE if it.effect.reaction.against == "named" else it.effect.against
    two = against is not None and against != SUBJECT
    return two and any(check.who and check.who.role == "they" for check in it.checks)


def _only(candidates: list[Who]) -> Who:
    """The one creature among these. It may have been described twice, as in two triggers."""
    if len({(it.role, it.tests) for it in candidates}) != 1:
        raise UnclearError
    return candidates[0]


def _called(pronoun: Who, named: list[Who]) -> list[Who]:
    """Those whom a noun such as that of `that ally` fits, if it fits any."""
    words = {str(it).removeprefix(CALLED) for it in pronoun.tests}
    sides = {side for word in words for side in _SIDES.get(word, (word,))}
    fitting = [it for it in named if it.role in words or sides.intersection(it.tests)]
    if not words and TARGET in named:  # Beside `a target`, `that creature` is the other.
        fitting = [it for it in named if it.role == "any" and _SIDED.isdisjoint(it.tests)]
    return fitting or named


def _with(who: Who, pronoun: Who) -> Who:
    news = (it for it in pronoun.tests if it not in who.tests and not mentions((it,), CALLED))
    if (described := who.that_is(replace(pronoun, tests=tuple(news)))) is None:
        raise UnclearError
    return described


def _is_harm(it: Statement) -> bool:
    match it.effect:
        case Do(reaction=reaction):
            return reaction.do in _HARM and not reaction.optional
        case Changes(rule=Modify(add=int(add)), action=action):
            return action.scope != "trigger" and (add < 0) != (action.against == SUBJECT)
    return isinstance(it.effect, Becomes)


def _is_help(it: Statement) -> bool:
    match it.effect:
        case Do(reaction=reaction):
            return reaction.do not in _HARM
        case Changes(action=action):
            return action.scope == "trigger"
    return isinstance(it.effect, Aside)


def _is_boon(it: Statement) -> bool:
    """Whether it is good for its subject, be it done at once or lasting."""
    match it.effect:
        case Changes(rule=Modify() as rule, action=action):
            better = "edge" in rule.counts or (isinstance(rule.add, int) and rule.add > 0)
            return better == (action.by == SUBJECT)
        case Has(rules=rules):
            return all(map(_guards, rules))
    return _is_help(it)


def _guards(rule: AnyRule) -> bool:
    if isinstance(rule, Modify) and rule.on in ("speed", "stability", "save", "immunity"):
        return isinstance(rule.add, int) and rule.add > 0 and rule.cap is None
    if isinstance(rule, Modify):
        return rule.on == "incoming-roll" and "bane" in rule.counts
    return getattr(rule, "on", None) in _GUARDS
