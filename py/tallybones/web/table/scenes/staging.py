"""Beginning a scene, bringing on its foes, and taking its outcomes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tallybones.play import fights, outcomes, rulings
from tallybones.play.belongings import Goods
from tallybones.play.calls import answers_to, open_call
from tallybones.play.character import Character
from tallybones.play.events import Cue, Event, EventKind
from tallybones.play.filing import filing_for
from tallybones.play.gifts import Receive
from tallybones.play.history import Action
from tallybones.play.journal import Audience, Written
from tallybones.play.outcomes import Due
from tallybones.play.scenes import OF_A_CALL, Outcome, Scene, When, required, with_id
from tallybones.play.sheet import EachTurn, TakeEachTurn
from tallybones.play.state import Change, Revision
from tallybones.play.stores import SceneInPlay, SetScene
from tallybones.play.tables import Table
from tallybones.play.values import find
from tallybones.rules.refusal import Refusal
from tallybones.web.core import events
from tallybones.web.core.context import Context, Reply, Route
from tallybones.web.core.fields import Fields
from tallybones.web.core.questions import Option, Question, Unanswered
from tallybones.web.rolls.revisions import aftermath
from tallybones.web.screens.giving import EVERYONE, gain_of, is_a_counter
from tallybones.web.table import foes
from tallybones.web.table.here import at, party, real, table_here
from tallybones.web.table.scenes import trackers
from tallybones.web.table.scenes.shelf import IMPROVISED

Hero = Character[Any]


class Stage:
    """Builds one tap's change to the story at a table."""

    def __init__(self, context: Context, table: Table) -> None:
        self.recorder = context.recorder()
        # All that it does has one time, and sees what it has done so far.
        self._context = replace(context, state=self.recorder.state, now=self.recorder.keeper.now)
        table = real(context, table)
        self._table = table
        self._events: list[Event] = []
        if table.id not in context.state.tables.ids:
            self.recorder.put(Change(tables={table.id: table}))

    @property
    def table(self) -> Table:
        """The table as it stands so far."""
        return self.recorder.state.tables.get(self._table.id) or self._table

    def begin(self, scene: Scene, *, is_prepared: bool = True) -> None:
        """A scene that is only a fight starts it. If one is on, the scene in play stays."""
        table, event_id = self.table, self._context.new_id()
        is_joining = bool(table.fight and table.scene and scene.is_only_a_fight)
        if not is_joining:
            self._withdraw_the_call()
        now = SceneInPlay(scene.name, event_id, scene.id if is_prepared else "")
        effects = () if is_joining else (SetScene(table.id, now),)
        event = Event(event_id, EventKind.SCENE, self._context.now, "", scene.name, effects)
        self._tell(replace(event, is_hidden=is_joining and scene.hides_foes))
        self._write(scene.text)
        if scene.is_only_a_fight:
            self.bring_on_the_foes(scene)

    def _withdraw_the_call(self) -> None:
        """Its request would otherwise stand ahead of the next scene's, on a phone yet to answer."""
        called = open_call(self.table)
        for answer in answers_to(self.recorder.state, called) if called else ():
            if called and answer.is_asked:
                rulings.apply(self.recorder, Revision(called.requests[answer.who], undone=True))

    def bring_on_the_foes(self, scene: Scene) -> None:
        """Start the fight that was forecast, or join the one that is on. Other foes wait."""
        context, table = self._context, self.table
        heroes = party(context, table)
        if not (patterns := table.prepared.copies(scene)):
            raise Refusal("Scene", "it has no foes.")
        table, new = foes.copied(context, table, patterns, hidden=scene.hides_foes)
        self.recorder.put(Change({each.id: each for each in new}))
        if heroes and not table.fight:
            sides = replace(table, members=tuple(each.id for each in (*heroes, *new)))
            begun = fights.started(self.recorder.state, sides, context.new_id())
            table = replace(begun, members=table.members)
        self.recorder.put(Change(tables={table.id: table}))

    def take(self, due: Due, scene: Scene, heroes: Sequence[Hero]) -> None:
        """`heroes` are those whom it befalls. A gift goes to the stash unless there is just one."""
        outcome, table, recorder = due.outcome, self.table, self.recorder
        earlier = len(self._events)
        self._write(outcome.text)
        if (tracker := with_id(table.prepared.trackers, outcome.tracker)) and outcome.by:
            self._events.append(trackers.move(recorder, table, tracker, outcome.by))
        for hero in heroes if outcome.harm else ():
            harm = TakeEachTurn(hero.id, scene.name, EachTurn.DAMAGE, outcome.harm)
            self._events.append(recorder.happen(EventKind.BY_HAND, hero.id, "", harm))
        if outcome.gift:
            holders = (*party(self._context, table), table.as_holder)
            goods = Goods(outcome.gift, outcome.gift_count, is_a_counter(outcome.gift, holders))
            taker = heroes[0] if len(heroes) == 1 else table.as_holder
            gift = Receive(taker.id, goods)
            self._events.append(
                recorder.happen(EventKind.GIFT, taker.id, gain_of(taker, goods), gift)
            )
        if following := with_id(table.prepared.scenes, outcome.scene):
            self.begin(following)
        for event in self._events[earlier:]:
            recorder.note(replace(event, cue=_cue(due, event)))

    def take_all(self, due: Sequence[Due], heroes: Sequence[Hero]) -> None:
        """In order, until one of them has left the scene."""
        began = self.table.stores.scene
        for each in due:
            if (scene := self.table.scene) and self.table.stores.scene == began:
                self.take(each, scene, heroes)

    def _write(self, text: str) -> None:
        if text:
            context = self._context
            self._tell(
                Event(context.new_id(), EventKind.WRITTEN, context.now, written=Written(text))
            )

    def _tell(self, event: Event) -> None:
        filing = filing_for(self.recorder.state, self._table.id, event.id, Audience.ALL)
        self._events.append(self.recorder.add(replace(event, filed=filing)))

    @property
    def label(self) -> str:
        """What has been done. The text is quoted only if there is nothing else."""
        return events.labels_of([each for each in self._events if not each.written] or self._events)

    def reply(self, label: str, *, quiet: bool = True) -> Reply:
        action = Action(label, self.recorder.change())
        return Reply(action, go=at(self.table, "#/table"), quiet=quiet)


