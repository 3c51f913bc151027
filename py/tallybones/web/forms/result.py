"""A result: the verdict, then the dice, then the working, then what comes next."""

from collections.abc import Iterator, Sequence

import htpy as h
from htpy import Node

from tallybones.play.events import Event
from tallybones.play.house import switch_of
from tallybones.play.log import Entry, Mark, Row, Tone
from tallybones.rules.dice import die_name
from tallybones.rules.notation import Expression
from tallybones.web.core import words
from tallybones.web.core.urls import url_of
from tallybones.web.forms.game import OfferButton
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
# Each die as seen from above: its outline, then the face that is up and the edges that leave it.
_SHAPES = {
    4: ("M24 2 47 44H1Z", "M24 10 40 40H8ZM24 10V2M40 40l7 4M8 40l-7 4"),
    6: (
        "M11 4h26a7 7 0 0 1 7 7v26a7 7 0 0 1-7 7H11a7 7 0 0 1-7-7V11a7 7 0 0 1 7-7Z",
        "M13 8h22a5 5 0 0 1 5 5v20a5 5 0 0 1-5 5H13a5 5 0 0 1-5-5V13a5 5 0 0 1 5-5Z",
    ),
    8: ("M24 1 44 12.5v23L24 47 4 35.5v-23Z", "M24 1 44 35.5H4Z"),
    10: ("M24 1 46 19v11L24 47 2 30V19Z", "M24 1 38 30 24 39 10 30ZM38 30h8M10 30H2M24 39v8"),
    12: (
        "M24 1 38 6l8 11v14l-8 12-14 4-14-4-8-12V17l8-11Z",
        "M24 8l15 11-6 18H15L9 19ZM24 8V1M39 19l7-2M33 37l5 6M15 37l-5 6M9 19l-7-2",
    ),
    20: (
        "M24 1 44 12v24L24 47 4 36V12Z",
        "M24 7 40 34H8ZV1M4 12l20-5M44 12 24 7M4 12l4 22M44 12l-4 22M8 34l16 13M40 34 24 47",
    ),
}
_ROUND = ("M24 2a22 22 0 1 0 .01 0Z", "M24 7a17 17 0 1 0 .01 0Z")
# News that outranks the verdict of the roll that brought it.
FELL, WON = "A hero falls", "Victory"
MISFIT, LOG_ONLY = "No longer fits", "Changed in the log only"
FEW_DICE = 3
MANY_DICE = 12
MOST_BLANKS = 24


@cached
def die(sides: int, face: str, mark: Mark = Mark.PLAIN) -> Node:
    outline, top = _SHAPES.get(sides, _ROUND)
    return h.span(f".die.d{sides}.{MARK_NAMES[mark]}")[
        h.svg(viewBox="0 0 48 48")[h.path(d=outline), h.path(".face", d=top)], h.span[face]
    ]


def _size(count: int) -> str:
    return "many" if count > MANY_DICE else "few" if count <= FEW_DICE else ""


@cached
def _verdict(name: str, tone: Tone, news: str) -> Node:
    symbol = "trophy" if news == WON else TONE_ICONS[tone]
    return h.div(".verdict")[icon(symbol), news and h.p(".news")[news], h.h2[name]]


