"""The scene in play, the latest call and the trackers, on the GM's table."""

from collections.abc import Iterable
from functools import cached_property, partial

import htpy as h
from htpy import Node

from tallybones.play import outcomes
from tallybones.play.calls import Answer, answers_to, open_call
from tallybones.play.outcomes import Due
from tallybones.play.scenes import OF_A_CALL, Outcome, Scene, When
from tallybones.play.tables import Called, Table
from tallybones.web.core import events, words
from tallybones.web.core.context import Context
from tallybones.web.core.urls import url, url_of
from tallybones.web.forms.game import ui_of
from tallybones.web.forms.prepared import headcount
from tallybones.web.forms.result import badge_list, badges
from tallybones.web.rolls.offers import offers_of
from tallybones.web.table.here import at, party
from tallybones.web.table.scenes.call import READY, form_of
from tallybones.web.table.scenes.clocks import tracker_row
from tallybones.web.table.scenes.wording import (
    OCCASIONS,
    effects_of,
    name_of,
    occasion_of,
    terms_of,
)
from tallybones.web.ui.controls import (
    button,
    buttons,
    card,
    control,
    details,
    fold,
    hint,
    icon_button,
    menu_item,
)
from tallybones.web.ui.frame import notice
from tallybones.web.ui.icons import icon
from tallybones.web.ui.onward import tip


