"""The address `#/play`, and the steps of an adventure played alone."""

from dataclasses import replace

from tallybones.games import find_game, game_of
from tallybones.play import seating, solo
from tallybones.play.character import Character
from tallybones.play.history import Action
from tallybones.play.prepared import Adventure
from tallybones.play.scenes import required
from tallybones.play.state import Change
from tallybones.play.tables import Called, Table
from tallybones.play.values import unused_name
from tallybones.rules.refusal import Range, Refusal
from tallybones.saves import shipped
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Fields, Number
from tallybones.web.core.session import NOBODY
from tallybones.web.core.urls import HOME
from tallybones.web.screens import opening, play
from tallybones.web.table.here import at, party, saving, table_here
from tallybones.web.table.scenes.call import form_of
from tallybones.web.table.scenes.staging import Stage
from tallybones.web.table.scenes.wording import name_of
from tallybones.web.table.solo import fighting
from tallybones.web.table.solo.heroes import heroes_for

MOST_FOLLOWING = 10  # rounds of outcomes in one step, since two trackers can fill each other


def screen(context: Context) -> Screen:
    game = find_game(context.draft.text("game"))
    if not (game and (first := shipped.opening_of(game))):
        return play.screen(replace(context, session=replace(context.session, who=NOBODY)))
    return opening.shipped_screen(game, first, opening.run_of(context.state, game, first.name))


def _run_here(context: Context, fields: Fields) -> Table:
    if not (table := table_here(context, fields)).is_solo:
        raise Refusal("Adventure", "that table has a GM.")
    return table


def _removal(context: Context, table: Table) -> Change:
    """All that belongs to one run. Its rolls stay in the log, as any deleted table's do."""
    state = context.state
    bundles = (each.id for each in state.bundles.newest_first() if each.journal == table.id)
    return Change(
        dict.fromkeys(each.id for each in seating.members(state, table)),
        tables={table.id: None},
        journals={table.id: None} if state.journals.get(table.id) else {},
        bundles=dict.fromkeys(bundles),
    )


def _begin(context: Context, fields: Fields) -> Reply:
    """Choose a hero: for the run at a `table`, or for a new run of a `game`'s own adventure."""
    earlier = None
    if fields.text("table"):
        table = _run_here(context, fields)
    else:
        game = game_of(fields.text("game"))
        table = solo.table_for(context.state, shipped.adventure_of(game), context.new_id())
        earlier = opening.run_of(context.state, game, table.name)
    if party(context, table):
        raise Refusal("Hero", "this adventure has one already.")
    able = heroes_for(context, table)
    chosen = able[fields.need(Number("hero", "Hero", Range(0, len(able) - 1)))]
    hero = Character(context.new_id(), table.game, chosen.name, chosen.sheet.public(), chosen.notes)
    stage = Stage(context, table)
    if earlier:
        stage.recorder.put(_removal(context, earlier))
    stage.recorder.put(
        Change({hero.id: hero}, tables={table.id: replace(table, members=(hero.id,))})
    )
    for scene in table.prepared.scenes[:1]:
        stage.begin(scene)
    return stage.reply(f"Began {table.name}")


def _opened(context: Context, source: Table, change: Change) -> Reply:
    adventure = Adventure(source.game, source.prepared, source.lists, source.name)
    table = solo.table_for(context.state, adventure, context.new_id())
    action = Action(
        f"Opened {table.name}", replace(change, tables={**change.tables, table.id: table})
    )
    return Reply(action, go=at(table, "#/table"), quiet=True)


def _copy(context: Context, fields: Fields) -> Reply:
    return _opened(context, table_here(context, fields), Change())


def _again(context: Context, fields: Fields) -> Reply:
    table = _run_here(context, fields)
    reply = _opened(context, table, _removal(context, table))
    return replace(reply, quiet=False, say="Begun again. Undo brings back the last telling.")


def _remove(context: Context, fields: Fields) -> Reply:
    table = _run_here(context, fields)
    action = Action(f"Removed {table.name}", _removal(context, table))
    return Reply(action, go=HOME, say=f"{action.label}. Undo is at the top.")


def _keep(context: Context, fields: Fields) -> Reply:
    """The ready-made hero, as they were before the story hurt them."""
    table = _run_here(context, fields)
    for played in party(context, table):
        hero = next((e for e in table.prepared.heroes if e.name == played.name), played)
        name = unused_name(context.own_characters(), hero.name)
        own = Character(context.new_id(), hero.game, name, hero.sheet.public(), hero.notes)
        return Reply(context.saving(f"Created {name}", own), who=own.id, go=HOME)
    raise Refusal("Hero", "this adventure has none.")


def _host(context: Context, fields: Fields) -> Reply:
    adventure = shipped.adventure_of(game_of(fields.text("game")))
    table = solo.table_for(context.state, adventure, context.new_id())
    tables = (each for each in context.state.tables.newest_first() if not each.is_solo)
    table = replace(table, name=unused_name(tables, table.name), is_solo=False)
    return Reply(saving(context, f"Set up {table.name}", table), go=at(table, "#/scenes"))


def _call(context: Context, fields: Fields) -> Reply:
    table = _run_here(context, fields)
    ways = solo.ways_on(context.state, table)
    call = required((*ways.calls, *ways.exits), fields.text("call"), "Call")
    called = Called(context.new_id(), call, tuple(each.id for each in party(context, table)[:1]))
    action = saving(context, f"Chose: {name_of(call)}", replace(table, called=called))
    return Reply(action, go=form_of(called, table, *called.whom), quiet=True)


def _follow(context: Context, fields: Fields) -> Reply:
    """Take what the dice have earned, or the `outcome` that is chosen, and all that follows."""
    table = _run_here(context, fields)
    stage, ways = Stage(context, table), solo.ways_on(context.state, table)
    due = ways.due or tuple(e for e in ways.choices if e.outcome.id == fields.text("outcome"))
    if not due:
        raise Refusal("Story", "that has happened already.")
    for _ in range(MOST_FOLLOWING):
        stage.take_all(due, party(context, table))
        due = solo.ways_on(stage.recorder.state, stage.table).due
    return replace(stage.reply(stage.label), results=())


ROUTE = Route(
    screen,
    {
        "begin": _begin,
        "copy": _copy,
        "again": _again,
        "remove": _remove,
        "keep": _keep,
        "host": _host,
        "call": _call,
        "follow": _follow,
        "foes": fighting.foes_turn,
        "settle": fighting.settle,
    },
)
