"""Every code that the source says has a sentence, and the two agree about its blanks."""

import ast
import re
from collections import defaultdict
from pathlib import Path
from string import Formatter

import saveends
from saveends.games import game_names, load_game
from saveends.views.display import display_of
from saveends.views.sentences import engine_sentences

SOURCE = Path(saveends.__file__).parent
SENTENCES = engine_sentences() | {
    f"{game}.{code}": sentence
    for game in game_names()
    for code, sentence in display_of(load_game(game)).sentences.items()
}
OF_A_COUNTER = {"counter", "value", "change", "limit"}
"""The blanks that a `CounterChanged` fills in the sentence of its cause."""


def calls_of(name):
    for path in SOURCE.rglob("*.py"):
        nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        yield from (it for it in nodes if isinstance(it, ast.Call) and ast.unparse(it.func) == name)


def codes_in(node):
    """The codes that an expression can come to. An f-string stands for all that fit it."""
    match node:
        case ast.Constant():
            return [node.value]
        case ast.IfExp():
            return codes_in(node.body) + codes_in(node.orelse)
    parts = (re.escape(it.value) if isinstance(it, ast.Constant) else ".+" for it in node.values)
    pattern = "".join(parts)
    return [code for code in SENTENCES if re.fullmatch(pattern, code)] or [pattern]


def blanks(sentence):
    return [blank for _, blank, _, _ in Formatter().parse(sentence) if blank]


def said():
    """For each code in the source, the blanks that some call of `message` fills."""
    filled = defaultdict(set)
    for call in calls_of("message"):
        code, *creatures = call.args
        given = {it.arg for it in call.keywords} | ({"who"} if creatures else set())
        if None in given:  # **details, which only running it would show
            given |= {blank for each in codes_in(code) for blank in blanks(SENTENCES.get(each, ""))}
        if creatures[1:] or any(isinstance(it, ast.Starred) for it in creatures):
            given |= {"other", "others"}
        for each in codes_in(code):
            filled[each] |= given
    return filled


SAID = said()


def test_every_code_has_a_sentence():
    assert sorted(SAID.keys() - SENTENCES.keys()) == []


def test_every_sentence_is_used():
    assert sorted(SENTENCES.keys() - SAID.keys()) == []


def test_no_sentence_has_a_blank_that_nothing_fills():
    unfilled = [
        (code, blank)
        for code, sentence in SENTENCES.items()
        for blank in blanks(sentence)
        if blank not in SAID.get(code, set()) | OF_A_COUNTER
    ]
    assert unfilled == []