@cached
def _dice(row: Row, size: str) -> Node:
    marked = list(zip(row.shown, map(Mark, row.marks), strict=True))
    text = ", ".join(f"{face} {MARK_NAMES[mark]}".strip() for face, mark in marked)
    return h.div(
        f".dice.{size}", role="img", aria_label=f"{row.label or die_name(row.die)}: {text}"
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
        yield _taken_back(entry.struck_by)
    marks = {
        "Unfinished": entry.unfinished,
        MISFIT: entry.misfits,
        "Second attempt": entry.retried,
        "Real dice": entry.real,
        "Secret": entry.secret,
    }
    yield from (mark for mark, applies in marks.items() if applies)
    for ruling in entry.rulings:
        if ruling.was:  # telling a secret TN completes a roll; it does not change one
            yield f"{'Amended' if ruling.term else 'Overruled'}, was {ruling.was}"
    if entry.log_only and (entry.rulings or entry.undone):
        yield LOG_ONLY
    for switch_id in entry.house:
        yield f"House rule: {switch_of(switch_id).name}"


def event_badges(event: Event) -> Iterator[str]:
    """The badges for an event with no roll."""
    if not event.stands:
        yield "Called off" if event.bounced else _taken_back(event.struck_by)
    if event.is_hidden:
        yield "Hidden"
    if event.misfits:
        yield MISFIT
    if event.out_of_reach:
        yield LOG_ONLY


def _taken_back(struck_by: str | None) -> str:
    if struck_by is None:
        return "Undone"
    return f"Struck out by {struck_by}" if struck_by else "Struck out"


def misfit_list(reasons: tuple[str, ...]) -> Node:
    return [h.p(".misfit")[icon("triangle-alert"), h.span[each]] for each in reasons]


@cached
def badge_list(texts: tuple[str, ...]) -> Node:
    return bool(texts) and h.span(".badges")[[h.span(".badge")[text] for text in texts]]


def _offer(offered: OfferButton) -> Node:
    look = ("pin", "quiet") if offered.minor else ("arrow-right", "next")
    return button(offered.label, url_of(offered.target), *look, note=offered.note)


def result(
    entry: Entry,
    offers: Sequence[OfferButton],
    *,
    live: bool = False,
    named: bool = False,
    titled: bool = False,
    tools: bool = True,
) -> Node:
    """The card for one roll. It is `live` if the roll was just made on this screen."""
    report = entry.report
    news = "" if entry.undone else FELL if report.fell else WON if report.won else ""
    marks = {
        "big": bool(news) or (report.mood in {Tone.GREAT, Tone.DIRE} and not entry.undone),
        "undone": entry.undone,
        "live": live,
        "titled": titled,
        "fell": report.fell,
        "won": report.won,
    }
    classes = f".result.{report.mood}" + "".join(f".{name}" for name, on in marks.items() if on)
    size = _size(sum(len(row.faces) for row in report.rows))
    outcome = report.outcome if live and not entry.undone else None
    label = {"role": "group", "aria-label": "Result"}  # not a landmark: a screen may hold several
    lesser = [*(_offer(each) for each in offers if each.minor), tools and _tools(entry)]
    return h.section(classes, label, id=f"result-{entry.id}", data_outcome=outcome)[
        (named or titled) and h.p(".who")[headline(entry) if titled else entry.name],
        _verdict(report.verdict, report.mood, news),
        report.detail and h.p(".detail")[report.detail],
        entry.intent and h.p(".intent")[entry.intent],
        h.div(".throw")[[_dice(row, size) for row in report.rows], _draw(report.draw)],
        _working(report.consequences, report.working, entry.stakes),
        badge_list(tuple(badges(entry))),
        misfit_list(entry.misfits),
        buttons(*(_offer(each) for each in offers if not each.minor)),
        any(lesser) and h.div(".buttons.lesser")[lesser],
    ]


@cached
def _working(consequences: tuple[str, ...], working: tuple[str, ...], stakes: str) -> Node:
    return h.ul(".working")[
        [h.li(".effect")[line] for line in consequences],
        [h.li[line] for line in working],
        stakes and h.li[f"At stake: {stakes}"],
    ]


@cached
def unrolled(dice: Expression) -> Node:
    """The dice that a form would throw, as blanks."""
    sides = [6 if term.fudge else term.sides for term in dice.terms for _ in range(term.count)][
        :MOST_BLANKS
    ]
    size = _size(len(sides))
    return h.div(f".dice.{size}", aria_hidden="true")[[die(each, "") for each in sides]]


def _tools(entry: Entry) -> Node:
    may_amend = not (entry.report.is_total or entry.undone or entry.move is None)
    tools = _tools_for_any(may_copy=not entry.secret, may_amend=may_amend, stands=not entry.undone)
    return tools.format(id=entry.id)


@cached
def _tools_for_any(*, may_copy: bool, may_amend: bool, stands: bool) -> Node:
    """A result's tools, with a gap for its id, since a new id would always miss the cache."""
    return [
        may_copy and button("Copy", "entry.copy?entry={id}", "copy", "quiet"),
        may_amend and button("Amend", "#/entry?entry={id}", "gavel", "quiet"),
        stands and button("What happened", "#/line?entry={id}", "pencil", "quiet"),
    ]


def headline(entry: Entry) -> str:
    return words.joined(entry.name, entry.title)
