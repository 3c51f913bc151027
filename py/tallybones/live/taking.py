"""Taking a letter: through the rules, on the sheet as it is now."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from tallybones.live import effects
from tallybones.live.faces import aimed
from tallybones.live.link import Link, Linked, Taken
from tallybones.live.page import Fate, Judgment, Letter, Strike
from tallybones.play import fights, seating
from tallybones.play.character import Character
from tallybones.play.games import game_id_in
from tallybones.play.history import Action
from tallybones.play.log import Ruling
from tallybones.play.moves import Effect
from tallybones.play.source import Source, Wanted
from tallybones.play.state import Change, State
from tallybones.rules.dice import Dice
from tallybones.rules.refusal import Refusal
from tallybones.saves import format as save_format


@dataclass(frozen=True)
class Wording:
    """What takes a game's words, which only the screens have."""

    changes: Callable[[Character[Any], Character[Any]], Sequence[str]]
    ruled: Callable[[str, Ruling], Action | None]  # for a roll's id


@dataclass(frozen=True)
class Outcome:
    link: Link  # with its receipt
    action: Action | None = None
    noted: Change = field(default_factory=Change)  # saved with it, but no part of its step


def due(linked: Linked) -> Iterator[tuple[str, Letter]]:
    """A page holds every letter that has no receipt, so none can be skipped."""
    link = linked.link
    for sender, page in linked.pages.items():
        for letter in sorted(page.letters, key=lambda each: each.n):
            if letter.to == link.me and letter.n > link.peer(sender).letter:
                yield sender, letter


