"""One tap's rolls: their costs, dice and consequences land as one change."""

from dataclasses import replace
from itertools import islice, takewhile
from typing import Any

from tallybones.play import referee
from tallybones.play.character import Character, Seat
from tallybones.play.events import Event, EventKind, SentRequest, with_accounts
from tallybones.play.history import Action
from tallybones.play.log import Entry, FollowUp, Mark, Report, Row
from tallybones.play.moves import Clash, Move, Resolution
from tallybones.play.requests import RollRequest
from tallybones.play.roll_input import DICE, Answers, NeedsInput, label_of
from tallybones.play.rulings import note_victory
from tallybones.play.state import Change
from tallybones.play.tables import Fight, Table
from tallybones.rules.refusal import Refusal, quoted
from tallybones.web.core import words
from tallybones.web.core.context import Context, Reply
from tallybones.web.core.fields import Fields, Flag
from tallybones.web.core.questions import Option, Question, Unanswered
from tallybones.web.core.urls import AFTER, ASKED, CALL, url_of
from tallybones.web.forms.dice_questions import naming, whose_dice
from tallybones.web.forms.roll_fields import INTENT, PAID, STAKES, RollFields
from tallybones.web.forms.roll_form import RollForm, report
from tallybones.web.rolls.lookup import TRAY, form_for, open_table, rollers

MOST_AT_ONCE = 50
AN_EVENING = words.DAY // 4
REAL = Flag("_real", "Real dice")
DOWN = "down"
SIT_OUT = "Sit this one out"


