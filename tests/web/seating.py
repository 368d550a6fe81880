"""A player's seat, worked through the API."""

import pytest


class Phone:
    """A seat that has asked for a hero and, unless told otherwise, been admitted."""

    def __init__(self, tracker, hero, admit=True):
        self.tracker = tracker
        link = tracker.watch.rpartition("/")[2]
        asked = tracker.stranger.post("/api/seat", json={"link": link, "hero": hero})
        assert asked.status_code == 201, asked.text
        self.token, self.code = asked.json()["token"], asked.json()["code"]
        self.id = desk(tracker)["seats"][-1]["id"]
        if admit:
            tracker.api.post(f"/api/seats/{self.id}/admit").raise_for_status()

    def request(self, method, path="", headers=(), **options):
        headers = {"Authorization": f"Bearer {self.token}", **dict(headers)}
        return self.tracker.stranger.request(method, f"/api/seat{path}", headers=headers, **options)

    @property
    def state(self):
        return self.request("GET").raise_for_status().json()

    @property
    def asked(self):
        """The words of its open question, if it has one."""
        return (self.state["question"] or {"question": {"text": ""}})["question"]["text"]

    @property
    def log(self):
        steps = self.request("GET", "/log").json()
        return [line["sentence"] for step in reversed(steps) for line in step["lines"]]

    def send(self, text=None, headers=(), **body):
        body |= {"text": text} if text else {}
        return self.request("POST", "/commands", headers, json=body)

    def do(self, *lines):
        """Its state after these commands."""
        for line in lines:
            answer = self.send(line)
            assert answer.status_code == 200, answer.text
        return answer.json()

    def answer(self, reply):
        number = self.state["question"]["id"]
        return self.request("POST", "/answers", json={"question": number, "answer": reply})


def desk(tracker):
    return tracker.api.get("/api/seats").json()


def rule(tracker, what, **body):
    """Do something about the oldest open step, as the game master."""
    path = f"/api/seats/steps/{desk(tracker)['steps'][0]['id']}"
    if what == "decline":
        return tracker.api.delete(path)
    return tracker.api.post(f"{path}/{what}", **{"json": body} if body else {})


def tap(tracker, number, *fields, **body):
    """Send what the game master's page would."""
    answer = tracker.api.post(f"/fights/{number}/do", json={"fields": fields, **body})
    if answer.status_code != 200:
        pytest.fail(answer.text)
    return answer.text
