"""A form filled in at random does what the same command does when it is typed.

The typed line is built from what the test chose, never from what the page sent.
SAVEENDS_FORM_SEEDS=20 tries twenty fights in each game in place of one.
"""

import json
import os
import random
import re
from collections import defaultdict, deque
from pathlib import Path

import pytest

from saveends.basics.errors import InvalidCommand
from saveends.encounter import Encounter
from saveends.engine.state.questions import Refused
from saveends.games import game_names
from saveends.notation.words import quote
from saveends.store import Store
from saveends.web import demos
from web.clicking import Board

SEEDS = range(int(os.environ.get("SAVEENDS_FORM_SEEDS", "1")))
FORMS = 10
STRANGERS = ("add Newt kind=pc", "add Stray")  # names only, so that stats are asked for
NEEDED = ("amount", "result", "text", "skill", "name", "distance", "severity", "squares")
WORDS = {
    "amount": ["2", "7", "1d6+1"],
    "result": ["3", "4; prone", "dazed"],
    "t1": ["2 damage"],
    "t2": ["4 damage; slowed"],
    "t3": ["1d6 damage; M < 2 prone"],
    "hit": ["1d6+2 damage; dazed (save ends)", "4 damage"],
    "miss": ["half damage"],
    "effect": ["prone"],
    "type": ["fire", "cold"],
    "skill": ["fitness", "perception"],
    "name": ["Low Blow", "Feint"],
    "how": ["a kicked-over table"],
    "text": ["on the stairs"],
    "until": ["2 rounds"],
}

WHEN_IDLE = """() => new Promise((resolve) => {
  const look = () => setTimeout(window.waiting ? look : resolve, 5);
  setTimeout(look);
})"""
COUNT_REQUESTS = """() => {
  const plain = fetch;
  window.waiting = 0;
  window.fetch = async (...request) => {
    waiting++;
    const answer = await plain(...request);
    const text = await answer.text();
    setTimeout(() => waiting--);
    return { ok: answer.ok, text: async () => text, json: async () => JSON.parse(text) };
  };
}"""
DESCRIBE = """(all) => all.map((it, place) => ({
  place, type: it.type, key: it.name.replace("options.", ""), value: it.value, on: it.checked,
  choices: [...(it.options ?? [])].map((option) => option.value),
  isToggle: it.type === "checkbox" && "usual" in it.dataset,
  isNeeded: it.required || !!it.closest("fieldset.wide") && !it.closest("fieldset:has(:checked)"),
}))"""


