"""Making a roll: its cost, its dice and its consequences land as one change."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from tallybones.play import rolling
from tallybones.play.character import Character
from tallybones.play.history import Action
from tallybones.play.log import Entry, FollowUp
from tallybones.play.source import Given, Wanted
from tallybones.play.state import Change, Overlaid
from tallybones.rules.refusal import Refusal, quoted
from tallybones.web.core import words
from tallybones.web.core.context import Context, Reply, Route
from tallybones.web.core.fields import Fields, Flag
from tallybones.web.core.links import AFTER, fields_of, link, path_of
from tallybones.web.core.questions import Option, Question, Unanswered
from tallybones.web.core.session import NOBODY
from tallybones.web.forms.roll import Roll
from tallybones.web.forms.roll_fields import INTENT, STAKES
from tallybones.web.games.registry import roll_for, rollers
from tallybones.web.games.telling import left_on_form, told

MOST_AT_ONCE = 50
REAL = Flag("_real", "Real dice")
SIT_OUT = "Sit this one out"


def _now(context: Context, fields: Fields) -> Reply:
    """Roll the form on screen."""
    texts = {**context.session.draft, **fields.texts}
    return _Rolling(context, path_of(context.session.route), texts, on_form=True).reply()


def _again(context: Context, fields: Fields) -> Reply:
    """Roll a logged form afresh, on the sheet as it is now."""
    entry = entry_of(context, fields)
    again = another_go(context, entry).fields.texts
    making = _Rolling(context, entry.route, {**again, **fields.texts})
    reply = making.reply()
    return replace(reply, go=link(f"#/{entry.route}", fields_of(link("", making.chosen))))


def another_go(context: Context, entry: Entry) -> Roll[Any, Any]:
    """A logged roll's form, as amended and without its one-off bonuses."""
    who = entry.who or NOBODY
    character = rollers(context, entry.route, who)[0]
    first = roll_for(context, entry.route, entry.fields, character).fields
    spent = {*first.spent, *(field.name for field in first.throws)}
    kept = {name: text for name, text in entry.fields.items() if name not in spent}
    texts = kept | left_on_form(entry, context.dice) | {"who": who}
    return roll_for(context, entry.route, {k: v for k, v in texts.items() if v}, character)


def entry_of(context: Context, fields: Fields) -> Entry:
    if entry := context.state.log.get(fields.text("entry")):
        return entry
    raise Refusal("Roll", f"{quoted(fields.text('entry'))} is not in this device's log.")


class _Rolling:
    """One tap's rolls. Each finds the sheets as those before it left them."""

    def __init__(
        self, context: Context, route: str, texts: Mapping[str, str], *, on_form: bool = False
    ) -> None:
        self._context, self._route, self._texts = context, route, texts
        self._everyone = rollers(context, route, texts.get("who", ""))
        self._on_form = on_form and len(self._everyone) == 1
        self._sheets: dict[str, Character[Any]] = {}
        self._cast = Overlaid(context.state.characters, self._sheets)
        self._given: list[Given] = []
        self._entries: list[Entry] = []
        self._draft: dict[str, str] = {}
        self.chosen = {name: text for name, text in texts.items() if name != "entry"}

    def reply(self) -> Reply:
        if len(self._everyone) > MOST_AT_ONCE:
            raise Refusal("Who", f"at most {MOST_AT_ONCE} can roll at once.")
        for character in self._everyone:
            self._roll(character and self._cast.get(character.id))
        entries = self._entries
        if not entries:
            raise Refusal("Who", "nobody is left to roll.")
        first, many = entries[0], len(entries) > 1
        name = f"{len(entries)} characters" if many else first.name
        action = Action(
            words.joined(name, first.title, not many and first.report.verdict),
            Change(self._sheets, {e.id: e for e in entries}),
            FollowUp.parse(self._texts.get(AFTER, "")),
        )
        say = " ".join(spoken(entry, named=many) for entry in entries)
        return Reply(action, draft=self._draft, results=tuple(e.id for e in entries), say=say)

    def _roll(self, character: Character[Any] | None) -> None:
        context, place = self._context, len(self._given)
        answers = context.given[place] if place < len(context.given) else None
        roll = self._form(character, answers or Given())
        if roll is None:
            self._given.append(answers or Given())
            return
        fields, move = roll.fields, roll.move
        linked = replace(fields.given(), real=Fields(fields.texts).get(REAL, default=False))
        given = (
            replace(answers, throws=answers.throws or linked.throws, real=linked.real)
            if answers
            else linked
        )
        try:
            played = rolling.played(self._cast.get, move, given, context.dice)
        except Wanted as wanted:
            raise self._asking(character, roll.question(move, wanted), wanted.given) from None
        read = sorted({*fields.read, AFTER})
        entry = Entry(
            context.new_id(),
            context.now,
            roll.route,
            roll.title,
            told(move, played.resolution, self._cast.get, played.sheets),
            move,
            played.given,
            offers=played.offers,
            fields={name: fields.text(name) for name in read if fields.text(name)},
            who=fields.who,
            name=character.name if character else "",
            parties=tuple(played.sheets),
            intent=fields.get(INTENT, ""),
            stakes=fields.get(STAKES, ""),
            house=fields.switches,
            real=played.real,
            secret=fields.is_secret,
        )
        self._given.append(played.given)
        self._entries.append(entry)
        self._sheets |= played.sheets
        self._draft |= dict.fromkeys((*fields.spent, *(each.name for each in fields.throws)), "")
        self._draft |= roll.carried(move, played.resolution)

    def _form(self, character: Character[Any] | None, answers: Given) -> Roll[Any, Any] | None:
        """With no form on screen to mend, the pad asks what to use for a name the sheet lacks."""
        texts = dict(self._texts)
        while True:
            roll = roll_for(self._context, self._route, texts, character, self._cast)
            lacking = roll.fields.lacking
            if lacking is None or self._on_form:
                return roll
            name = lacking.field.name
            ways = {**lacking.ways_on} or {"Roll without it": {name: ""}}
            chosen = answers.choices.get(name, "")
            if chosen == SIT_OUT:
                return None
            if chosen not in ways or texts.items() >= ways[chosen].items():
                labels = [*ways, *[SIT_OUT] * (len(self._everyone) > 1)]
                options = tuple(Option(label, name, label) for label in labels)
                prompt = f"No {quoted(texts[name])} on the sheet. Use what in its place?"
                raise self._asking(character, Question(prompt, options=options), answers)
            texts |= ways[chosen]
            self.chosen |= ways[chosen]

    def _asking(
        self, character: Character[Any] | None, question: Question, given: Given
    ) -> Unanswered:
        if character and len(self._everyone) > 1:
            question = replace(question, prompt=f"{character.name}. {question.prompt}")
        return Unanswered(question, (*self._given, given))


def spoken(entry: Entry, *, named: bool = False) -> str:
    report = entry.report
    faces = ", ".join(face for row in report.rows for face in row.shown)
    parts = (named and entry.name, report.verdict, report.detail, faces and f"Rolled {faces}")
    return " ".join(f"{part}." for part in (*parts, *report.effects) if part)


ROUTE = Route(actions={"now": _now, "again": _again})
