"""What a tap does to an RBF sheet."""

from collections.abc import Callable
from dataclasses import replace

from tallybones.games.rbf import effects
from tallybones.games.rbf.items import RAISED
from tallybones.games.rbf.offers import Reprisal
from tallybones.games.rbf.sheet import Sheet
from tallybones.play.character import Character
from tallybones.play.moves import Effect
from tallybones.play.places import Adjust, Place
from tallybones.rules.rbf import magic
from tallybones.rules.rbf.check import TN
from tallybones.rules.rbf.magic import REST_HOURS
from tallybones.rules.refusal import Range
from tallybones.web.core.fields import Choice, Fields, Flag, Number, Words
from tallybones.web.core.questions import Option, Question, Unanswered, asked, number_question
from tallybones.web.forms.game import SheetAction

AMOUNT = Number("amount", "Amount", Range(1, 999))
HOURS = Number("hours", "Hours", Range(1, 999))
MARCH = Flag("march", "Forced march")
COST = Number("cost", "Cost", Range(1, 99))
PAID_HP = Number("paid_hp", "Paid in HP", Range(0, 999))
OWED = Number("tn", "TN", TN)
NETWORK = Words("network", "Network")
REPRISAL = Choice("reprisal", "Reprisal", Reprisal)

Acted = tuple[Effect[Sheet], str]


def _by_amount(prompt: str, effect: Callable[[str, int], Effect[Sheet]]) -> SheetAction[Sheet]:
    return lambda character, fields: (effect(character.id, asked(fields, AMOUNT, prompt)), "")


def _damage(character: Character[Sheet], fields: Fields) -> Acted:
    """Damage by hand. The number is what is lost, so the pad says that armour is not counted."""
    if AMOUNT not in fields:
        question = number_question("Lose how many HP?", AMOUNT.name, AMOUNT.range)
        armour = character.sheet.armour
        raise Unanswered(
            replace(question, note=f"Armour {armour} is not taken off" if armour else "")
        )
    hurt = effects.Hurt(
        character.id, fields.need(AMOUNT), tn=fields.get(OWED, 0), through_armour=True
    )
    return hurt, ""


def _rest(character: Character[Sheet], fields: Fields) -> Acted:
    if fields.get(MARCH, default=False):
        return Adjust(character.id, Place("exhaustion"), 1, label="Exhaustion"), "a forced march"
    if HOURS not in fields:
        spells = (REST_HOURS * count for count in (1, 2, 3, 6))
        options = (
            *(Option(f"{hours} hours", HOURS.name, str(hours)) for hours in spells),
            Option(MARCH.label, MARCH.name, "1"),
        )
        note = f"Each full {REST_HOURS} hours gives 1 + Meditation EP. A march adds exhaustion"
        raise Unanswered(Question("Rest or meditate for how long?", options=options, note=note))
    hours = fields.need(HOURS)
    regained = magic.rest_ep(hours, character.sheet.meditation)
    return effects.Restore(character.id, ep=regained), f"{hours} hours' rest"


def _discount(character: Character[Sheet], fields: Fields) -> Acted:
    amount = replace(AMOUNT, range=Range(1, fields.need(COST)))
    back = asked(fields, amount, "How many EP off its cost?")
    # What was paid last, in HP, comes back first.
    in_hp = min(back, fields.get(PAID_HP, 0) // magic.HP_PER_EP)
    return effects.Restore(character.id, in_hp * magic.HP_PER_EP, back - in_hp), "a discount"


def _surcharge(character: Character[Sheet], fields: Fields) -> Acted:
    more = asked(fields, replace(AMOUNT, range=COST.range), "How many EP more does it cost?")
    return effects.Pay(character.id, more, magic.HP_PER_EP), ""


def _break_armour(character: Character[Sheet], _: Fields) -> Acted:
    return effects.BreakArmour(character.id), f"armour {character.sheet.armour} broken"


def _wave_off(character: Character[Sheet], fields: Fields) -> Acted:
    waved = effects.FaceDistraction(character.id, fields.need(OWED), kept=True)
    return waved, "no concentration check"


def _strike_back(character: Character[Sheet], fields: Fields) -> Acted:
    reprisal, more = fields.need(REPRISAL), replace(AMOUNT, range=Range(1, RAISED.high))
    area = asked(fields, more, "Raise area TNs by how much?") if reprisal is Reprisal.AREA else 0
    alarm, lock = int(reprisal is Reprisal.ALARM), reprisal is Reprisal.LOCK
    return effects.Retaliate(character.id, fields.need(NETWORK), alarm, area, lock), ""


ACTIONS: dict[str, SheetAction[Sheet]] = {
    "damage": _damage,
    "heal": _by_amount("Heal how many HP?", lambda who, n: effects.Restore(who, hp=n)),
    "drain": _by_amount("Lose how many EP?", lambda who, n: effects.Restore(who, ep=-n)),
    "regain": _by_amount("Gain how many EP?", lambda who, n: effects.Restore(who, ep=n)),
    "surcharge": _surcharge,
    "discount": _discount,
    "rest": _rest,
    "break": _break_armour,
    "wave-off": _wave_off,
    "strike-back": _strike_back,
}
