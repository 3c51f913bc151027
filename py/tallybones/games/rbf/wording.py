"""RBF in words: what outcomes mean, changes to a sheet, and the game's offers."""

from tallybones.games.rbf import offers
from tallybones.games.rbf.items import Drug, Network, Spell
from tallybones.games.rbf.moves.checks import Mishap
from tallybones.games.rbf.moves.combat import Damage
from tallybones.games.rbf.moves.magic import Concentrate, Heal
from tallybones.games.rbf.offers import Reprisal
from tallybones.games.rbf.sheet import Sheet
from tallybones.play.log import Entry
from tallybones.play.moves import Offer
from tallybones.play.sheet import Reach, Until
from tallybones.play.values import find
from tallybones.rules.rbf.check import UNSKILLED, Kind, Outcome
from tallybones.rules.rbf.crafting import RECIPES
from tallybones.web.core import words
from tallybones.web.core.urls import Destination
from tallybones.web.forms import lasting_effects
from tallybones.web.forms.game import OfferButton

CONSEQUENCES = {
    Kind.PROFESSIONAL: {
        Outcome.CRITICAL_SUCCESS: "Done, and you pick one more plausible effect.",
        Outcome.SUCCESS: "You manage it.",
        Outcome.FAILURE: "It cannot be done as things stand.",
        Outcome.CRITICAL_FAILURE: "This skill will never solve it, and there is a mishap.",
    },
    Kind.COMBAT: {
        Outcome.CRITICAL_SUCCESS: "You choose: twice the damage, or one more plausible effect.",
        Outcome.SUCCESS: "A hit, with its damage and any effects.",
        Outcome.FAILURE: "A miss that strikes something close by.",
        Outcome.CRITICAL_FAILURE: "Wide of everything, and there is a mishap.",
    },
    Kind.ARCANE: {
        Outcome.CRITICAL_SUCCESS: "It works, twice as well in one way that you pick.",
        Outcome.SUCCESS: "The spell works as written.",
        Outcome.FAILURE: "It partly miscasts. The GM rolls or invents how.",
        Outcome.CRITICAL_FAILURE: "A catastrophe. The GM rolls or invents it.",
    },
    Kind.DEFENCE: {
        Outcome.CRITICAL_SUCCESS: "An attack does nothing; a hazard does its least.",
        Outcome.SUCCESS: "Dodge halves it; Meditation too, onto EP; Resilience doubles armour.",
        Outcome.FAILURE: "The usual damage, less armour.",
        Outcome.CRITICAL_FAILURE: "The most damage, through armour, and the GM adds to it: "
        "double damage, broken armour, a shove or a stun.",
    },
}


def changes(before: Sheet, after: Sheet) -> list[str]:
    gauges = ("HP", before.hp, after.hp), ("EP", before.ep, after.ep)
    lines = [
        f"{label} {words.signed(new.now - old.now)}, now {new}"
        for label, old, new in gauges
        if old != new
    ]
    lines += lasting_effects.ended(before.holding, after.holding)
    lines += [
        f"Concentrating on {e.name}" for e in after.holding if not find(before.holding, e.name)
    ]
    if len(after.distractions) > len(before.distractions):
        lines.append("Concentration must be checked")
    lines += [f"{e.name}: {shared_state(e)}" for e in after.networks if e not in before.networks]
    if after.viruses < before.viruses:
        lines.append(f"A virus is used up, {after.viruses} left")
    lines += [
        f"{e.name}: +1 {e.statistic}" for e in after.modifications if e not in before.modifications
    ]
    doses = {each.name: each.doses for each in before.drugs}
    return lines + [
        f"A {strength_of(e)} dose" for e in after.drugs if e.doses > doses.get(e.name, 0)
    ]


def spell_does(spell: Spell, *, brief: bool = False) -> list[str]:
    damage = spell.damage if brief else spell.damage and f"{spell.damage} damage"
    lines = [damage, spell.healing and f"heals {spell.healing}"]
    if effect := spell.effect:
        lengths = {
            Until.ROUNDS: f"for {words.counted(effect.rounds, 'round')}",
            Until.FIGHT: "for the fight",
            Until.REMOVED: "until ended",
        }
        modifier = lasting_effects.modifier_of(effect, Sheet.terms)
        lines.append(modifier if brief else f"{modifier or 'lasts'} {lengths[effect.until]}")
    if spell.target is not Reach.ANYONE and not brief:
        lines.append(f"on {spell.target}")
    return list(filter(None, lines))


