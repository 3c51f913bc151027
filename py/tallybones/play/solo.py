"""An adventure with no GM: what its scene leaves the player to do.

None of this is stored. It is read from the record, so undo steps back through the story.
"""

from dataclasses import dataclass

from tallybones.play.calls import answers_to, open_call
from tallybones.play.log import Entry
from tallybones.play.outcomes import Due, due_outcomes
from tallybones.play.prepared import Adventure
from tallybones.play.scenes import OF_A_CALL, Call, Outcome, Scene, When
from tallybones.play.state import State
from tallybones.play.tables import Table

# These two see to it that a call ends, whatever the dice and however the scene was written.
MOST_UNJUDGED = 3
MOST_TRIES = 12


def table_for(state: State, adventure: Adventure, table_id: str) -> Table:
    return Table(
        table_id,
        adventure.game,
        adventure.name or "An adventure",
        switched=state.house.of_game(adventure.game),
        prepared=adventure.prepared,
        lists=adventure.lists,
        is_solo=True,
    )


@dataclass(frozen=True)
class Ways:
    """What can happen next. With none of it, the adventure is over."""

    due: tuple[Due, ...] = ()  # these come first, and leave no choice
    calls: tuple[Call, ...] = ()  # those that stay in the scene
    has_a_fight: bool = False
    exits: tuple[Call, ...] = ()  # those that can leave it
    choices: tuple[Due, ...] = ()
    following: Scene | None = None


def ways_on(state: State, table: Table) -> Ways:
    scene, now = table.scene, table.stores.scene
    if not (scene and now):
        return Ways(following=next(iter(table.prepared.scenes), None))
    offered = due_outcomes(state, table)
    # Who has won a fight is settled as it ends.
    forced = {*OF_A_CALL, When.FULL}
    if due := tuple(each for each in offered if each.outcome.when in forced):
        return Ways(due)
    rolls = filter(None, (state.log.get(e.id) for e in state.events_since(now.began) if e.stands))
    made = [each for each in rolls if each.table == table.id]
    calls = [each for each in scene.calls if _is_open(each, scene, table, made)]
    exits = [e for e in calls if any(outcome.scene for outcome in scene.outcomes_of(e.id))]
    return Ways(
        calls=tuple(each for each in calls if each not in exits),
        has_a_fight=bool(scene.squads) and table.last_fight < now.began,
        exits=tuple(exits),
        choices=tuple(each for each in offered if each.outcome.when is When.ANY),
        following=_following(table, scene),
    )


def _is_open(call: Call, scene: Scene, table: Table, made: list[Entry]) -> bool:
    """A call is made once, unless its success fills a tracker that the scene is waiting on."""
    rolls = [each for each in made if each.fields.get("call", "").endswith(call.id[-4:])]
    if any(_fills(each, scene, table) for each in scene.outcomes_of(call.id, When.SUCCESS)):
        return len(rolls) < MOST_TRIES
    return len(rolls) < MOST_UNJUDGED and all(each.passed is None for each in rolls)


def _fills(outcome: Outcome, scene: Scene, table: Table) -> bool:
    unfilled = (each.id for each in table.prepared.trackers if not table.stores.is_full(each))
    is_awaited = bool(scene.outcomes_of(outcome.tracker, When.FULL))
    return outcome.by > 0 and outcome.tracker in unfilled and is_awaited


def _following(table: Table, scene: Scene) -> Scene | None:
    """The next in the list, if nothing else leads to it. So plain scenes are played in order."""
    scenes = table.prepared.scenes
    led_to = {outcome.scene for each in scenes for outcome in each.outcomes}
    later = scenes[scenes.index(scene) + 1 :] if scene in scenes else ()
    return later[0] if later and later[0].id not in led_to else None


def expects_a_roll(state: State, table: Table, mark: str) -> bool:
    """Whether the story waits for the call of this `mark` or, with none, for the hero's blow."""
    if not mark:
        return bool(table.fight and not table.fight.has_struck)
    called = open_call(table)
    return bool(
        called and called.mark == mark and not any(e.roll for e in answers_to(state, called))
    )
