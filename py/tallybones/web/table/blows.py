"""A blow, from the attacker's row to the target's changed sheet."""

from dataclasses import replace
from typing import Any

from tallybones.play.character import Character, Seat
from tallybones.play.requests import RollRequest
from tallybones.play.state import State
from tallybones.play.tables import Table
from tallybones.play.targets import last_target, opponents
from tallybones.rules.refusal import Refusal
from tallybones.web.core.context import Context, Reply
from tallybones.web.core.fields import Fields, Flag
from tallybones.web.core.questions import Option, Question, Unanswered
from tallybones.web.core.urls import BACK_TO_TABLE, url_of
from tallybones.web.forms.game import ui_of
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
    if not (choosing or needs_a_foe(table, attacker)):
        target = attacker
    target = target or asked_target(
        context, table, attacker, fields, f"{attacker.name} attacks whom?"
    )
    blow = blow_of(table, attacker, target)
    if not at_once:
        return Reply(go=url_of(blow.but(**{BACK_TO_TABLE: True}) if table.fight else blow))
    batch = RollBatch(context)
    strike(batch, table, blow)
    return batch.reply()


def spell_of(table: Table, fighter: Fighter) -> str:
    """The spell that a fighter's button casts, if they last cast one and still know it."""
    spell = table.aim(fighter.id).spell if fighter.seat is not Seat.FOE else ""
    return spell if spell and spell in ui_of(table.game).table.spells(fighter.sheet) else ""


def needs_a_foe(table: Table, fighter: Fighter) -> bool:
    spell = spell_of(table, fighter)
    return not spell or ui_of(table.game).table.spells(fighter.sheet)[spell]


def next_blow(state: State, table: Table, fighter: Fighter) -> tuple[str, str]:
    """The spell that a fighter's button would cast and its target's name, where it has them."""
    target = last_target(state, table, fighter) if needs_a_foe(table, fighter) else None
    return spell_of(table, fighter), target.name if target else ""


def asked_target(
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


def blow_of(table: Table, attacker: Fighter, target: Fighter) -> RollRequest:
    met = table.aim(target.id)
    # A spell for friends is no answer to "attack this foe".
    casts = needs_a_foe(table, attacker) or target is attacker
    spell = spell_of(table, attacker) if casts else ""
    aim = replace(table.aim(attacker.id), defence=met.defence or met.weapon, spell=spell)
    return ui_of(table.game).table.attack(attacker, target, aim)


def strike(batch: RollBatch, table: Table, blow: RollRequest) -> None:
    if not batch.ask(blow):
        thrown = blow.but(**{REAL.name: True}) if table.real_dice else blow
        batch.roll(thrown, asks_the_fallen=False)