class Attempt:
    """One command, entered by clicking, with a note of all that was chosen."""

    def __init__(self, board, rng):
        self.board, self.rng = board, rng
        self.verb, self.options, self.words = "", {}, []
        self.first_faces, self.rolled_here = None, set()
        self.rolls, self.choices = defaultdict(deque), deque()

    @property
    def line(self):
        said = [f"{key}={quote(it)}" for key, it in self.options.items() if it]
        return " ".join([self.verb, *said, *self.words])

    def answer(self, question):
        """What the table told the page, for the twin."""
        if not question.dice:
            return self.choices.popleft()
        if self.first_faces:
            faces, self.first_faces = self.first_faces, None
            return faces
        if said := self.rolls[question.text]:
            return said.popleft()
        return "roll" if question.who in self.rolled_here else None

    def click(self, locator):
        locator.click()
        self.board.page.evaluate(WHEN_IDLE)
        assert not re.search(r"\w=\S*|Usage:", self.board.page.inner_text("body"))

    def any_of(self, locator):
        return locator.nth(self.rng.randrange(locator.count()))

    # Opening a form and filling it in

    def enter(self, who):
        board, panel = self.board, self.board.panel
        self.click(board.page.locator(f'#order [data-card="{who}"]').last)
        self.options["who"] = who
        way = self.rng.choice(["action"] * 4 + ["more"] * 2 + ["health", "conditions", "next"])
        actions = board.card.locator(':is(.actions, .abilities) [data-open^="form"]')
        if way == "next":
            self.verb = "end" if "End the round" in board.page.inner_text("#pass") else "next"
            self.options.clear()
            self.click(board.page.locator("#pass"))
        elif way == "health":
            self.click(board.button("Damage", board.card))
            self.verb = self.rng.choice(["damage", "damage", "heal"])
            self.fill_in(() if self.verb == "damage" else ("who", "amount"))
            self.click(board.button(self.verb.title(), panel, exact=True))
        elif way == "conditions":
            self.click(board.button("Condition", board.card))
            if panel.locator("option:checked").inner_text() == "Nobody in particular":
                self.options["from"] = "none"
            self.fill_in(("who", "until", "from"))
            button = self.any_of(panel.locator(".condition:visible"))
            self.verb, self.options["conditions"] = "apply", button.get_attribute("value")
            goes_on = "…" in button.inner_text()
            self.click(button)
            if goes_on:
                self.fill_in(("amount", "type", "task", "ring"))
                self.submit()
        else:
            if way == "more" or not actions.count():
                self.click(board.button("More…", board.card))
                actions = panel.locator(".verbs button")
            button = self.any_of(actions)
            if "ability" in (button.get_attribute("class") or ""):
                self.options["ability"] = button.locator("b").inner_text()
            self.click(button)
            self.verb = panel.locator("[name=verb]").get_attribute("value")
            if self.verb == "inflict":
                self.pick_a_method()
            if self.rng.random() < 0.3 and panel.get_by_text("More options").count():
                panel.get_by_text("More options").click()
            self.fill_in(())
            self.submit()

    def pick_a_method(self):
        self.fill_in(("target",))
        if (methods := self.board.panel.locator(".way:visible")).count():
            method = self.any_of(methods)
            self.options |= json.loads(method.get_attribute("data-fill"))
            self.click(method)

    def fill_in(self, only):
        controls = self.board.panel.locator(':is(input, select)[name^="options."]:visible')
        by_key = defaultdict(list)
        for it in controls.evaluate_all(DESCRIBE):
            by_key[it["key"]].append(it | {"at": controls.nth(it["place"])})
        for key, group in by_key.items():
            needed = group[0]["isNeeded"] or key in NEEDED
            chance = 1 if needed else 0.6 if key in WORDS else 0.25
            if key != "choose" and (key in only or not only) and self.rng.random() < chance:
                self.choose(key, group)
        self.board.page.evaluate(WHEN_IDLE)

    def choose(self, key, group):
        rng, it = self.rng, self.rng.choice(group)
        if it["isToggle"]:
            it["at"].set_checked(not it["on"])
            self.options[key] = "no" if it["on"] else "yes"
        elif it["type"] == "checkbox":
            for box in rng.choices(group, k=rng.randint(1, 2)):
                box["at"].check()
                box["on"] = True
            self.options[key] = ",".join(box["value"] for box in group if box["on"])
        elif it["type"] == "radio":
            it["at"].check()
            self.options[key] = it["value"]
        elif it["choices"]:
            self.options[key] = rng.choice(it["choices"][1:] or it["choices"])
            it["at"].select_option(self.options[key])
        elif it["type"] == "number" or key in WORDS:
            numbers = ["0", "1", "2", "3", "5"]
            self.options[key] = rng.choice(numbers if it["type"] == "number" else WORDS[key])
            it["at"].fill(self.options[key])

    def submit(self):
        foot = self.board.foot
        if foot.locator("[data-roll]").count():
            said = self.roll(foot, foot.locator(".roll p").inner_text())
            if "=" in said:
                self.words.append(said)
            elif said != "roll":
                self.first_faces = said
        else:
            self.words += ["force"] * foot.get_by_text("Do it anyway").count()
            self.click(foot.locator("footer button"))

    # Rolls and later questions

    def roll(self, entry, prompt):
        """Settle a roll in any of the ways offered, and return that as a typed answer."""
        rng = self.rng
        results, total = entry.locator(".results button"), entry.locator(".total input")
        way = rng.choice(
            ["faces", "here", *["result"] * bool(results.count()), *["total"] * total.count()]
        )
        if way == "here":
            if entry.locator(".here").get_attribute("name") == "rolling":
                self.rolled_here.add(prompt.partition(" rolls")[0])
            self.click(entry.locator(".here"))
            return "roll"
        if way == "result":
            said = []
            for counts in entry.locator("fieldset:has([type=radio])").all():
                counts.get_by_label(count := rng.choice("012"), exact=True).check()
                said += [f"{counts.locator('legend').text_content().lower()}={count}"] * (
                    count != "0"
                )
            button = self.any_of(results)
            said.append(
                f"{button.get_attribute('name').split('.')[1]}={button.get_attribute('value')}"
            )
            self.click(button)
            return " ".join(said)
        if way == "total":
            total.fill(typed := str(rng.randint(2, 23)))
            said = f"total={typed}"
        else:
            said = self.type_faces(entry.locator('[name^="reply.dice"]').all())
        if rng.random() < 0.5:
            self.click(entry.locator(".use"))
        else:
            self.board.keyboard.press("Enter")
            self.board.page.evaluate(WHEN_IDLE)
        return said

    def type_faces(self, boxes):
        faces = []
        for box in boxes:
            example = box.get_attribute("placeholder")
            if example.startswith("d"):
                faces.append(str(self.rng.randint(1, int(example[1:]))))
            else:
                kinds = ["S", "O", "ST", "-"] if "S" in example else ["1", "2", "3"]
                faces.append(" ".join(self.rng.choice(kinds) for _ in example.split()))
            box.fill(faces[-1])
        return " ".join(faces)

    def reply_until_done(self):
        ask, said_last = self.board.ask, None
        while ask.locator("form").count():
            if ask.get_by_role("alert").count():  # the last reply would not do, and is asked again
                boxes = ask.locator("[data-typed]").all()
                if boxes and (said_last is None or said_last is self.choices):
                    self.first_faces = None
                else:
                    said_last.pop()
                for box in boxes:
                    box.clear()
            if ask.get_by_text("Do it anyway").count():
                if self.rng.random() < 0.2:
                    return
                self.words.append("force")
                self.click(ask.get_by_text("Do it anyway"))
            elif (rolls := ask.locator("[role=group]:has([data-roll])")).count():
                text = self.any_of(rolls).get_attribute("aria-label")
                entry = rolls.and_(ask.get_by_label(text, exact=True)).first
                said_last = self.rolls[text]
                said_last.append(self.roll(entry, text))
            else:
                said_last = self.choices
                said_last.append(self.reply(ask))

    def reply(self, ask):
        if dice := ask.locator(".face input").all():
            kept = self.rng.randrange(len(dice))
            for place, die in enumerate(dice):
                die.set_checked(place == kept)
            self.click(ask.get_by_text("Keep these"))
            return str(kept + 1)
        if (buttons := ask.locator('button[name^="reply."]')).count():
            button = self.any_of(buttons)
            said = button.get_attribute("value")
            self.click(button)
            return said
        ask.locator(".field input").fill(said := self.rng.choice("123"))
        self.click(ask.get_by_text("Go on"))
        return said


