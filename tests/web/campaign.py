"""Weeks of play by five heroes, on the GM's phone. Nothing is painted, so that it is quick."""

import random
import re
from pydoc_data.topics import topics

from tallybones.web.core.urls import url
from tallybones.web.core.words import DAY
from tests.web.fights import with_foes
from tests.web.phone import Phone

HEROES = "Ada", "Bo", "Cy", "Di", "Ed"
LINES = 20  # in a chapter
WORDS = 2000
# Python's own help is English that every machine has. Words in no order pack worse than prose.
VOCABULARY = re.findall("[A-Za-z]+", " ".join(topics.values()))


class Campaign:
    def __init__(self, phone=None):
        self.phone, self.chance, self.week = phone or Phone(), random.Random(1), 0
        for name in HEROES:
            self.phone.sample("rbf").open("#/edit").fill("Name", name)
            self.phone.act("sheet.set?field=hp&label=HP&full=1&to=900")
        with_foes(self.phone, "rbf", "Guide").act(
            f"characters.delete?who={self.phone.named('Guide').id}"
        )
        self.heroes = [self.phone.named(name).id for name in HEROES]
        self.table = self.phone.state.tables.ids[0]

    def run(self, action, **fields):
        self.phone.time += 60_000
        self.phone.app._run(action, {name: str(value) for name, value in fields.items()})

    def prose(self, count):
        return " ".join(self.chance.choices(VOCABULARY, k=count))

    def chapter(self, events=150):
        """An evening of so many rolls and changes, with its written lines besides."""
        self.week += 1
        self.phone.time += 7 * DAY
        if self.week > 1:
            self.run("chapters.begin", journal=self.table)
        self.phone.open("#/journal?game=rbf")
        for number in range(LINES):
            text = f"week{self.week}line{number} {self.prose(WORDS // LINES - 1)}"
            self.run("line.add", journal=self.table, to=text)
            for _ in range(events * (number + 1) // LINES - events * number // LINES):
                self.event()
        return self.phone.open("#/settings")

    def event(self):
        who, kind, tn = (
            self.chance.choice(self.heroes),
            self.chance.random(),
            self.chance.randint(9, 15),
        )
        if self.phone.state.characters.get(who).sheet.hp.now < 100:
            self.run("sheet.set", who=who, field="hp", label="HP", to=900)
            return
        if kind < 0.1:
            self.run("rbf.damage", who=who, amount=1)
            return
        fields = {"who": who, "tn": tn}
        if kind < 0.5:
            route, fields = "rbf/defend", fields | {"damage": "1d2"}
        else:
            route, fields = "rbf/check", fields | {"use": "Athletics", "intent": self.prose(5)}
        app, here = self.phone.app, self.phone.app.session
        app.session = here.at(url(f"#/{route}", fields))
        self.run("roll.now")
        app.session = here
