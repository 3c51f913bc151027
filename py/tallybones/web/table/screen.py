"""The Table tab: the roster between fights, and the fight while one is on."""

from dataclasses import replace

from tallybones.rules.refusal import Refusal
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.table import blows, roster
from tallybones.web.table.here import as_latest, table_here
from tallybones.web.table.scenes.in_play import Story


def screen(context: Context) -> Screen:
    if adventure := context.adventure:
        from tallybones.web.table.solo import story

        return story.screen(context, adventure)
    if context.live and context.live.is_visited(context):
        return context.live.visit(context)
    table = table_here(context)
    if not table.fight:
        return roster.screen(context, table, Story(context, table))
    from tallybones.web.table import fight

    return fight.screen(context, table, Story(context, table))


def on_arrival(context: Context) -> Reply:
    """Note that this device runs a table, which gives it a tab. Ticks stay as they were left."""
    if context.adventure or (context.live and context.live.is_visited(context)):
        return Reply()
    try:
        table = table_here(context)
    except Refusal:  # the screen will say what is wrong
        return Reply()
    device = replace(as_latest(context.device, table), runs_table=True)
    left = context.session.last_visit_to("table")
    ticks = {k: text for k, text in left.draft.items() if k.startswith(roster.TICK)} if left else {}
    return Reply(device=None if device == context.device else device, table=table.game, draft=ticks)


ROUTE = Route(screen, {"attack": blows.attack}, on_arrival)