def opening_lines(game):
    scripts = [it.read_text(encoding="utf-8") for it in Path(demos.__file__).parent.glob("*.fight")]
    [script] = [it for it in scripts if it.startswith(f"game {game}\n")]
    return [*filter(None, script.splitlines()[1:]), *STRANGERS]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", game_names())
def test_a_form_leaves_the_fight_as_the_typed_command_would(visit, tracker, game, seed):
    rng, lines = random.Random(f"{game} {seed}"), opening_lines(game)
    number, twin = tracker.fight(game, *lines), Encounter(game, seed=1)
    for line in lines:
        twin.do(line)
    board = Board(visit(f"/fights/{number}"))
    board.page.evaluate(COUNT_REQUESTS)
    with Store(tracker.folder) as store:
        for _ in range(FORMS):
            attempt, living = Attempt(board, rng), [it.name for it in twin.order if not it.dead]
            attempt.enter(
                twin.turn if twin.turn in living and rng.random() < 0.6 else rng.choice(living)
            )
            attempt.reply_until_done()
            try:
                print(
                    attempt.line, twin.do(attempt.line, attempt.answer, table_dice="all", asks=True)
                )
            except (InvalidCommand, Refused) as error:
                print(attempt.line, "is refused:", error)
                assert board.notice.is_visible() or board.ask.is_visible()
            assert store.open(number).snapshot() == twin.snapshot(), attempt.line
            while board.page.locator("dialog[open]").count():
                board.keyboard.press("Escape")
    assert twin.steps > len(lines)