def _cue(due: Due, event: Event) -> Cue:
    """Harm rests on its own hero's roll, and all else on any of those that called for it."""
    is_harm = any(isinstance(each, TakeEachTurn) for each in event.effects)
    rolls = tuple(each.id for each in due.rolls if not is_harm or each.who == event.who)
    return Cue(due.outcome.id, due.occasion, rolls, due.outcome.when is When.SUCCESS)


def _in_play(table: Table) -> Scene:
    if (scene := table.scene) is None:
        raise Refusal("Scene", "none is in play.")
    return scene


def _begin(context: Context, fields: Fields) -> Reply:
    table = table_here(context, fields)
    stage, scene = Stage(context, table), table.prepared.scene(fields.text("scene"))
    stage.begin(scene)
    return stage.reply(f"Began {scene.name}")


def _improvise(context: Context, fields: Fields) -> Reply:
    table, name = table_here(context, fields), fields.need(IMPROVISED)
    stage, known = Stage(context, table), find(table.prepared.scenes, name)
    stage.begin(known or Scene(context.new_id(), name), is_prepared=bool(known))
    return stage.reply(f"Began {name}")


def _fight(context: Context, fields: Fields) -> Reply:
    table = table_here(context, fields)
    stage, scene = Stage(context, table), _in_play(table)
    stage.bring_on_the_foes(scene)
    return stage.reply(f"{scene.name}: the foes arrive")


def _end(context: Context, fields: Fields) -> Reply:
    table, recorder = table_here(context, fields), context.recorder()
    label = f"Ended {_in_play(table).name}"
    recorder.happen(EventKind.EDIT, "", label, SetScene(table.id))
    return Reply(Action(label, recorder.change()))


def _take(context: Context, fields: Fields) -> Reply:
    """Take an outcome that is on offer or, `anyway`, any of the scene's."""
    table = table_here(context, fields)
    scene = _in_play(table)
    outcome = required(scene.outcomes, fields.text("outcome"), "Outcome")
    offered = (e for e in outcomes.due_outcomes(context.state, table) if e.outcome.id == outcome.id)
    if (due := next(offered, None)) is None and not fields.text("anyway"):
        raise Refusal("Outcome", "it has been taken already, or is no longer on offer.")
    due, stage = due or Due(outcome, ""), Stage(context, table)
    rollers = list(filter(None, (context.state.characters.get(each.who) for each in due.rolls)))
    stage.take(due, scene, rollers if due.rolls else _befallen(context, fields, table, outcome))
    return replace(
        stage.reply(stage.label, quiet=False), go=at(table, "#/table") if outcome.scene else None
    )


def _befallen(context: Context, fields: Fields, table: Table, outcome: Outcome) -> list[Hero]:
    """The party. For a call's harm with no roll to go by, the pad asks who."""
    heroes, whom = party(context, table), fields.text("whom")
    is_a_calls = outcome.when in OF_A_CALL
    if is_a_calls and outcome.harm and len(heroes) > 1 and not whom:
        options = (Option(each.name, "whom", each.id) for each in heroes)
        everyone = Option("Everyone", "whom", EVERYONE)
        raise Unanswered(Question("Who is harmed?", options=(everyone, *options)))
    return [each for each in heroes if whom in {"", EVERYONE, each.id}]


def _take_back(context: Context, fields: Fields) -> Reply:
    """Strike out all that outcomes have done on the strength of rolls that have changed."""
    table, recorder = table_here(context, fields), context.recorder()
    stranded = outcomes.stranded_events(context.state, table)
    if not [
        each
        for each in stranded
        if rulings.apply(recorder, Revision(each.id, undone=True, struck_by=""))
    ]:
        raise Refusal("Outcome", "there is nothing of it that can be taken back.")
    label = "Took back an outcome"
    change = recorder.change()
    return Reply(Action(label, change), say=aftermath(context.state, change, label))


ROUTE = Route(
    actions={
        "begin": _begin,
        "improvise": _improvise,
        "fight": _fight,
        "end": _end,
        "take": _take,
        "take-back": _take_back,
    }
)
