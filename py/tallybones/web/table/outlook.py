"""How a lineup would fare: the picture, one more or fewer of each foe, and the party's arms."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from fractions import Fraction

import htpy as h
from htpy import Node

from tallybones.play.lineup import Entrant, Lineup
from tallybones.play.prepared import Foe
from tallybones.play.tables import Table
from tallybones.rules.forecast import FightOdds
from tallybones.rules.refusal import Refusal
from tallybones.web.core import words
from tallybones.web.core.context import Context
from tallybones.web.core.later import Latest
from tallybones.web.forms.foe import Forecaster
from tallybones.web.forms.game import ui_of, weapon_of
from tallybones.web.table.here import at
from tallybones.web.table.pairings import pairings
from tallybones.web.ui.controls import chip, chip_row, control, fold, hint, meter
from tallybones.web.ui.frame import notice
from tallybones.web.ui.icons import icon

Answer = tuple[Lineup, FightOdds] | Refusal


@dataclass(frozen=True)
class WhatIf:
    lineup: Lineup
    action: str  # that makes it so


@dataclass(frozen=True)
class Tuner:
    foe: Foe
    count: int
    fewer: WhatIf | None
    more: WhatIf | None
    editor: str = ""  # an address


def outlook(context: Context, table: Table, lineup: Lineup) -> Node:
    """A lineup's forecast. Call it before `tuners`: forecasts are solved in the order asked."""
    if not (lineup.party and lineup.foes):
        side = "No foe" if lineup.party else "Nobody in the party"
        return notice("No forecast.", f"{side} is standing at this table.", symbol="info")
    if (forecaster := _forecaster(table)) is None:
        return pairings(context, table, lineup)
    latest = _asked(context, table, "forecast", lineup)
    answer = latest.value
    if latest.unavailable:
        return notice("No forecast.", "It needs a connection the first time.", symbol="info")
    if latest.fresh and not isinstance(answer, tuple):
        return notice("No forecast.", str(answer or "It could not be worked out."), symbol="info")
    shown, odds = answer if isinstance(answer, tuple) else (lineup, None)
    lasting = any(e.by for each in lineup.entrants for e in each.sheet.effects)
    return h.section("#forecast.card.forecast", aria_busy=str(not latest.fresh).lower())[
        not latest.fresh
        and h.progress(value=f"{latest.progress:.2f}", aria_label="Working out the forecast"),
        _picture(shown, odds, fresh=latest.fresh),
        [hint(h.b[each]) for each in forecaster.warnings(lineup)],
        hint(forecaster.plan, lasting and " Effects last to the end."),
    ]


def _forecaster(table: Table) -> Forecaster | None:
    load = ui_of(table.game).table.foes.forecaster
    return load() if load else None


def _asked(context: Context, table: Table, slot: str, lineup: Lineup) -> Latest[Answer]:
    if not (forecaster := _forecaster(table)) or not (lineup.party and lineup.foes):
        return Latest(fresh=True)

    def work() -> Generator[float, None, Answer]:
        try:
            return lineup, (yield from forecaster.solve(lineup))
        except Refusal as refusal:
            return refusal.with_traceback(None)  # its frames hold the whole half-solved fight

    return context.later.slowly(slot, lineup, ui_of(table.game).odds_library, work)


def _percent(chance: float) -> str:
    """A chance as a percentage, never 0% or 100%: a float can round to a false certainty."""
    return words.percent(Fraction(min(max(chance, 1e-9), 1 - 1e-9)))


def _picture(lineup: Lineup, odds: FightOdds | None, *, fresh: bool) -> Node:
    """The odds as bars. Until there are odds they are empty, so that nothing moves later."""

    def figure(marker: str, value: float | None, text: str) -> Node:
        return h.b({f"data-{marker}": repr(value) if fresh else None})[text]

    def bar(chance: float | None, look: str) -> Node:
        return meter(Fraction(round((chance or 0) * 1000), 1000), look)

    win, rounds = (odds.win, odds.rounds) if odds else (None, None)
    downs: Sequence[float | None] = odds.down if odds else [None] * len(lineup.party)
    return h.div(".stack" if fresh else ".stack.stale")[
        h.div(".figures")[
            h.p[
                figure("win", win, _percent(odds.win) if odds else words.DASH),
                h.span["the party wins"],
            ],
            h.p[
                figure("rounds", rounds, f"{odds.rounds:,.1f}" if odds else words.DASH),
                h.span["rounds, on average"],
            ],
        ],
        bar(win, "victory" if odds else "victory.unknown"),
        h.table(".chart")[
            h.caption["Chance to go down"],
            h.tbody[
                [
                    h.tr[
                        h.th(scope="row")[hero.kind],
                        h.td[bar(down, "hp")],
                        h.td[figure("falls", down, words.DASH if down is None else _percent(down))],
                    ]
                    for hero, down in zip(lineup.party, downs, strict=True)
                ]
            ],
        ],
    ]


def tuners(context: Context, table: Table, rows: Sequence[Tuner]) -> Node:
    line = ui_of(table.game).table.foes.line

    def step(name: str, word: str, symbol: str, what_if: WhatIf | None) -> Node:
        label, chance = f"One {word} {name}", ""
        if what_if:
            latest = _asked(context, table, label, what_if.lineup)
            if latest.fresh and isinstance(latest.value, tuple):
                chance = _percent(latest.value[1].win)
                label += f": the party wins {chance}"
            elif not (latest.fresh or latest.unavailable):
                chance = "…"
        target = what_if.action if what_if else ""
        return control(".what-if", target, aria_label=label, data_repeats=True)[
            icon(symbol), chance and h.small[chance]
        ]

    return bool(rows) and [
        [
            h.div(".tuner")[
                (h.a(".label", href=each.editor) if each.editor else h.span(".label"))[
                    h.b[each.foe.name], h.small[line(each.foe.sheet)]
                ],
                h.div(".counter", role="group", aria_label=each.foe.name)[
                    step(each.foe.name, "fewer", "minus", each.fewer),
                    h.span(".value")[each.count],
                    step(each.foe.name, "more", "plus", each.more),
                ],
            ]
            for each in rows
        ],
        bool(_forecaster(table))
        and hint("− and + remove or add a foe. Under each is the chance to win after that."),
    ]


def arms(table: Table, lineup: Lineup) -> Node:
    forecaster = _forecaster(table)

    def choices(hero: Entrant) -> Node:
        who, chosen = hero.character.id, weapon_of(hero.character, hero.aim.weapon)
        weapons = [
            chip(each.name, at(table, "forecast.arm", who=who, weapon=each.name), on=each == chosen)
            for each in hero.sheet.weapons
        ]
        defences = forecaster and [
            chip(
                each.title(),
                at(table, "forecast.arm", who=who, defence=each),
                on=each == forecaster.defence_of(hero),
            )
            for each in forecaster.defences
        ]
        return h.div(".field", role="group", aria_label=hero.kind)[
            h.span(".label", aria_hidden="true")[hero.kind, not weapons and h.small["No weapon"]],
            h.div(".arms")[[chip_row(each, "named") for each in (weapons, defences) if each]],
        ]

    armed = [each for each in lineup.party if hasattr(each.sheet, "weapons")]
    title = "Weapons and defences" if forecaster and forecaster.defences else "Weapons"
    has_choice = any(each.sheet.weapons[1:] for each in armed) or (
        forecaster and forecaster.defences
    )
    return bool(armed and has_choice) and fold("arms", title, [choices(each) for each in armed])
