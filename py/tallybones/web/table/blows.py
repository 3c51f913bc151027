"""A blow, from the attacker's row to the target's changed sheet."""

from dataclasses import replace
from typing import Any

from tallybones.play import seating
from tallybones.play.character import Character, Seat
from tallybones.play.state import State
from tallybones.play.tables import Table
from tallybones.rules.refusal import Refusal
from tallybones.web.core.context import Context, Reply
from tallybones.web.core.fields import Fields, Flag
from tallybones.web.core.links import fields_of, path_of
from tallybones.web.core.questions import Option, Question, Unanswered
from tallybones.web.rolls.lookup import ui_of
from tallybones.web.screens.making import REAL, Rolling
from tallybones.web.screens.rolling import BACK_TO_TABLE
from tallybones.web.table.here import table_here

CHOOSE = Flag("choose", "Choose")  # ask for the target, and open the form
ANYWAY = Flag("anyway", "Act anyway")
MOST_TARGETS = 48

Fighter = Character[Any]


def opponents(state: State, table: Table, attacker: Fighter) -> list[Fighter]:
    """Those of the other side who are standing or, with none, of their own."""
    present = seating.members(state, table, Seat.PARTY, Seat.FOE)
    others = [
        each
        for each in present
        if each.id != attacker.id
        and not each.sheet.is_down
        and (table.fight is None or each.id in table.fight.order)
    ]
    opposed = [each for each in others if each.seat is not attacker.seat]
    return opposed if opposed or table.fight else others


def last_target(state: State, table: Table, attacker: Fighter) -> Fighter | None:
    """While they are still there to be hit."""
    target = state.characters.get(table.aim(attacker.id).target)
    present = table.fight.order if table.fight else table.members
    return target if target and target.id in present and not target.sheet.is_down else None


def attack(context: Context, fields: Fields) -> Reply:
    """In a fight a foe strikes at once. Anyone else gets the form, with its choices."""
    table, attacker = table_here(context, fields), context.character(fields.text("who"))
    choosing = fields.get(CHOOSE, default=False)
    at_once = table.fight and attacker.seat is Seat.FOE and not choosing
    if at_once and attacker.sheet.is_down and not fields.get(ANYWAY, default=False):
        anyway = Option("Attack anyway", ANYWAY.name, "1")
        raise Unanswered(Question(f"{attacker.name} is down.", options=(anyway,)))
    target = None if choosing else last_target(context.state, table, attacker)
    target = target or _asked(context, table, attacker, fields, f"{attacker.name} attacks whom?")
    address = _blow(table, attacker, target)
    if not at_once:
        return Reply(go=f"{address}&{BACK_TO_TABLE}=1" if table.fight else address)
    rolling = Rolling(context)
    _strike(rolling, table, address)
    return rolling.reply()


def volley(context: Context, fields: Fields) -> Reply:
    """Several foes strike at once, each at its own target and with its own result."""
    table, rolling = table_here(context, fields), Rolling(context)
    foes = context.characters(fields.text("who"))
    targets = [last_target(context.state, table, each) for each in foes]
    prompt = "They attack whom?" if not any(targets) else "Those with no target attack whom?"
    for foe, known in zip(foes, targets, strict=True):
        target = known or _asked(context, table, foe, fields, prompt)
        if (now := rolling.cast.get(target.id)) and not now.sheet.is_down:
            _strike(rolling, table, _blow(table, foe, now))
    return rolling.reply()


def _asked(
    context: Context, table: Table, attacker: Fighter, fields: Fields, prompt: str
) -> Fighter:
    if named := fields.text("target"):
        return context.character(named)
    able = opponents(context.state, table, attacker)
    if not able:
        raise Refusal("Attack", "there is nobody standing to attack. Add foes first.")
    if table.fight and len(able) == 1:
        return able[0]
    options = tuple(Option(each.name, "target", each.id) for each in able[:MOST_TARGETS])
    raise Unanswered(Question(prompt, options=options))


def _blow(table: Table, attacker: Fighter, target: Fighter) -> str:
    met = table.aim(target.id)
    aim = replace(table.aim(attacker.id), defence=met.defence or met.weapon)
    return ui_of(table.game).table.attack(attacker, target, aim)


def _strike(rolling: Rolling, table: Table, address: str) -> None:
    texts = fields_of(address) | ({REAL.name: "1"} if table.real_dice else {})
    if not rolling.ask(path_of(address), fields_of(address)):
        rolling.roll(path_of(address), texts, asks_the_fallen=False)