class Taking:
    def __init__(
        self, state: State, linked: Linked, due: tuple[str, Letter], step_id: str, wording: Wording
    ) -> None:
        sender, letter = due
        self._wording = wording
        self._state, self._linked, self._link = state, linked, linked.link
        self._sender, self._letter, self._step = sender, letter, step_id
        self._from_gm = sender == linked.link.invite.gm
        self._name = linked.name_of(sender)

    def outcome(self, dice: Dice) -> Outcome:
        letter = self._letter
        if any(each.recalls == letter.n for each in self._linked.pages[self._sender].letters):
            return self._only(Fate.RECALLED)
        try:
            if letter.recalls:
                return self._recall()
            if letter.ends and self._link.is_gm:
                return self._end_turn()
            if letter.strike and not self._from_gm:
                return self._strike(letter.strike, dice)
            if letter.ask and self._from_gm and letter.who == self._link.who:
                return self._only(Fate.ASKED, ask=letter.ask)
            if letter.judgment and self._from_gm:
                return self._judged(letter.judgment)
            intents, caster = effects.read(letter.effects), self._linked.seats.get(self._sender, "")
            if intents and (self._from_gm or all(effects.is_a_players(e, caster) for e in intents)):
                return self._applying(self._link, intents, f"From {self._name}")
        except (*effects.MISFITS, Wanted):
            pass
        return self.refused()

    def refused(self) -> Outcome:
        return self._only(Fate.REFUSED)

    def _taken(self, fate: Fate, **more: Any) -> Taken:
        return Taken(self._sender, self._letter.n, fate, self._letter.who, **more)

    def _only(self, fate: Fate, link: Link | None = None, **more: Any) -> Outcome:
        return Outcome((link or self._link).taking(self._taken(fate, **more)))

    def _target(self) -> Character[Any]:
        """Only a sheet that this phone keeps, and that is at the table."""
        link, who = self._link, self._letter.who
        table = self._state.tables.get(link.table)
        is_ours = who in table.members if table else who == link.who
        if is_ours and who not in self._linked.owners and (it := self._state.characters.get(who)):
            return it
        raise Refusal("Letter", "is for a sheet that this phone does not keep.")

    def _applying(self, link: Link, intents: Sequence[Effect[Any]], lead: str) -> Outcome:
        old = self._target()
        new = replace(old, sheet=effects.folded(old.sheet, (e for e in intents if e.who == old.id)))
        if new == old:
            return self._only(Fate.TAKEN, link)
        save_format.write(new, new.name)  # refuses what is past a sheet's limits
        parts = effects.parts_of(old.sheet, new.sheet)
        label = f"{lead} · {'. '.join(self._lines(old, new))}"[:500]
        taken = self._taken(Fate.TAKEN, step=self._step, parts=parts)
        return Outcome(link.taking(taken), Action(label, Change({new.id: new})))

    def _lines(self, old: Character[Any], new: Character[Any]) -> list[str]:
        lines = [f"{new.name}: {line}" for line in self._wording.changes(old, new)]
        return lines + [f"{new.name} is down"] * (new.sheet.is_down and not old.sheet.is_down)

    def _strike(self, strike: Strike, dice: Dice) -> Outcome:
        target, link = self._target(), self._link
        own_sheet = self._linked.seats.get(self._sender)
        if strike.move.who not in {"", own_sheet} or game_id_in(strike.move.tag) != target.game:
            return self.refused()
        source = Source(strike.given, dice, overrule=strike.overrule, again=True)
        resolution = aimed(strike.move, target).resolve(source)
        outcome = self._applying(link, resolution.effects, f"{self._name}'s blow")
        entry = self._state.log.get(link.peer(self._sender).entries.get(str(strike.roll), ""))
        if entry is None:
            return outcome
        # Here the roll can tell what it did, and offer what follows.
        new = (outcome.action and outcome.action.change.characters[target.id]) or target
        lines = (e for e in entry.report.effects if e != sent_line(target.name))
        report = replace(entry.report, effects=(*lines, *self._lines(target, new))[:100])
        offers = tuple(each for each in resolution.offers if each.who == target.id)
        noted = replace(entry, report=report, offers=offers)
        return replace(outcome, noted=Change(log={entry.id: noted}))

    def _judged(self, judgment: Judgment) -> Outcome:
        entry_id = {each.serial: each.entry for each in self._link.posted}[judgment.roll]
        action = self._wording.ruled(entry_id, judgment.ruling)
        return Outcome(self._link.taking(self._taken(Fate.TAKEN, step=self._step)), action)

    def _recall(self) -> Outcome:
        link, wanted = self._link, (self._sender, self._letter.recalls, self._letter.who)
        first = next((e for e in link.taken if (e.sender, e.n, e.who) == wanted), None)
        if first is None or first.fate is Fate.ANSWERED:
            return self.refused()
        link = link.marking(first, fate=Fate.RECALLED)
        if not (first.fate is Fate.TAKEN and first.parts):
            return self._only(Fate.TAKEN, link)
        back = effects.Carry(first.who, effects.backwards(first.parts))
        outcome = self._applying(link, [back], f"Taken back by {self._name}")
        news = [f"{outcome.action.label}."] if outcome.action else []
        return replace(outcome, link=outcome.link.telling(*news))

    def _end_turn(self) -> Outcome:
        """It names its turn, so one that is late, or that crosses the GM's Next, moves nothing."""
        state, ends = self._state, self._letter.ends
        table = state.tables.get(self._link.table)
        if not (ends and table and table.fight and (now := fights.whose_turn(state, table))):
            return self.refused()
        is_theirs = self._linked.seats.get(self._sender) == ends.who == now.id
        if not is_theirs or (ends.fight, ends.round) != (table.fight.id, table.fight.round):
            return self.refused()
        action = Action(f"{now.name} ends the turn", fights.next_turn(state, table))
        return Outcome(self._link.taking(self._taken(Fate.TAKEN, step=self._step)), action)


def sent_line(name: str) -> str:
    """What a roll says of a sheet that another phone keeps."""
    return f"Sent on to {name}"


def joining(state: State, table_id: str, character: Character[Any]) -> Action | None:
    """A step, as every change to a table must be if those before it are still to be undone."""
    table, other = state.tables.get(table_id), state.table_of(character.id)
    if table is None or character.id in table.members:
        return None
    tables = {table.id: seating.with_members(state, table, [character.id])}
    if other:
        tables[other.id] = seating.without(other, character.id)
    return Action(f"{character.name} joins the table", Change(tables=tables))
