"""The parts that screens are made of.

A control's `target` is an address (`#/…`) or an action (`sof.wound?level=2`).
"""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache, wraps
from typing import ParamSpec, cast

import htpy as h
from htpy import Element, Node
from markupsafe import Markup

from tallybones.play.values import Gauge
from tallybones.rules.refusal import Range
from tallybones.saves.files import MAX_BYTES
from tallybones.web.core import words
from tallybones.web.core.fields import Field, Number
from tallybones.web.core.urls import url
from tallybones.web.ui.icons import icon

P = ParamSpec("P")

LONGEST_IN_HALF_A_ROW = 13  # letters in a word
# The ids of the folds that are open on the page. With None, every fold is built.
OPEN_FOLDS: h.Context[Container[str] | None] = h.Context("open folds", default=None)


class Rendered(Markup):
    """Finished markup. It renders itself, which spares htpy a copy and some slow type checks."""

    def iter_chunks(self, _context: object = None) -> tuple[str]:
        return (self,)


def cached(view: Callable[P, Node]) -> Callable[P, Markup]:
    """Remember a view's markup by its arguments. Building markup is most of a tap's cost."""

    @lru_cache(maxsize=256)
    @wraps(view)
    def rendered(*args: P.args, **kwargs: P.kwargs) -> Markup:
        return Rendered(h.fragment[view(*args, **kwargs)])

    return cast("Callable[P, Markup]", rendered)


def cached_with_folds(view: Callable[P, Node]) -> Callable[P, Node]:
    """Like `cached`, for a view that has folds. Its markup depends on which of them are open."""

    def within(open_folds: Container[str] | None, /, *args: P.args, **kwargs: P.kwargs) -> Node:
        return OPEN_FOLDS.provider(open_folds, view(*args, **kwargs))

    return OPEN_FOLDS.consumer(cached(within))


def control(classes: str, target: str, **attributes: h.Attribute) -> Element:
    """A link or a button. With no target it stays focusable, so focus is never dropped."""
    if target.startswith("#"):
        return h.a(classes, href=target, **attributes)
    off = None if target else "true"
    return h.button(
        classes, type="button", data_act=target or None, aria_disabled=off, **attributes
    )


@cached
def button(label: str, target: str, symbol: str = "", look: str = "", note: str = "") -> Node:
    text = h.span[label, note and [" ", h.small[note]]]
    return control(f".button.{look}", target)[symbol and icon(symbol), text]


@cached
def icon_button(label: str, target: str, symbol: str, *, repeats: bool = False) -> Node:
    """A button with only an icon. Unless it `repeats`, a double tap counts as one."""
    element = control(".icon-button", target, aria_label=label, title=label, data_repeats=repeats)
    return element[icon(symbol)]


@cached
def chip(label: str, target: str, *, on: bool, note: str = "", name: str = "") -> Node:
    state = {"aria_current" if target.startswith("#") else "aria_pressed": str(on).lower()}
    return control(".chip", target, **state, aria_label=name or None)[
        h.span[label], note and [" ", h.small[note]]
    ]


def chips(label: str, items: Iterable[Node], look: str = "", note: str = "") -> Node:
    return h.div(".field", role="group", aria_label=label)[
        h.span(".label", aria_hidden="true")[label, note and h.small[note]],
        chip_row(items, look),
    ]


def chip_row(items: Iterable[Node], look: str, **attributes: h.Attribute) -> Node:
    shown = list(filter(None, items))
    return h.div(f".chips.{look}", data_count=len(shown), **attributes)[shown]


@cached
def number_chips(
    number: Number,
    values: tuple[int, ...],
    chosen: int | None,
    action: str,
    note: str = "",
    names: tuple[str, ...] = (),
) -> Node:
    """A chip for each usual value, which runs `action` with `to`, and one that asks for another."""
    usual = [
        chip(
            shown(n, number.range),
            f"{action}&to={n}",
            on=n == chosen,
            note=name,
            name=f"{number.label} {n}{name and f', {name}'}",
        )
        for n, name in zip(values, names or [""] * len(values), strict=True)
    ]
    if chosen is not None and chosen not in values:
        name = f"{number.label} {chosen}. Enter another"
        usual.append(chip(shown(chosen, number.range), action, on=True, name=name))
    elif len(values) < len(number.range.each()):
        usual.append(chip("…", action, on=False, name=f"Another {number.label}"))
    return chips(number.label, usual, "worded" if names else "equal", note)


@cached
def switch(label: str, target: str, *, on: bool, note: str = "") -> Node:
    return control(".switch", target, role="switch", aria_checked=str(on).lower())[
        h.span(".label")[label, note and h.small[note]], h.span(".knob")
    ]


@cached
def counter(label: str, shown: str, less: str, more: str, exact: str = "") -> Node:
    """Minus, a value, plus. A tap on the value runs `exact`."""
    value = (
        control(".value", exact, aria_label=f"{label}: {shown}. Enter a number")
        if exact
        else h.span(".value")
    )
    return h.div(".counter", role="group", aria_label=label)[
        icon_button(f"{label}: less", less, "minus", repeats=True),
        value[shown],
        icon_button(f"{label}: more", more, "plus", repeats=True),
    ]


def steps(action: str, value: int, limits: Range) -> tuple[str, str]:
    """A counter's two actions. They say "by", not "to", so taps made before Python add up."""
    less = f"{action}&by=-1" if value > limits.low else ""
    return less, f"{action}&by=1" if value < limits.high else ""


def shown(value: int, limits: Range) -> str:
    return words.signed(value) if limits.low < 0 else str(value)


