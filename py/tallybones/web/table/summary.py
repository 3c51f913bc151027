"""A fight that is over, in words."""

from tallybones.play.tables import Cost, FightSummary
from tallybones.web.core import words


def summary_lines(summary: FightSummary) -> list[str]:
    named = (
        ("Beaten", summary.beaten),
        ("Still standing", summary.standing),
        ("Fell", summary.fallen),
        ("Left early", summary.left),
    )
    return [
        f"It took {words.counted(summary.rounds, 'round')}.",
        *(f"{label}: {', '.join(names)}" for label, names in named if names),
        *map(_cost, summary.costs),
        *([] if summary.costs or summary.fallen else ["It cost the party nothing."]),
    ]


def _cost(cost: Cost) -> str:
    lost, regained = (
        ", ".join(_amount(count, unit) for unit, count in each.items())
        for each in (cost.lost, cost.regained)
    )
    return f"It cost {cost.name} {lost}{regained and f' ({regained} regained)'}"


def _amount(count: int, unit: str) -> str:
    """A count with its unit, which marks its own plural, as in "wound level(s)"."""
    ending = "" if count == 1 else "s"
    return f"{count} {unit.replace('(s)', ending)}"
