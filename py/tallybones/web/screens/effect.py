"""Putting a lasting effect on someone, and letting rounds pass outside a fight."""

from dataclasses import replace
from itertools import chain, count
from typing import Any

import htpy as h
from htpy import Node

from tallybones.games import game_of
from tallybones.play.belongings import SHIFT
from tallybones.play.character import Character
from tallybones.play.log import FollowUp
from tallybones.play.sheet import (
    ROUNDS,
    BaseSheet,
    Begin,
    EachTurn,
    LastingEffect,
    LeaveFight,
    PassRound,
    Reach,
    Until,
    laid,
)
from tallybones.play.state import State
from tallybones.play.tables import timed
from tallybones.play.tray import EffectRoll
from tallybones.play.values import find
from tallybones.rules.refusal import Refusal
from tallybones.web.core import words
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Choice, Fields, Flag, Notation, Number, Words
from tallybones.web.core.urls import AFTER, HOME, url
from tallybones.web.forms import inputs, sheets
from tallybones.web.forms.inputs import REACH, TARGET
from tallybones.web.forms.lasting_effects import (
    each_turn_button,
    each_turn_of,
    effect_rows,
    in_full,
    modifier_of,
)
from tallybones.web.forms.roll_fields import RollFields
from tallybones.web.forms.roll_form import Scale
from tallybones.web.screens.roll_batch import REAL, RollBatch
from tallybones.web.ui.controls import button, buttons, card, chip, chips, set_fields

NAME = Words("name", "Name")
TERM = Words("term", "It changes")
BY = Number("by", "By", SHIFT)
UNTIL = Choice("until", "It lasts", Until)
LENGTH = Number("rounds", "Rounds", ROUNDS)
HELD = Flag("held", "Needs concentration")
EACH_TURN = Choice("each_turn", "Each turn", EachTurn)
DICE = Notation("amount", "How much")
USUAL_AMOUNTS = ("1", "2", "1d4", "1d6", "1d8")
LONGEST_USUAL_NAME = 30
DURATIONS = {Until.ROUNDS: "Some rounds", Until.FIGHT: "This fight", Until.REMOVED: "Until removed"}


def on_sheet(state: State, character: Character[Any]) -> Node:
    """The card of lasting effects. Outside a fight, it has buttons to let rounds pass."""
    who, effects = character.id, character.sheet.effects
    # In a fight, the table's screen keeps time and offers each turn's dice.
    by_hand = () if _is_fighting(state, who) else effects
    untils = {each.until for each in by_hand}
    return bool(effects) and card(
        "Effects",
        effect_rows(character),
        buttons(
            *(each_turn_button(character, each) for each in by_hand if each.dice),
            Until.ROUNDS in untils
            and button("A round passes", url("effect.round", who=who), "hourglass"),
            Until.FIGHT in untils
            and button("The fight is over", url("effect.over", who=who), "flag"),
        ),
    )


def _is_fighting(state: State, who: str) -> bool:
    table = state.table_of(who)
    return bool(table and table.fight and who in table.fight.order)


def _terms(fields: RollFields[Any], character: Character[Any]) -> list[str]:
    """The terms that the effect may move. A spell keeps its own term, whomever it is put on."""
    terms = [term for each in (character, *_targets(fields)) for term in each.sheet.movable_terms]
    if REACH in fields and fields.text(TERM.name) in character.sheet.terms:
        terms.append(fields.text(TERM.name))
    return list(dict.fromkeys(terms))


def _targets(fields: RollFields[Any]) -> list[Character[Any]]:
    """The targets of a spell. With a `reach`, `who` is the caster and not the one affected."""
    ids = dict.fromkeys(fields.text(TARGET.name).split(",")) if REACH in fields else ()
    return [e for e in map(fields.state.characters.get, ids) if e and e.game == fields.game_id]


