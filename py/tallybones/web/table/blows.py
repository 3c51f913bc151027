"""A blow, from the attacker's row to the target's changed sheet."""

from dataclasses import replace
from typing import Any

from tallybones.play.character import Character, Seat
from tallybones.play.requests import RollRequest
from tallybones.play.tables import Table
from tallybones.play.targets import last_target, opponents
from tallybones.rules.refusal import Refusal
from tallybones.web.core.context import Context, Reply
from tallybones.web.core.fields import Fields, Flag
from tallybones.web.core.questions import Option, Question, Unanswered
from tallybones.web.core.urls import url_of
from tallybones.web.forms.game import ui_of
from tallybones.web.screens.roll_actions import BACK_TO_TABLE
from tallybones.web.screens.roll_batch import REAL, RollBatch
from tallybones.web.table.here import table_here

CHOOSE = Flag("choose", "Choose")  # ask for the target, and open the form
ANYWAY = Flag("anyway", "Act anyway")
MOST_TARGETS = 48

Fighter = Character[Any]


def attack(context: Context, fields: Fields) -> Reply:
    """Attack from the table. In a fight a foe strikes at once, and anyone else gets the form."""
    table, attacker = table_here(context, fields), context.character(fields.text("who"))
    choosing = fields.get(CHOOSE, default=False)
    at_once = table.fight and attacker.seat is Seat.FOE and not choosing
    if at_once and attacker.sheet.is_down and not fields.get(ANYWAY, default=False):
        anyway = Option("Attack anyway", ANYWAY.name, "1")
        raise Unanswered(Question(f"{attacker.name} is down.", options=(anyway,)))
    target = None if choosing else last_target(context.state, table, attacker)
    target = target or _asked(context, table, attacker, fields, f"{attacker.name} attacks whom?")
    blow = _blow(table, attacker, target)
    if not at_once:
        return Reply(go=url_of(blow.but(**{BACK_TO_TABLE: True}) if table.fight else blow))
    batch = RollBatch(context)
    _strike(batch, table, blow)
    return batch.reply()


def volley(context: Context, fields: Fields) -> Reply:
    """Several foes strike at once, each at its own target and with its own result."""
    table, batch = table_here(context, fields), RollBatch(context)
    foes = context.characters(fields.text("who"))
    targets = [last_target(context.state, table, each) for each in foes]
    prompt = "They attack whom?" if not any(targets) else "Those with no target attack whom?"
    for foe, known in zip(foes, targets, strict=True):
        target = known or _asked(context, table, foe, fields, prompt)
        if (now := batch.characters.get(target.id)) and not now.sheet.is_down:
            _strike(batch, table, _blow(table, foe, now))
    return batch.reply()


def _asked(
    context: Context, table: Table, attacker: Fighter, fields: Fields, prompt: str
) -> Fighter:
    if named := fields.text("target"):
        return context.character(named)
    able = opponents(context.state, table, attacker.game, attacker)
    if not able:
        raise Refusal("Attack", "there is nobody standing to attack. Add foes first.")
    if table.fight and len(able) == 1:
        return able[0]
    # By seat, so that the pad's keys stay where they are when the turn order changes.
    able.sort(key=lambda each: table.members.index(each.id))
    options = tuple(Option(each.name, "target", each.id) for each in able[:MOST_TARGETS])
    raise Unanswered(Question(prompt, options=options))


def _blow(table: Table, attacker: Fighter, target: Fighter) -> RollRequest:
    met = table.aim(target.id)
    aim = replace(table.aim(attacker.id), defence=met.defence or met.weapon)
    return ui_of(table.game).table.attack(attacker, target, aim)


def _strike(batch: RollBatch, table: Table, blow: RollRequest) -> None:
    if not batch.ask(blow):
        thrown = blow.but(**{REAL.name: True}) if table.real_dice else blow
        batch.roll(thrown, asks_the_fallen=False)
