"""A result: the verdict, then the dice, then the working, then what comes next."""

from collections.abc import Iterator, Sequence

import htpy as h
from htpy import Node

from tallybones.play.house import switch_of
from tallybones.play.log import Entry, Mark, Row, Tone
from tallybones.rules.dice import die_name
from tallybones.rules.notation import Expression
from tallybones.web.core import words
from tallybones.web.forms.game import Offered
from tallybones.web.ui.controls import button, buttons, cached
from tallybones.web.ui.icons import icon

TONE_ICONS = {
    Tone.GREAT: "star",
    Tone.GOOD: "check",
    Tone.EVEN: "dices",
    Tone.BAD: "x",
    Tone.DIRE: "skull",
}
MARK_NAMES = {
    Mark.PLAIN: "",
    Mark.SUCCESS: "success",
    Mark.ONE: "one",
    Mark.DROPPED: "dropped",
    Mark.EXPLODED: "exploded",
}
# Each die's outline, as seen from above.
_SHAPES = {
    4: "M24 3 46 43H2Z",
    6: "M12 5h24a7 7 0 0 1 7 7v24a7 7 0 0 1-7 7H12a7 7 0 0 1-7-7V12a7 7 0 0 1 7-7Z",
    8: "M24 2 46 24 24 46 2 24Z",
    10: "M24 2 45 20v10L24 46 3 30V20Z",
    12: "M24 2 46 18 38 44H10L2 18Z",
    20: "M24 2 43 13v22L24 46 5 35V13Z",
}
_ROUND = "M24 3a21 21 0 1 0 .01 0Z"
MANY_DICE = 12
MOST_BLANKS = 24


@cached
def die(sides: int, face: str, mark: Mark = Mark.PLAIN) -> Node:
    return h.span(f".die.d{sides}.{MARK_NAMES[mark]}")[
        h.svg(viewBox="0 0 48 48")[h.path(d=_SHAPES.get(sides, _ROUND))], h.span[face]
    ]


@cached
def _verdict(name: str, tone: Tone) -> Node:
    return h.div(".verdict")[icon(TONE_ICONS[tone]), h.h2[name]]


def _dice(row: Row) -> Node:
    marked = list(zip(row.shown, map(Mark, row.marks), strict=True))
    told = ", ".join(f"{face} {MARK_NAMES[mark]}".strip() for face, mark in marked)
    size = "many" if len(marked) > MANY_DICE else ""
    return h.div(
        f".dice.{size}", role="img", aria_label=f"{row.label or die_name(row.die)}: {told}"
    )[
        row.label and h.small[row.label],
        [die(6 if row.fudge else row.sides, face, mark) for face, mark in marked],
    ]


def _draw(points: tuple[str, ...]) -> Node:
    tokens = [h.span(f".token.{'hp' if each == 'hp' else 'op'}")[each.upper()] for each in points]
    return bool(points) and h.div(".dice")[h.small["Drawn"], tokens]


def badges(entry: Entry) -> Iterator[str]:
    """Everything about a roll that the table has a right to know."""
    if entry.undone:
        yield "Undone"
    if entry.real:
        yield "Real dice"
    if entry.secret:
        yield "Secret"
    for ruling in entry.rulings:
        if ruling.was:  # telling a secret TN completes a roll; it does not change one
            yield f"{'Amended' if ruling.term else 'Overruled'}, was {ruling.was}"
    if entry.log_only and entry.rulings:
        yield "Changed in the log only"
    for switch_id in entry.house:
        yield f"House rule: {switch_of(switch_id).name}"


@cached
def badge_list(texts: tuple[str, ...]) -> Node:
    return bool(texts) and h.span(".badges")[[h.span(".badge")[text] for text in texts]]


def _offer(offered: Offered) -> Node:
    look = ("pin", "quiet") if offered.minor else ("arrow-right", "next")
    return button(offered.label, offered.target, *look, note=offered.note)


def result(
    entry: Entry,
    offers: Sequence[Offered],
    *,
    live: bool = False,
    named: bool = False,
    titled: bool = False,
    tools: bool = True,
) -> Node:
    """A `live` result is the roll just made on this screen."""
    report = entry.report
    marks = {
        "undone": entry.undone,
        "live": live,
        "titled": titled,
        "fell": report.fell,
        "won": report.won,
    }
    classes = f".result.{report.tone}" + "".join(f".{name}" for name, on in marks.items() if on)
    outcome = report.outcome if live and not entry.undone else None
    return h.section(classes, id=f"result-{entry.id}", data_outcome=outcome, aria_label="Result")[
        (named or titled) and h.p(".who")[headline(entry) if titled else entry.name],
        _verdict(report.verdict, report.tone),
        report.detail and h.p(".detail")[report.detail],
        entry.intent and h.p(".intent")[entry.intent],
        h.div(".throw")[[_dice(row) for row in report.rows], _draw(report.draw)],
        h.ul(".working")[
            [h.li(".effect")[line] for line in report.effects],
            [h.li[line] for line in report.working],
            entry.stakes and h.li[f"At stake: {entry.stakes}"],
        ],
        badge_list(tuple(badges(entry))),
        buttons(*(_offer(each) for each in offers if not each.minor)),
        buttons(*(_offer(each) for each in offers if each.minor), tools and _tools(entry)),
    ]


@cached
def unrolled(dice: Expression) -> Node:
    """The dice that a form would throw, as blanks."""
    sides = [6 if term.fudge else term.sides for term in dice.terms for _ in range(term.count)][
        :MOST_BLANKS
    ]
    size = "many" if len(sides) > MANY_DICE else ""
    return h.div(f".dice.{size}", aria_hidden="true")[[die(each, "") for each in sides]]


def _tools(entry: Entry) -> Node:
    return [
        not entry.secret and button("Copy", f"entry.copy?entry={entry.id}", "copy", "quiet"),
        not (entry.report.is_total or entry.undone or entry.move is None)
        and button("Amend", f"#/entry?entry={entry.id}", "gavel", "quiet"),
    ]


def headline(entry: Entry) -> str:
    return words.joined(entry.name, entry.title)
