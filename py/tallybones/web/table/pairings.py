"""For a game with no rule from a win to a wound: each pairing's odds for one exchange."""

from collections.abc import Generator
from dataclasses import replace

import htpy as h
from htpy import Node
from markupsafe import Markup

from tallybones.play.lineup import Entrant, Lineup
from tallybones.play.state import Overlaid, State
from tallybones.play.tables import Table
from tallybones.rules.refusal import Refusal
from tallybones.web.core.context import Context
from tallybones.web.forms.game import ui_of
from tallybones.web.forms.odds import stacked
from tallybones.web.rolls.lookup import form_for
from tallybones.web.ui.controls import hint

MOST = 120


def pairings(context: Context, table: Table, lineup: Lineup) -> Node:
    # Saved foes are on no shelf, and the roll's own form must find them.
    characters = Overlaid(
        context.state.characters, {e.character.id: e.character for e in lineup.foes}
    )
    state, foes = replace(context.state, characters=characters), list(dict.fromkeys(lineup.foes))
    count = len(foes) * len(lineup.party)
    if count > MOST:
        return hint(f"That makes {count} pairings, and the limit is {MOST}.")

    def work() -> Generator[float, None, Markup]:
        groups: list[Node] = []
        for foe in foes:
            rows = []
            for hero in lineup.party:
                rows.append(_exchange(state, table, hero, foe))
                yield len(groups) / len(foes)
            is_only = sum(each.kind == foe.kind for each in foes) == 1
            name = foe.kind if is_only else foe.character.name
            groups.append(h.div(".group")[h.h2[f"Against {name}"], rows])
        return Markup(h.fragment[groups])

    key = replace(lineup, entrants=(*lineup.party, *foes), turn=0)
    latest = context.later.slowly("pairings", key, ui_of(table.game).odds_library, work)
    return h.section("#forecast.card.forecast", aria_busy=str(not latest.fresh).lower())[
        not latest.fresh
        and h.progress(value=f"{latest.progress:.2f}", aria_label="Working out the odds"),
        h.div(".stack" if latest.fresh else ".stack.stale")[latest.value],
        hint("One exchange each, with nothing tapped. What a win does is for the GM to say."),
    ]


def _exchange(state: State, table: Table, hero: Entrant, foe: Entrant) -> Node:
    """The very roll that the hero's attack would open."""
    aim = replace(hero.aim, defence=foe.aim.weapon)
    blow = ui_of(table.game).table.attack(hero.character, foe.character, aim)
    try:
        form = form_for(state, blow, hero.character)
        bar = stacked(form, form.odds())
    except Refusal as refusal:
        bar = hint(str(refusal))
    return h.div(".pairing", data_pairing=f"{hero.kind} v {foe.kind}")[h.b[hero.kind], h.div[bar]]