def _effect(context: Context, fields: RollFields[Any], character: Character[Any]) -> LastingEffect:
    terms, is_fighting = _terms(fields, character), _is_fighting(context.state, character.id)
    term, by = fields.get(TERM, terms[0]), fields.get(BY, 0)
    if term not in terms:
        fields.refuse(TERM, f"it must be one of {', '.join(terms)}.")
    until = fields.get(UNTIL, Until.FIGHT if is_fighting else Until.REMOVED)
    rounds = fields.get(LENGTH, 1) if until is Until.ROUNDS else 0
    held_by = character.id if REACH in fields and fields.get(HELD, default=False) else ""
    each_turn = fields.get(EACH_TURN, EachTurn.NOTHING)
    has_dice = each_turn in {EachTurn.DAMAGE, EachTurn.HEALING}
    if has_dice and each_turn not in character.sheet.each_turn:
        fields.refuse(EACH_TURN, f"this game has no {each_turn} to roll.")
    dice = fields.get(DICE, None) if has_dice else None
    effect = LastingEffect("", term, by, until, rounds, held_by=held_by, each_turn=each_turn)
    effect = replace(effect, dice=str(dice) if dice else "")
    usual_name = modifier_of(effect, character.sheet.terms) or (
        each_turn_of(effect) if dice else ""
    )
    return replace(effect, name=fields.get(NAME, usual_name[:LONGEST_USUAL_NAME]))


def _check(fields: RollFields[Any], effect: LastingEffect) -> None:
    fields.check()
    if effect.each_turn in {EachTurn.DAMAGE, EachTurn.HEALING} and not effect.dice:
        raise Refusal(DICE.label, f"choose how much {effect.each_turn} there is each turn.")


def _each_turn(fields: RollFields[Any], effect: LastingEffect, sheet: BaseSheet) -> Node:
    kinds = [(str(each), each.title(), "") for each in (*sheet.each_turn, EachTurn.REMINDER)]
    usual = [chip(e, set_fields(**{DICE.name: e}), on=e == effect.dice) for e in USUAL_AMOUNTS]
    return [
        inputs.choice(EACH_TURN, effect.each_turn, kinds, optional=True),
        effect.each_turn in sheet.each_turn
        and [
            chips(DICE.label, usual, "equal", sheet.each_turn[effect.each_turn]),
            h.div(".inline")[
                inputs.text(fields, replace(DICE, label="Or any dice"), "2d6", code=True)
            ],
        ],
    ]


def screen(context: Context) -> Screen:
    character = context.character(context.draft.text("who"))
    fields = RollFields(context.session.draft, character, context.state, character.game)
    effect, reach = _effect(context, fields, character), fields.get(REACH, None)
    labels = character.sheet.terms
    terms = [(e, labels[e], "") for e in _terms(fields, character)]
    durations = DURATIONS | ({Until.REMOVED: "While held"} if effect.held_by else {})
    form = h.form("#effect.stack", data_act="effect.add")[
        inputs.targets(fields, TARGET, {}, among=fields.within(reach))
        if reach
        else inputs.text(fields, NAME, "What the table calls it"),
        len(terms) > 1 and inputs.choice(TERM, effect.term, terms),
        inputs.ladder(
            fields,
            Scale(replace(BY, label=labels.get(effect.term, BY.label)), range(-2, 3)),
            effect.by,
            "0 changes no roll",
        ),
        inputs.choice(UNTIL, effect.until, [(str(k), label, "") for k, label in durations.items()]),
        effect.until is Until.ROUNDS
        and inputs.ladder(fields, Scale(LENGTH, range(1, 6)), effect.rounds),
        _each_turn(fields, effect, character.sheet),
    ]
    add = h.button(".button.primary", type="submit", form="effect")["Add the effect"]
    table = context.state.table_of(character.id) if context.draft.text("then") else None
    return Screen(
        effect.name if reach and effect.name else "Add an effect",
        form,
        character.name,
        game_of(character.game),
        "table" if table else "play",
        context.session.came_from or HOME,
        dock=buttons(add),
        refusal=next(iter(fields.refusals.values()), None),
    )


