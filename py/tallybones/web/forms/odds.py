"""The bar beside Roll, and the charts that it opens."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

import htpy as h
from htpy import Node
from markupsafe import Markup, escape

from tallybones.rules.odds import mean
from tallybones.web.core import words
from tallybones.web.forms.charts import Chart, likely
from tallybones.web.forms.roll_form import RollForm
from tallybones.web.ui.controls import meter

COLUMNS = 40


class Odds:
    """A form's odds as markup. They are worked out once, after the paint, and shown many times."""

    def __init__(self, form: RollForm[Any, Any]) -> None:
        chances = form.odds()
        self.markers = _markers(chances)
        if not chances:
            view: Node = h.span(".legend")[
                "The TN is secret" if form.verdicts else "Too many dice for exact odds"
            ]
        else:
            view = (
                stacked(form, chances)
                if form.verdicts
                else _spread(chances, endless=_explodes(form))
            )
        self.bar = Markup(h.fragment[view])


def _markers(chances: Mapping[Any, Fraction]) -> Markup:
    """The exact odds, hidden in the page. They are joined as text: a big sum has thousands."""
    markers = "".join(
        f'<data data-odds="{escape(name)}" data-p="{_unrounded(chance)!r}" value=""></data>'
        for name, chance in chances.items()
    )
    return Markup(h.span(f"#odds{hash(markers)}.unseen", data_keep=True)[Markup(markers)])


def _unrounded(chance: Fraction) -> float:
    """The nearest float, except that what is not certain never reads as 1."""
    return 1.0 if chance == 1 else min(float(chance), 1 - 2**-53)


def stacked(form: RollForm[Any, Any], chances: Mapping[str, Fraction]) -> Node:
    segments, legend, start = [], [], Fraction()
    for outcome, verdict in form.verdicts.items():
        if chance := chances.get(outcome):
            place = {"x": f"{float(start):.2%}", "width": f"{float(chance):.2%}"}
            segments.append(h.rect(f".{verdict.tone}", place, height="100%"))
            name = verdict.name.replace("Critical", "Crit.")
            legend.append(h.span(f".{verdict.tone}")[h.b[words.percent(chance)], " ", name])
            start += chance
    look = ".legend.crowded" if len(legend) > 3 else ".legend"
    return [h.svg(".stacked", aria_hidden="true")[segments], h.span(look)[legend]]


def _explodes(form: RollForm[Any, Any]) -> bool:
    return any(term.explode for term in form.move.dice.terms)


def _spread(chances: Mapping[int, Fraction], *, endless: bool) -> Node:
    drawn = likely(chances) if endless else chances
    heights = [float(chance) for chance in drawn.values()][:: -(-len(drawn) // COLUMNS)]
    tallest = max(heights) or 1
    outline = "".join(
        f"M{place}.1 20h.8v-{max(1, 20 * height / tallest):.1f}h-.8Z"
        for place, height in enumerate(heights)
    )
    box = {"viewBox": f"0 0 {len(heights)} 20", "preserveAspectRatio": "none"}
    low, high = words.number(min(chances)), words.number(max(chances))
    average = f"{float(mean(chances)):.1f}".removesuffix(".0").replace("-", words.MINUS)
    return [
        h.svg(".spread", box, aria_hidden="true")[h.path(d=outline)],
        h.span(".legend")[
            h.span[h.b[low], " or more" if endless else [" to ", h.b[high]]],
            h.span["average ", h.b[average]],
        ],
    ]


def charts(found: Iterable[Chart]) -> Markup:
    """Charts as markup. Each is a table first, so it reads the same without its bars."""
    return Markup(h.fragment[[_chart(chart) for chart in found if chart.bars]])


def _chart(chart: Chart) -> Node:
    return h.table(".chart")[
        h.caption[chart.title],
        h.tbody[
            [
                h.tr(aria_current="true" if bar.current else None)[
                    h.th(scope="row")[bar.label], h.td[meter(bar.share)], h.td[bar.text]
                ]
                for bar in chart.bars
            ]
        ],
    ]