class Story:
    def __init__(self, context: Context, table: Table) -> None:
        self._context, self._table = context, table

    @cached_property
    def _due(self) -> list[Due]:
        return outcomes.due_outcomes(self._context.state, self._table)

    # The scene

    def scene(self) -> Node:
        """In a fight it folds to its name and the start of its notes, to leave the list in view."""
        table, scene = self._table, self._table.scene
        if scene is None:
            return None
        body = partial(self._body, scene)
        if table.fight:
            label = h.span(".label")[scene.name, scene.notes and h.small[scene.notes]]
            summary = h.summary[label, icon("chevron-down")]
            return details(".fold.scene", "scene", summary, body, data_scene=scene.name)
        editing = scene in table.prepared.scenes and icon_button(
            "Edit the scene", at(table, "#/scene", scene=scene.id), "pencil"
        )
        ending = icon_button("End the scene", at(table, "staging.end"), "x")
        return h.section(".card.scene", data_scene=scene.name)[
            h.div(".heading")[h.h2[scene.name], editing, ending], body
        ]

    def _body(self, scene: Scene) -> Node:
        table, now = self._table, self._table.stores.scene
        has_fought = bool(
            now and max(table.last_fight, table.fight.id if table.fight else "") > now.began
        )
        foes = scene.squads and menu_item(
            "Bring in its foes" if table.fight or has_fought else "Start its fight",
            at(table, "staging.fight"),
            "swords",
            headcount(table.prepared, scene),
        )
        steps = [
            menu_item(
                name_of(e), at(table, "#/call", **{READY: e.id}), "dices", terms_of(e, table.game)
            )
            for e in scene.calls
        ]
        steps += [foes] if foes and not has_fought else []
        people = [h.p(".notes")[h.b[each.name], " ", each.notes] for each in scene.people]
        offered = {each.outcome.id for each in self._due}
        others = [
            self._by_hand(scene, e) for e in scene.outcomes if not (e.id in offered or e.is_blank)
        ]
        others += [foes] if foes and has_fought else []
        return [
            scene.text and h.p(".notes.aloud")[scene.text],
            tip(scene.tip),
            (scene.notes or bool(people))
            and h.div(".aside-notes")[
                icon("eye-off"), h.div[scene.notes and h.p(".notes")[scene.notes], people]
            ],
            self._offers(e for e in self._due if e.outcome.when in {When.WON, When.LOST, When.ANY}),
            not open_call(table) and self._taking_back(),
            bool(steps) and h.div(".list")[steps],
            bool(others) and fold("outcomes", "Other outcomes", h.div(".list")[others]),
        ]

    def _by_hand(self, scene: Scene, outcome: Outcome) -> Node:
        table = self._table
        note = " ".join(filter(None, (events.opening_of(outcome.text), effects_of(outcome, table))))
        taking = at(table, "staging.take", outcome=outcome.id, anyway=1)
        return menu_item(occasion_of(outcome, table, scene), taking, "signpost", note)

    def _offers(self, due: Iterable[Due]) -> Node:
        offers = [self._offer(each) for each in due]
        return bool(offers) and h.div(".outcomes")[offers]

    def _offer(self, due: Due) -> Node:
        outcome, names = due.outcome, ", ".join(each.name for each in due.rolls if each.name)
        is_conditional = outcome.when not in {When.ANY, When.FULL}
        effects = effects_of(outcome, self._table, names)
        taking = at(self._table, "staging.take", outcome=outcome.id)
        return control(".button.next.outcome", taking)[
            h.span(".label")[
                is_conditional and h.small[OCCASIONS[outcome.when]],
                h.span(".notes")[outcome.text or effects],
                outcome.text and effects and h.small[effects],
            ],
            icon("arrow-right"),
        ]

    def _taking_back(self) -> Node:
        stranded = outcomes.stranded_events(self._context.state, self._table)
        undoing = button("Take it back", at(self._table, "staging.take-back"), "undo-2")
        title = "An outcome no longer follows from its roll."
        return bool(stranded) and notice(title, events.labels_of(stranded), undoing)

    # The call

    def answers(self) -> Node:
        table, called = self._table, open_call(self._table)
        if called is None:
            return None
        call, answers = called.call, answers_to(self._context.state, called)
        about = words.joined(terms_of(call, table.game), call.stakes and f"At stake: {call.stakes}")
        return card(
            name_of(call),
            hint(about),
            h.ul("#answers.answers")[[self._answer(called, each) for each in answers]],
            self._taking_back(),
            self._offers(e for e in self._due if e.outcome.when in OF_A_CALL),
            tool=icon_button("Put the answers away", at(table, "call.close"), "x"),
            look="called",
        )

    def _answer(self, called: Called, answer: Answer) -> Node:
        context, roll = self._context, answer.roll
        character = context.state.characters.get(answer.who)
        name = h.span(".label")[character.name if character else (roll and roll.name) or "Someone"]
        if roll:
            report, marks = roll.report, badge_list(tuple(badges(roll)))
            verdict = h.span[h.b[report.verdict], h.small[report.detail], marks]
            is_shown = roll.heard or roll.id in context.session.results  # with its own offers
            offers = () if is_shown else offers_of(context.state, roll)
            return h.li(f".{report.mood}")[
                h.a(href=url("#/entry", entry=roll.id))[name, verdict],
                buttons(
                    *(button(e.label, url_of(e.target), look="next") for e in offers if not e.minor)
                ),
            ]
        if answer.is_asked and answer.who in context.elsewhere:
            return h.li[h.div[name, h.small["Not yet"]]]
        if character is None:
            return None
        note = "Did not roll" if answer.has_declined or answer.is_asked else "Roll for them"
        rolling = h.a(href=form_of(called, self._table, answer.who))[name, h.small[note]]
        if not called.is_by_link:
            return h.li[rolling]
        noting = partial(at, self._table, "call.note", who=answer.who)
        said = button("Passed", noting(passed=1), "check"), button("Failed", noting(), "x")
        return h.li(".said", aria_label=character.name)[h.div[rolling, said]]

    # Trackers

    def trackers(self) -> Node:
        """The table's own, and the networks and extended rolls on the party's sheets."""
        table, open_work = self._table, ui_of(self._table.game).open_work
        rows = [
            [
                tracker_row(e, table.stores.count_of(e), at(table, "trackers.move", tracker=e.id)),
                self._offers(due for due in self._due if due.outcome.of == e.id),
            ]
            for e in table.prepared.trackers
        ]
        on_sheets = [
            menu_item(hero.name, url("#/", who=hero.id), "hourglass", work)
            for hero in party(self._context, table)
            for work in open_work(hero.sheet)
        ]
        editing = icon_button("Edit the trackers", at(table, "#/trackers"), "pencil")
        return bool(rows or on_sheets) and card(
            "Trackers", rows, on_sheets, tool=editing, look="belongings"
        )
