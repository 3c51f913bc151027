"""What a tap does to a Space Monster sheet."""

from tallybones.play.monster.sheet import Sheet
from tallybones.rules.refusal import Range
from tallybones.web.core.fields import Fields, Number
from tallybones.web.forms.game import SheetAction

BY = Number("by", "Front", Range(-1, 1))


def _split(sheet: Sheet, fields: Fields) -> tuple[Sheet, str]:
    front = sheet.lines.front + fields.need(BY)
    return sheet.with_split(front), f"{front} OP in the front line"


def _scenario(sheet: Sheet, _: Fields) -> tuple[Sheet, str]:
    return sheet.in_new_scenario(), "new scenario"


ACTIONS: dict[str, SheetAction[Sheet]] = {"split": _split, "scenario": _scenario}
