"""An RBF character, in play and in words."""

import htpy as h
from htpy import Node

from tallybones.games.rbf.items import Drug, Network, Spell, Weapon
from tallybones.games.rbf.sheet import DRUG, VIRUS, Sheet
from tallybones.games.rbf.wording import bonus_of, shared_state, spell_does, state_of, strength_of
from tallybones.play.character import Character, Seat
from tallybones.play.house import Switches
from tallybones.play.places import Place
from tallybones.rules.rbf.check import Kind
from tallybones.rules.rbf.defence import Defence
from tallybones.rules.rbf.magic import spell_cost
from tallybones.web.core import words
from tallybones.web.core.urls import url
from tallybones.web.forms import belongings, lasting_effects, sheets
from tallybones.web.forms.game import SheetSummary
from tallybones.web.ui.controls import (
    button,
    buttons,
    cached_with_folds,
    card,
    control,
    fold,
    gauge,
    icon_button,
    menu_item,
    row,
    tile,
    tiles,
)

FOE_TN = "TN to fight"


def status(sheet: Sheet, _: Switches) -> str:
    return words.joined(
        sheet.is_down and "Down",
        sheet.foe_tn and f"TN {sheet.tn_to_fight}",
        f"HP {sheet.hp}",
        sheet.ep.full and f"EP {sheet.ep}",
        sheet.exhaustion and f"exhaustion {sheet.exhaustion}",
    )


def open_networks(sheet: Sheet) -> list[str]:
    return [f"{each.name}: {shared_state(each)}" for each in sheet.networks]


@cached_with_folds
def play(character: Character[Sheet], _: Switches) -> Node:
    sheet, stock = character.sheet, _stock(character)
    return [
        h.div(".column")[
            card("", tracks(character), character.seat is Seat.FOE and _foe_tn(character)),
            [_network(character, network) for network in sheet.networks],
        ],
        h.div(".column")[
            _rollable(character.id, sheet),
            belongings.on_sheet(character, stock),
            _more(character, has_stock=bool(stock)),
        ],
    ]


def tracks(character: Character[Sheet]) -> Node:
    sheet, who = character.sheet, character.id

    def act(label: str, verb: str, symbol: str) -> Node:
        return icon_button(label, url(f"rbf.{verb}", who=who), symbol)

    hp = (
        gauge("HP", sheet.hp, "hp"),
        act("Take damage", "damage", "minus"),
        act("Heal", "heal", "plus"),
    )
    ep = (
        gauge("EP", sheet.ep, "ep"),
        act("Lose EP", "drain", "minus"),
        act("Gain EP", "regain", "plus"),
    )
    held = [
        row(
            each.name,
            icon_button(f"End {each.name}", sheets.removing(character, "holding", each.name), "x"),
            note="Concentrating",
        )
        for each in sheet.holding
    ]
    return [
        h.div(".row")[hp],
        sheet.ep.full > 0 and h.div(".row")[ep],
        sheet.exhaustion > 0 and _exhaustion(character),
        held,
        [
            buttons(
                button(
                    "Keep concentration",
                    url("#/rbf/concentrate", who=who, owed=tn),
                    "dices",
                    "next",
                    f"TN {tn}" if tn else "",
                ),
                button("No check", url("rbf.wave-off", who=who, tn=tn)),
            )
            for tn in sheet.distractions[:1]
        ],
    ]


def _exhaustion(character: Character[Sheet]) -> Node:
    return row("Exhaustion", sheets.counter(character, Place("exhaustion"), "Exhaustion"))


def _foe_tn(character: Character[Sheet]) -> Node:
    counter = sheets.counter(character, Place("foe_tn"), FOE_TN)
    return row(FOE_TN, counter, note="To hit it, or defend against it")


def _weapon_note(sheet: Sheet, weapon: Weapon) -> str:
    accuracy = sheet.bonus(weapon.name, "accuracy")
    return words.joined(
        sheet.damage_of(weapon),
        accuracy and f"{words.signed(accuracy)} to hit",
        not sheet.level_with(weapon) and f"unskilled {bonus_of(0)}",
    )


def _spell_note(spell: Spell) -> str:
    return words.joined(
        *spell_does(spell, brief=True)[:1],
        spell.concentration and "Concentration",
        spell.ritual_minutes and "Ritual",
    )


def _spell_in_full(spell: Spell) -> str:
    about = words.joined(
        f"{spell.name}, level {spell.level}",
        *spell_does(spell),
        spell.concentration and "Concentration",
        spell.ritual_minutes and "Ritual",
    )
    return ": ".join(filter(None, (about, " ".join(spell.text.split()))))


def _stock(character: Character[Sheet]) -> list[Node]:
    """What the inventory holds besides gear."""
    sheet = character.sheet
    parts: list[Node] = [
        *(_drug(character.id, each) for each in sheet.drugs if each.doses),
        *(row(e.name, h.b[f"+1 {e.statistic}"], note="Modified") for e in sheet.modifications),
        sheet.viruses > 0 and _viruses(character),
    ]
    return list(filter(None, parts))


