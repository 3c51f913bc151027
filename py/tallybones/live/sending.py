"""Splitting a change: what is this phone's own is saved, and the rest becomes letters."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from tallybones.live import effects
from tallybones.live.faces import reached
from tallybones.live.link import Link, Linked, Posted, Sent
from tallybones.live.page import MOST_ROLLS, Fate, Letter, Strike
from tallybones.live.publishing import told
from tallybones.live.view import view
from tallybones.play import rolling
from tallybones.play.character import Character
from tallybones.play.history import Action, recorded
from tallybones.play.holding import released
from tallybones.play.log import Entry
from tallybones.play.state import Change, Overlaid, State
from tallybones.play.tray import TrayRoll
from tallybones.rules.dice import Dice
from tallybones.rules.refusal import Refusal

_AFTER_UNDO = {Fate.TAKEN: Fate.UNDONE, Fate.ANSWERED: Fate.ASKED}
_AFTER_REDO = {after: before for before, after in _AFTER_UNDO.items()}


class Sending:
    """For one change. `own` is what is saved, and `seen` is the view that it was made on."""

    def __init__(self, own: State, seen: State, linked: Linked, dice: Dice) -> None:
        self._own, self._seen, self._linked, self._dice = own, seen, linked, dice
        self._owners = linked.owners
        self.link = linked.link

    def acted(self, action: Action, step_id: str) -> Change:
        """What to save, with its step."""
        freed = released(self._seen.characters.get, action.change.characters)
        change = replace(action.change, characters={**action.change.characters, **freed})
        if not action.imported:
            covered = self._rolls(change)
            for who, new in change.characters.items():
                if who in self._owners and who not in covered:
                    self._sheet(action, who, new, step_id)
            for who, address in action.asks:
                name = self._name(who)
                letter = Letter(0, self._owners[who], who, ask=address)
                self.link = self.link.sending(Sent(letter, f"{name}'s roll", step_id))
        kept = self._kept(change)
        # Otherwise the step would end, in the GM's copies, effects that letters are ending.
        away = {k: new for k, new in change.characters.items() if new and k not in kept.characters}
        own = replace(self._own, characters=Overlaid(self._own.characters, away))
        return recorded(own, replace(action, change=kept), step_id)

    def moved(self, change: Change) -> Change:
        """An undo or a redo. Steps hold nothing of other phones, so letters go by the step's id."""
        undone, redone = (
            [step for step, record in shelf.items() if record]
            for shelf in (change.undone, change.steps)
        )
        self._rolls(change)
        for step in undone:
            self._recall(self._standing(step))
        for sent in [e for step in redone[::-1] for e in self.link.sent if e.about == step]:
            if sent.recalled:
                self._replace(sent, about="")
                self.link = self.link.sending(replace(sent, fate=Fate.WAITING, recalled=False))
        for taken in self.link.taken:
            after = (
                _AFTER_UNDO if taken.step in undone else _AFTER_REDO if taken.step in redone else {}
            )
            if taken.fate in after:
                self.link = self.link.marking(taken, fate=after[taken.fate])
        return self._kept(change)

    def _name(self, who: str) -> str:
        character = self._seen.characters.get(who)
        return character.name if character else "Someone"

    def _kept(self, change: Change) -> Change:
        link, table_id = self.link, self._linked.table_id
        if change.characters.get(link.who, True) is None:
            raise Refusal("Link", f"{self._name(link.who)} is at a linked table. Leave it first.")
        characters = {k: new for k, new in change.characters.items() if k not in self._owners}
        tables = dict(change.tables)
        if link.is_gm:
            if tables.get(table_id, True) is None:
                raise Refusal("Link", "this table's phones are linked. Unlink them first.")
            characters |= self._as_the_gm_keeps(change)
        elif table := tables.pop(table_id, None):
            self.link = replace(link, aim=table.aim(link.who))
        return replace(change, characters=characters, tables=tables)

    def _as_the_gm_keeps(self, change: Change) -> Iterator[tuple[str, Character[Any]]]:
        """Whether a player is here tonight, and notes about them, are the GM's own."""
        for who, new in change.characters.items():
            if who in self._owners and new and (copy := self._own.characters.get(who)):
                noted = replace(copy, seat=new.seat, notes=new.notes)
                if noted != copy:
                    yield who, noted

    def _sheet(self, action: Action, who: str, new: Character[Any] | None, step_id: str) -> None:
        old, name = self._seen.characters.get(who), self._name(who)
        if not self.link.is_gm:
            spells = effects.spells_between(who, old.sheet, new.sheet) if old and new else []
            if not (spells and all(effects.is_a_players(e, self.link.who) for e in spells)):
                raise Refusal("Link", f"{name}'s sheet is kept on another phone. Ask the GM.")
            letter = Letter(0, self._owners[who], who, effects.written(spells))
            self.link = self.link.sending(Sent(letter, action.label, step_id))
            return
        if old is None or new is None:
            raise Refusal("Link", f"{name}'s phone is linked. Remove it from the table first.")
        if new.name != old.name:
            raise Refusal("Name", f"only {name}'s own phone can change it.")
        if parts := effects.parts_of(old.sheet, new.sheet):
            items = effects.travelling(who, old.sheet, new.sheet, action.effects)
            letter = Letter(0, self._owners[who], who, items)
            self.link = self.link.sending(Sent(letter, action.label, step_id, parts))

    def _rolls(self, change: Change) -> set[str]:
        """Bring each roll's letters into line with it, and say whose sheets that covers."""
        covered = set()
        for entry in filter(None, change.log.values()):
            if entry.heard:
                continue
            old = self._own.log.get(entry.id)
            serial = self._post(old, entry)
            if old and (old.undone, old.rulings) == (entry.undone, entry.rulings):
                continue
            if entry.log_only and not entry.undone:
                continue
            standing, wanted = self._standing(entry.id), list(self._letters(entry, serial))
            covered |= {each.letter.who for each in standing} | {each.who for each in wanted}
            if [replace(each.letter, n=0) for each in standing] != wanted:
                self._recall(standing)
                for letter in wanted:
                    label = f"{entry.title}: {entry.report.verdict}"
                    sent = Sent(letter, label, entry.id, self._expected(letter))
                    self.link = self.link.sending(sent)
        return covered

    def _letters(self, entry: Entry, serial: int) -> Iterator[Letter]:
        move = entry.ruled_move
        if move is None or entry.undone:
            return
        if move.who in self._owners and not self.link.is_gm:
            raise Refusal("Who", f"{self._name(move.who)} is rolled for on another phone.")
        resolution, source = rolling.judged(entry, self._dice)
        for who in sorted(reached(move, resolution) & self._owners.keys()):
            letter = Letter(0, self._owners[who], who)
            # The GM sends only what a roll does, since its move holds a foe's numbers.
            if self.link.is_gm:
                items = effects.written(e for e in resolution.effects if e.who == who)
                letter = replace(letter, effects=items)
                if not items or (entry.secret and not self._expected(letter)):
                    continue
            else:
                letter = replace(letter, strike=Strike(move, source.given, entry.overrule, serial))
            if entry.secret:
                cause = f"it stays on this phone, so it cannot change {self._name(who)}'s sheet."
                raise Refusal("Secret roll", cause)
            yield letter

    def _expected(self, letter: Letter) -> tuple[effects.Part, ...]:
        if not (letter.effects and (target := self._now(letter.who))):
            return ()
        try:
            after = effects.folded(target.sheet, effects.read(letter.effects))
        except effects.MISFITS:
            return ()
        return effects.parts_of(target.sheet, after)

    def _now(self, who: str) -> Character[Any] | None:
        return view(self._own, replace(self._linked, link=self.link)).characters.get(who)

    def _post(self, old: Entry | None, entry: Entry) -> int:
        """Its serial among this phone's public rolls, or 0 if it is not one."""
        link = self.link
        known = next((each for each in link.posted if each.entry == entry.id), None)
        if known is None and (old or not self._is_public(entry)):
            return 0
        if known and old and told(old, working=True) == told(entry, working=True):
            return known.serial
        posted = Posted(entry.id, known.serial if known else link.rolled + 1, link.edition + 1)
        others = (each for each in link.posted if each is not known)
        self.link = replace(
            link,
            posted=(*others, posted)[-MOST_ROLLS:],
            rolled=max(link.rolled, posted.serial),
            edition=posted.edition,
        )
        return posted.serial

    def _is_public(self, entry: Entry) -> bool:
        """Made in the open, at this table, in its game or with the tray. A list is prepared."""
        link = self.link
        if entry.secret or not (entry.game == link.invite.game or entry.route == TrayRoll.tag):
            return False
        if entry.who and not link.is_gm:
            return entry.who == link.who
        return entry.table == self._linked.table_id or not (entry.table or entry.who)

    def _standing(self, about: str) -> list[Sent]:
        return [each for each in self.link.sent if each.about == about and not each.recalled]

    def _replace(self, old: Sent, **changes: Any) -> None:
        sent = (replace(e, **changes) if e.letter is old.letter else e for e in self.link.sent)
        self.link = replace(self.link, sent=tuple(sent))

    def _recall(self, standing: Iterable[Sent]) -> None:
        for sent in reversed(list(standing)):
            self._replace(sent, recalled=True)
            letter = sent.letter
            if sent.fate is Fate.LOST or self._owners.get(letter.who, letter.to) != letter.to:
                continue
            holds = sent.fate in {Fate.WAITING, Fate.TAKEN}
            recall = Letter(0, letter.to, letter.who, recalls=letter.n)
            parts = effects.backwards(sent.parts) if holds else ()
            self.link = self.link.sending(Sent(recall, f"Taking back {sent.label}", "", parts))
            if sent.fate is Fate.TAKEN:
                name = self._linked.name_of(letter.to)
                self.link = self.link.telling(
                    f"Already taken, so {name} is told: “{sent.label}” is off."
                )


def answered(link: Link, n: str, who: str, step_id: str) -> Link:
    """A roll has been made for the request that is numbered `n`."""
    for taken in link.asked:
        if (str(taken.n), taken.who) == (n, who):
            return link.marking(taken, fate=Fate.ANSWERED, step=step_id)
    return link