def strength_of(drug: Drug) -> str:
    return f"{RECIPES[drug.level].drug_dice} {drug.kind}"


def shared_state(network: Network) -> str:
    return "its progress is secret" if network.secret else state_of(network)


def state_of(network: Network) -> str:
    layers = f"{network.access} layers open" if network.access > 1 else "logged in"
    return words.joined(
        "locked out" if network.locked else layers if network.access else "no access",
        network.alarm and f"alarm {network.alarm}",
        network.raised and f"area TNs +{network.raised}",
        network.minutes and f"{words.duration(network.minutes)} spent",
    )


REPRISALS = {
    Reprisal.ALARM: "Raise the alarm",
    Reprisal.LOCK: "Lock out",
    Reprisal.AREA: "Raise area TNs",
}


def offer_button(offer: Offer[Sheet], entry: Entry, _: str) -> OfferButton | None:  # noqa: C901
    match offer:
        case offers.TellTn():
            amending = Destination("entry.amend", {"entry": entry.id, "name": "tn"})
            return OfferButton("Enter the TN", amending)
        case offers.RollDamage(_, weapon, damage, target, critical, double):
            named = {"weapon": weapon, "damage": damage, "target": target, "double": double}
            label = "Double damage" if double else "Damage and an effect"
            dealing = Damage.request(**{name: each for name, each in named.items() if each})
            return OfferButton(
                label if critical else "Roll damage", dealing, ready=bool(weapon or damage)
            )
        case offers.SpellDamage():
            return _spell_dice(offer, entry)
        case offers.SpellEffect():
            return _spell_effect(offer)
        case offers.RollMishap(_, sides):
            return OfferButton(f"Mishap: 1d{sides}", Mishap.request(sides=sides), ready=True)
        case offers.KeepConcentration(_, tn):
            return OfferButton("Keep concentration", Concentrate.request(owed=tn))
        case offers.DoubleHurt(_, hp):
            hurting = Destination("rbf.damage", {"amount": hp})
            return OfferButton("GM: double damage", hurting, f"{hp} HP more")
        case offers.RuinArmour():
            return OfferButton("GM: break armour", Destination("rbf.break"))
        case offers.Discount(_, cost, paid_hp):
            discount = Destination("rbf.discount", {"cost": cost, "paid_hp": paid_hp})
            return OfferButton("GM's discount", discount)
        case offers.Surcharge():
            return OfferButton("GM's surcharge", Destination("rbf.surcharge"))
        case offers.StrikeBack(_, _, Reprisal.FEEDBACK):
            return OfferButton("Feedback damage", Destination("rbf.damage"))
        case offers.StrikeBack(_, network, reprisal):
            striking = Destination("rbf.strike-back", {"network": network, "reprisal": reprisal})
            return OfferButton(REPRISALS[reprisal], striking, network)
    return None


def _spell_dice(offer: offers.SpellDamage, entry: Entry) -> OfferButton:
    """The button for a spell's damage or healing. If the spell does more, Done leads back to it."""
    steps = {
        e.choice for e in entry.offers if isinstance(e, offers.SpellDamage | offers.SpellEffect)
    }
    more = bool(steps - {offer.choice, *entry.taken})
    if isinstance(offer, offers.SpellHealing):
        what, dice = "healing", Heal.request(healing=offer.dice)
    else:
        what, dice = "damage", Damage.request(damage=offer.dice)
    request = dice.but(
        spell=offer.spell, reach=offer.reach, double=offer.double or None, aim=1, back=more or None
    )
    return OfferButton(f"{'Double' if offer.double else 'Roll'} {what}", request, offer.dice)


def _spell_effect(offer: offers.SpellEffect) -> OfferButton:
    """The button for a spell's effect. One on the caster needs no form, unless it is critical."""
    effect = offer.effect
    terms = {
        name: getattr(effect, name) or None for name in ("name", "term", "by", "until", "rounds")
    }
    at_once = offer.reach is Reach.SELF and not offer.critical
    laying = Destination("effect.lay" if at_once else "#/effect", terms).but(
        reach=offer.reach, held=bool(effect.held_by) or None
    )
    return OfferButton("Apply the effect", laying, lasting_effects.modifier_of(effect, Sheet.terms))


def bonus_of(level: int) -> str:
    """What a skill adds to a roll: its level or, at level 0, the penalty for being unskilled."""
    return words.signed(level or UNSKILLED)