def _viruses(character: Character[Sheet]) -> Node:
    gift = belongings.giving(character.id, VIRUS, "Viruses", character.sheet.viruses)
    return row("Viruses", gift, sheets.counter(character, Place("viruses"), "Viruses"))


def _drug(who: str, drug: Drug) -> Node:
    taking = control(
        ".button", url("#/rbf/drug", dose=drug.name, who=who), aria_label=f"{drug.name}: take one"
    )
    return row(
        drug.name,
        belongings.giving(who, DRUG, drug.name, drug.doses),
        taking["Take"],
        note=words.joined(words.counted(drug.doses, "dose"), strength_of(drug)),
    )


def _rollable(who: str, sheet: Sheet) -> Node:
    def to(route: str, **fields: object) -> str:
        return url(f"#/rbf/{route}", fields, who=who)

    skills = [
        tile(
            e.name, bonus_of(e.level), to("cast" if e.kind is Kind.ARCANE else "check", use=e.name)
        )
        for e in sheet.skills
    ]
    spells = [
        tile(
            e.name,
            f"{spell_cost(e.level)} EP",
            to("cast", spell=e.name),
            words.sentence(_spell_note(e)),
        )
        for e in sheet.spells
    ]
    defences = [
        tile(e.title(), bonus_of(getattr(sheet, e)), to("defend", defence=e)) for e in Defence
    ]
    weapons = [
        tile(e.name, "", to("check", weapon=e.name, aim=1, deal=1), _weapon_note(sheet, e))
        for e in sheet.weapons
    ]
    return [
        tiles("Skills", [*skills, tile("Unskilled", bonus_of(0), to("check", skill=0))]),
        tiles("Spells", spells),
        tiles("Weapons", weapons),
        tiles(words.joined("Defences", sheet.armour and f"armour {sheet.armour}"), defences),
    ]


def _network(character: Character[Sheet], network: Network) -> Node:
    def place(field: str) -> Place:
        return Place(field, "networks", network.name)

    def counter(field: str, label: str, note: str = "") -> Node:
        return row(
            label, sheets.counter(character, place(field), f"{network.name}, {label}"), note=note
        )

    def hack(label: str, task: str) -> Node:
        return button(label, url("#/rbf/hack", network=network.name, task=task, who=character.id))

    log_in = sheets.set_place(character, place("access"), f"{network.name}, access", by=1)
    if network.access:
        offers = [hack("Use", "use"), hack("Alter", "alter"), hack("Crack", "crack")]
    else:
        offers = [hack("Crack", "crack"), button("Use credentials", log_in)]
    return fold(
        f"network-{network.name.encode().hex()}",
        network.name,
        not network.locked and buttons(*offers),
        counter("access", "Access", "Layers open"),
        counter("alarm", "Alarm level"),
        counter("raised", "Area TNs raised"),
        sheets.switch(character, place("locked"), "Locked out"),
        network.secret and sheets.switch(character, place("secret"), "Progress kept secret"),
        note=words.joined(f"TN {network.tn}", state_of(network)),
    )


def _more(character: Character[Sheet], *, has_stock: bool) -> Node:
    sheet, who = character.sheet, character.id
    return fold(
        "rbf-more",
        "More to do",
        menu_item("Rest or march", url("rbf.rest", who=who), "bed", "Regain EP, or push on"),
        lasting_effects.adding_one(who),
        belongings.menu_items(character, has_stock=has_stock, note="Drugs and viruses too"),
        menu_item("Take a drug", url("#/rbf/drug", who=who), "flask-conical", "Healing or mana"),
        menu_item("Craft or brew", url("#/rbf/craft", who=who), "hammer"),
        menu_item("Hack a network", url("#/rbf/hack", who=who), "terminal"),
        menu_item("Concentrate on a task", sheets.editor_link(character, "holding"), "crosshair"),
        bool(sheet.holding)
        and menu_item("Face a distraction", url("#/rbf/concentrate", who=who), "triangle-alert"),
        not sheet.exhaustion and _exhaustion(character),
    )


def summary(sheet: Sheet) -> SheetSummary:
    state = [
        f"HP {sheet.hp}",
        *([f"EP {sheet.ep}"] if sheet.ep.full else []),
        f"Armour {sheet.armour}",
    ]
    if sheet.foe_tn:
        state.append(f"{FOE_TN} {sheet.foe_tn}")
    if sheet.exhaustion:
        state.append(f"Exhaustion {sheet.exhaustion}")
    viruses = [f"Viruses {sheet.viruses}"] if sheet.viruses else []
    state += [f"Concentrating on {each.name}" for each in sheet.holding]
    return [
        ("Condition", state),
        ("Skills", [f"{e.name} {bonus_of(e.level)}, {e.kind}" for e in sheet.all_skills]),
        ("Spells", [_spell_in_full(each) for each in sheet.spells]),
        ("Weapons", [words.joined(f"{e.name}, {e.damage}", e.skill) for e in sheet.weapons]),
        ("Modifications", [f"{each.name}, +1 {each.statistic}" for each in sheet.modifications]),
        (
            belongings.GEAR,
            [f"{e.name} {words.TIMES}{e.doses}, {strength_of(e)}" for e in sheet.drugs],
        ),
        ("Networks", open_networks(sheet) + viruses),
    ]