def _on_arrival(context: Context) -> Reply:
    """A spell opens on its caster or, if it is for foes, on the one last attacked."""
    draft, caster = context.draft, context.state.characters.get(context.draft.text("who"))
    if caster is None or REACH not in draft:
        return Reply()
    fields = RollFields(draft.texts, caster, context.state, caster.game)
    able = [e.id for e in fields.within(fields.get(REACH, Reach.SELF)) if not e.sheet.is_down]
    last = fields.table.aim(caster.id).target if fields.table else ""
    return Reply(
        draft={TARGET.name: last if last in able and caster.id not in able else "".join(able[:1])}
    )


def _lay(context: Context, given: Fields) -> Reply:
    """Put a spell's effect on its targets."""
    caster = context.character(given.text("who"))
    fields = RollFields(given.texts, caster, context.state, caster.game)
    effect = _effect(context, fields, caster)
    targets = [caster] if fields.need(REACH) is Reach.SELF else _targets(fields)
    _check(fields, effect)
    fields.need(NAME)
    if not targets:
        raise Refusal(TARGET.label, "choose whom it is on.")
    effects = [
        each
        for target in targets
        for each in laid(caster.id, timed(effect, target.id, fields.table), target.id)
    ]
    whom = (
        ", ".join(each.name for each in targets) if len(targets) < 4 else f"{len(targets)} targets"
    )
    about = in_full(effect, caster.sheet.terms)
    action = context.applying(caster.id, f"{effect.name}, {about}", *effects)
    label = words.joined(f"{whom}: {effect.name}", about)
    return Reply(replace(action, label=label, follow_up=FollowUp.parse(given.text(AFTER))))


def _add(context: Context, _: Fields) -> Reply:
    if REACH in context.draft:
        reply = _lay(context, context.draft)
        return replace(reply, go=context.session.came_from or HOME, returning=True)
    character = context.character(context.draft.text("who"))
    fields = RollFields(context.session.draft, character, context.state)
    effect = _effect(context, fields, character)
    _check(fields, effect)
    if not effect.name:
        raise Refusal(NAME.label, "give it one, or choose what it changes.")

    def begin(bearer: Character[Any], _: Fields) -> tuple[Begin, str]:
        # One with a name takes the place of its namesake. Those with none add up.
        name = effect.name if NAME in fields else _numbered(bearer.sheet, effect.name)
        begun = timed(replace(effect, name=name), bearer.id, context.state.table_of(bearer.id))
        return Begin(bearer.id, begun), f"{name}, {in_full(effect, bearer.sheet.terms)}"

    reply = sheets.on_sheets(begin)(context, context.draft)
    then = context.draft.text("then")
    go = then if then.startswith("#/table") else context.session.came_from or HOME
    return replace(reply, go=go, returning=True)


def _numbered(sheet: BaseSheet, name: str) -> str:
    """An unused name for an effect. The number is in brackets, since the name may end in one."""
    names = chain([name], (f"{name} ({number})" for number in count(2)))
    return next(each for each in names if not find(sheet.effects, each))


def _roll(context: Context, fields: Fields) -> Reply:
    """Roll one turn's damage or healing."""
    bearer, batch = context.character(fields.text("who")), RollBatch(context)
    table = context.state.table_of(bearer.id)
    is_real = table and table.fight and table.real_dice
    request = EffectRoll.request(who=bearer.id, effect=fields.text("effect"))
    batch.roll(request.but(**{REAL.name: True}) if is_real else request)
    return batch.reply()


def _round(character: Character[Any], _: Fields) -> tuple[PassRound, str]:
    timed = (each.name for each in character.sheet.effects if each.until is Until.ROUNDS)
    return PassRound(character.id, tuple(timed)), "a round passes"


def _over(character: Character[Any], _: Fields) -> tuple[LeaveFight, str]:
    return LeaveFight(character.id), ""


ROUTE = Route(
    screen,
    {
        "add": _add,
        "lay": _lay,
        "roll": _roll,
        "round": sheets.on_sheets(_round),
        "over": sheets.on_sheets(_over),
    },
    _on_arrival,
)