class RollBatch:
    """One tap's rolls. Each finds the sheets as those before it left them."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self.recorder = context.recorder()
        self.characters = self.recorder.state.characters
        self._state = replace(context.state, characters=self.characters)
        self._given: list[Answers] = []
        self._rolled: list[str] = []  # the ids of the rolls made
        self._asked: list[str] = []  # the rolls that linked phones are asked for, in words
        self._is_left = False  # a roll was left unfinished, so none after it is made
        self._naming = False  # whether a question must say whom it is for
        self.draft: dict[str, str] = {}  # what the rolls change on the form
        self.chosen: dict[str, str] = {}  # in the place of names that a sheet lacks

    def roll(
        self, request: RollRequest, *, on_form: bool = False, asks_the_fallen: bool = True
    ) -> None:
        everyone = rollers(self._context, request)
        if len(everyone) > MOST_AT_ONCE:
            raise Refusal("Who", f"at most {MOST_AT_ONCE} can roll at once.")
        self._naming = len(everyone) > 1 or not asks_the_fallen
        for each in everyone:
            if self._is_left:
                return
            character = each and self.characters.get(each.id)
            form = self._form(request, character, on_form=on_form and len(everyone) == 1)
            if form is None or (asks_the_fallen and self._stays_down(form)):
                self._given.append(self._answers)
                continue
            shared: Answers | None = None
            for one in _at_each_target(form):
                given = self._make(one, shared)
                if self._is_left:
                    return
                shared = _for_the_next_target(one.move, given)

    def ask(self, request: RollRequest) -> bool:
        """Ask a linked phone to roll, if it keeps the roller's sheet. Says whether it does."""
        context, who = self._context, request.who
        if context.live is None or who not in context.elsewhere:
            return False
        roller = context.character(who)
        form = form_for(self._state, request, roller)
        self._table(form.fields, form.move.clash)
        sent = SentRequest(url_of(form.for_player()), is_blow=True)
        title = f"{roller.name} is asked for {form.title}"
        self.recorder.add(
            Event(context.new_id(), EventKind.REQUEST, context.now, who, title, request=sent)
        )
        self._asked.append(title)
        return True

    @property
    def entries(self) -> list[Entry]:
        return list(filter(None, map(self.recorder.state.log.get, self._rolled)))

    @property
    def count(self) -> int:
        """How many rolls have been made, or asked of other phones."""
        return len(self._rolled) + len(self._asked)

    def latest(self, table: Table) -> Table:
        """The table as the rolls so far have left it."""
        return self.recorder.state.tables.get(table.id) or table

    def keep(self, table: Table) -> None:
        if table != self.recorder.state.tables.get(table.id):
            self.recorder.put(Change(tables={table.id: table}))

    def reply(self, after: str = "") -> Reply:
        change, entries = self.recorder.change(), self.entries
        if self._asked and not entries:
            return Reply(Action(words.joined(*self._asked[:8]), change), results=(), quiet=True)
        if not entries:
            raise Refusal("Who", "nobody is left to roll.")
        first, many = entries[0], len(entries) > 1
        label = (
            f"{len(entries)} rolls · {first.title}"
            if many
            else words.joined(first.name, first.title, first.report.verdict)
        )
        say = " ".join(spoken(entry, named=many) for entry in entries)
        results = tuple(each.id for each in entries)
        return Reply(Action(label, change, FollowUp.parse(after)), results=results, say=say)

    @property
    def _answers(self) -> Answers:
        """What the pad has been told about the roll in hand."""
        remaining = self._context.given[len(self._given) :]
        return remaining[0] if remaining else Answers()

    @property
    def _ways_out(self) -> list[str]:
        """The pad's option to leave one roller out, which is there only when several roll."""
        return [SIT_OUT] if self._naming else []

    def _make(self, form: RollForm[Any, Any], shared: Answers | None) -> Answers:
        context, fields, move, answers = self._context, form.fields, form.move, self._answers
        start = shared or fields.given()
        real = Fields(fields.texts).get(REAL, default=False)
        given = Answers(answers.throws or start.throws, start.choices | answers.choices, real)
        try:
            played = referee.played(self.characters.get, move, given, context.dice)
        except NeedsInput as wanted:
            if not (context.leaving and wanted.outcome):
                question = naming(form.question(move, wanted), self._names(fields, move, wanted))
                given_so_far = (*self._given, wanted.given)
                raise Unanswered(question, given_so_far, has_verdict=bool(wanted.outcome)) from None
            self._is_left = True
            entry = self._entry(form, move.with_choices(given.choices), _so_far(form, wanted))
            is_real = any(each.real for each in wanted.given.throws)
            self._record(replace(entry, given=wanted.given, real=is_real, unfinished=True), fields)
            return wanted.given
        move, resolution = played.move, played.resolution
        entry = self._entry(form, move.as_saved, form.describe(move, resolution))
        self._record(replace(entry, given=played.given, real=played.real), fields, resolution)
        self._given.append(played.given)
        self.draft |= form.carried(move, resolution)
        return played.given

    def _entry(self, form: RollForm[Any, Any], move: Move[Any], report: Report) -> Entry:
        context, fields = self._context, form.fields
        roller, table = self.characters.get(move.who), self._table(fields, move.clash)
        fight = table.fight if table else None
        return Entry(
            context.new_id(),
            context.now,
            form.route,
            form.title,
            report,
            move,
            fields={
                name: fields.text(name)
                for name in sorted({*fields.read, AFTER, ASKED, CALL, "table"})
                if fields.text(name)
            },
            who=move.who,
            name=roller.name if roller else "",
            table=table.id if table else "",
            fight=fight.id if fight else "",
            round=fight.round if fight else 0,
            intent=fields.get(INTENT, ""),
            stakes=fields.get(STAKES, ""),
            house=fields.switches,
            secret=fields.is_secret,
            retried=self._is_retry(form.route, move.who) or self._is_asked_again(form, fight),
        )

    def _record(
        self, entry: Entry, fields: RollFields[Any], resolution: Resolution[Any] | None = None
    ) -> None:
        recorder, effects = self.recorder, referee.on_sheets(resolution) if resolution else ()
        answers = self._request_for(entry)
        event = recorder.add(
            Event(entry.id, EventKind.ROLL, entry.time, entry.who, effects=effects, answers=answers)
        )
        if event.accounts:
            note_victory(recorder, event.id)
            event = recorder.state.events.get(event.id) or event
        offers = recorder.offers_left(resolution.offers, entry) if resolution else ()
        recorder.put_roll(with_accounts(replace(entry, offers=offers), event))
        self._rolled.append(entry.id)
        self.draft |= dict.fromkeys((*fields.spent, *(each.name for each in fields.throws)), "")

    def _request_for(self, entry: Entry) -> str:
        """The id of the linked GM's request that this roll answers, if it is still open."""
        asked, live = entry.fields.get(ASKED), self._context.live
        requests = live.requests if live and asked else ()
        return next((each.id for each in requests if (each.id, each.who) == (asked, entry.who)), "")

    def _is_retry(self, route: str, who: str) -> bool:
        """Whether the same roll is among those that this phone has just undone."""
        recent = islice(self._state.log.newest_first(), MOST_AT_ONCE)
        undone = takewhile(lambda each: each.undone, (each for each in recent if not each.heard))
        return any((each.route, each.who) == (route, who) for each in undone)

    def _is_asked_again(self, form: RollForm[Any, Any], fight: Fight | None) -> bool:
        """Whether the roller has answered this request already. A sheet's own links name `who`."""
        fields = form.fields
        asked = {name: fields.text(name) for name in (CALL, INTENT.name, STAKES.name)}
        if not asked[CALL] and (fight or fields.text("who") or not any(asked.values())):
            return False
        names = [CALL] if asked[CALL] else list(asked)
        return any(
            (each.route, each.who) == (form.route, fields.who)
            and all(each.fields.get(name, "") == asked[name] for name in names)
            and (asked[CALL] or self._context.now - each.time < AN_EVENING)
            for each in islice(self._state.rolls.newest_first(), MOST_AT_ONCE)
        )

    def _table(self, fields: RollFields[Any], blow: Clash | None) -> Table | None:
        """The table that a roll belongs to. It remembers a blow, which reveals a hidden foe."""
        table = fields.table or (self._state.table_of(blow.target) if blow else None)
        if fields.game_id == TRAY and not (table or fields.who):
            return open_table(self._context)
        if table and blow:
            after = self.latest(table).after(blow)
            self.keep(after if fields.is_secret else after.revealing([blow.attacker]))
        return table

    def _stays_down(self, form: RollForm[Any, Any]) -> bool:
        """Whether a roller who is down sits out. The pad asks, unless they are the target."""
        roller, blow = self.characters.get(form.move.who), form.move.clash
        if (
            not (roller and roller.sheet.is_down)
            or form.fields.game_id == TRAY
            or (blow and blow.target == roller.id)
        ):
            return False
        if (answer := self._answers.choices.get(DOWN)) is None:
            labels = [f"{form.verb} anyway", *self._ways_out]
            options = tuple(Option(label, DOWN, label) for label in labels)
            question = Question(f"{roller.name} is down.", options=options)
            raise Unanswered(question, (*self._given, self._answers))
        return answer == SIT_OUT

    def _form(
        self, request: RollRequest, character: Character[Any] | None, *, on_form: bool
    ) -> RollForm[Any, Any] | None:
        """The roller's form, or None if they sit out. The pad asks about a name they lack."""
        while True:
            form = form_for(self._state, request, character)
            lacking = form.fields.lacking
            if lacking is None or on_form:
                return form
            name = lacking.field.name
            ways = {**lacking.ways_on} or {"Roll without it": {name: ""}}
            chosen = self._answers.choices.get(name, "")
            if chosen == SIT_OUT:
                return None
            if chosen not in ways or request.fields.items() >= ways[chosen].items():
                labels = [*ways, *self._ways_out]
                options = tuple(Option(label, name, label) for label in labels)
                prompt = f"No {quoted(request.fields[name])} on the sheet. Use what in its place?"
                name_first = character.name if character and self._naming else ""
                question = naming(Question(prompt, options=options), name_first)
                raise Unanswered(question, (*self._given, self._answers))
            request = request.but(**ways[chosen])
            self.chosen |= ways[chosen]

    def _names(self, fields: RollFields[Any], move: Move[Any], wanted: NeedsInput) -> str:
        """Whom a question is for, unless that is plain: one hero, asked for their own dice."""
        roller = fields.character
        is_plain = move.thrown_by(wanted.need.name) == fields.who and not self._naming
        if roller is None or (is_plain and roller.seat is not Seat.FOE):
            return ""
        return whose_dice(self.characters.get, move, wanted) or ("" if is_plain else roller.name)


