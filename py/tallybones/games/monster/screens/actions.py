"""What a tap does to a Space Monster sheet."""

from tallybones.games.monster.effects import NewScenario, Split
from tallybones.games.monster.sheet import Sheet
from tallybones.play.character import Character
from tallybones.rules.refusal import Range
from tallybones.web.core.fields import Fields, Number
from tallybones.web.forms.game import SheetAction

BY = Number("by", "Front", Range(-1, 1))


def _split(character: Character[Sheet], fields: Fields) -> tuple[Split, str]:
    front = character.sheet.lines.front + fields.need(BY)
    return Split(character.id, front), f"{front} OP in the front line"


def _scenario(character: Character[Sheet], _: Fields) -> tuple[NewScenario, str]:
    return NewScenario(character.id), "new scenario"


ACTIONS: dict[str, SheetAction[Sheet]] = {"split": _split, "scenario": _scenario}