def row(label: str, *controls: Node, note: str = "") -> Node:
    return h.div(".row")[h.span(".label")[label, note and h.small[note]], controls]


def set_fields(**fields: object) -> str:
    """The action that sets fields of the form on screen."""
    return url("form.set", fields)


def back_to(target: str) -> str:
    """The action that goes to an address and, unlike a link, finds its screen as it was left."""
    return url("form.back", to=target) if target.startswith("#") else target


@cached
def text_box(
    field: Field[object],
    text: str,
    example: str = "",
    *,
    code: bool = False,
    lines: bool = False,
    enter: str = "",
) -> Node:
    """A box for a field of the form on screen. Enter runs `enter`, or puts the keyboard away."""
    marks: dict[str, h.Attribute] = {"name": field.name, "placeholder": example or None}
    marks |= {"autocomplete": "off", "data-draft": True}
    if code:
        marks |= {"autocapitalize": "off", "autocorrect": "off", "spellcheck": "false"}
    key = {"data-enter": enter or None, "enterkeyhint": "go" if enter else "done"}
    box = text_area(marks, text) if lines else h.input(marks | key, type="text", value=text)
    return h.label(".field")[h.span(".label")[field.label], box]


def text_area(attributes: Mapping[str, h.Attribute], text: str, least: int = 3) -> Node:
    rows = Range(least, 10).nearest(text.count("\n") + len(text) // 36 + 1)
    # HTML drops one newline at the start of a text area.
    return h.textarea(attributes, rows=rows)["\n" if text.startswith("\n") else "", text]


def card(title: str, *content: Node, tool: Node = None, look: str = "") -> Node:
    return h.section(f".card.{look}")[title and h.div(".heading")[h.h2[title], tool], content]


def fold(name: str, title: str, *content: Node, note: str = "") -> Node:
    """A part that folds away. `name` lets the page keep it open or shut through updates.

    While it is shut its content is left out, and any that is given as a function is not called.
    """
    return details(".fold", name, _summary(title, note), content)


@OPEN_FOLDS.consumer
def details(
    open_folds: Container[str] | None,
    /,
    classes: str,
    name: str,
    summary: Node,
    content: Node,
    **attributes: h.Attribute,
) -> Node:
    """A fold with a summary of its own making. With `open`, it starts open."""
    fold_id = f"fold-{name}"
    is_built = bool(attributes.get("open")) or open_folds is None or fold_id in open_folds
    return h.details(classes, id=fold_id, **attributes)[
        summary, h.div(".stack")[is_built and content]
    ]


@cached
def _summary(title: str, note: str) -> Node:
    return h.summary[h.span(".label")[title, note and h.small[note]], icon("chevron-down")]


def buttons(*items: Node) -> Node:
    return any(items) and h.div(".buttons")[items]


def hint(*text: Node) -> Node:
    return h.p(".hint")[text]


@cached
def tile(name: str, value: str, target: str, note: str = "") -> Node:
    wide = any(len(word) > LONGEST_IN_HALF_A_ROW for word in f"{name} {note}".split())
    looks = (".tile", ".wordy" if " " in value else "", ".wide" if wide else "")
    return control("".join(looks), target)[
        h.span(".label")[name, note and h.small[note]], h.b[value]
    ]


def tiles(title: str, items: Sequence[Node]) -> Node:
    return bool(items) and h.section(".group")[h.h2[title], h.div(".tiles")[items]]


@cached
def menu_item(label: str, target: str, symbol: str, note: str = "") -> Node:
    return control(".menu-item", target)[_labelled(symbol, label, note), icon("chevron-right")]


@cached
def window_item(label: str, address: str, symbol: str, note: str) -> Node:
    """A menu item that opens its address in a new window, which shares nothing but the saves."""
    link = h.a(".menu-item", href=address, target="_blank", rel="noopener")
    return link[_labelled(symbol, label, note), icon("external-link")]


def _labelled(symbol: str, label: str, note: str) -> Node:
    return icon(symbol), h.span(".label")[label, note and h.small[note]]


def empty(symbol: str, title: str, *content: Node) -> Node:
    return h.section(".empty")[icon(symbol), h.h2[title], content]


@cached
def meter(share: Fraction, look: str = "") -> Node:
    """A bar that is `share` full. It is SVG, as the security policy allows no style attribute."""
    return h.svg(f".meter.{look}", aria_hidden="true")[
        h.rect(width=f"{float(share):.2%}", height="100%")
    ]


def gauge(label: str, points: Gauge, look: str) -> Node:
    return h.div(".gauge")[
        h.span(".label")[label],
        h.span(".amount")[h.b[points.now], f" / {points.full}"],
        meter(Fraction(points.now, points.full or 1), look),
    ]


def table(caption: str, heads: Sequence[str], rows: Iterable[Sequence[object]]) -> Node:
    return h.table(".table")[
        h.caption[caption],
        h.thead[h.tr[[h.th(scope="col")[head] for head in heads]]],
        h.tbody[
            [
                h.tr[h.th(scope="row")[str(first)], [h.td[str(cell)] for cell in rest]]
                for first, *rest in rows
            ]
        ],
    ]


@cached
def segments(*options: tuple[str, str, bool]) -> Node:
    """Links to a screen's siblings: each a label, an address, and whether it is this one."""
    return h.div(".segments")[
        [h.a(href=target, aria_current=here and "true")[label] for label, target, here in options]
    ]


def file_button(label: str) -> Node:
    # No `accept`: a file may have been given any ending on its way here.
    pick = h.input(".unseen", type="file", data_most=MAX_BYTES)
    return h.label(".button.file")[icon("upload"), label, pick]