def _so_far(form: RollForm[Any, Any], wanted: NeedsInput) -> Report:
    """The verdict and the dice of a roll that still has a question open."""
    rows = (
        Row(sides, faces, Mark.PLAIN * len(faces), "" if name == DICE else label_of(name))
        for name, sides, faces in wanted.thrown
    )
    return report(wanted.outcome, form.verdicts, rows=rows)


def _at_each_target(form: RollForm[Any, Any]) -> list[RollForm[Any, Any]]:
    """A form for each target. A blow at several is one throw, paid for once, with many results."""
    field = form.fields.targeting
    named = dict.fromkeys(form.fields.text(field.name).split(",")) if field else {}
    # The roller comes last, so that what lands on them cannot change the roll for the others.
    ids = sorted(named, key=lambda each: each == form.fields.who)
    if not (field and ids[1:]):
        return [form]
    if len(ids) > MOST_AT_ONCE:
        raise Refusal(field.label, f"one blow hits at most {MOST_AT_ONCE}.")
    return [form.but(**{field.name: who, PAID: "1" if n else ""}) for n, who in enumerate(ids)]


def _for_the_next_target(move: Move[Any], given: Answers) -> Answers:
    """The dice and choices of a blow that hold for all of its targets."""
    throws = tuple(each for each in given.throws if not move.is_per_target(each.name))
    choices = {name: each for name, each in given.choices.items() if not move.is_per_target(name)}
    return replace(given, throws=throws, choices=choices)


def spoken(entry: Entry, *, named: bool = False) -> str:
    report = entry.report
    faces = ", ".join(face for row in report.rows for face in row.shown)
    parts = (named and entry.name, report.verdict, report.detail, faces and f"Rolled {faces}")
    return " ".join(f"{part}." for part in (*parts, *report.consequences) if part)
