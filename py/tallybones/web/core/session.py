"""Where one tab is: its character, its screen, its half-made roll and its unsaved text."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from tallybones.play.codec import to_json
from tallybones.rules.refusal import Refusal
from tallybones.saves import format as save_format
from tallybones.web.core.questions import Pending
from tallybones.web.core.unsaved import Unsaved
from tallybones.web.core.urls import HOME, fields_of, path_of

NOBODY = "none"
LONGEST_KEPT = 50_000  # a pasted backup is not worth writing out again at every tap
TRAIL = 16  # screens remembered


@dataclass(frozen=True)
class Visit:
    """A screen as it was left."""

    route: str
    came_from: str
    draft: dict[str, str]
    results: tuple[str, ...]
    typed: tuple[str, ...] = ()


@dataclass(frozen=True)
class Session:
    who: str = ""  # a character's id, NOBODY, or empty until one is chosen
    route: str = ""
    draft: dict[str, str] = field(default_factory=dict)  # the link's fields, as since changed
    table: str = ""  # the game that the GM's table last showed
    results: tuple[str, ...] = ()
    asking: tuple[Pending, ...] = ()  # the last is on the pad; the others are a way back
    came_from: str = ""
    trail: tuple[Visit, ...] = ()  # one for each address, the latest first
    typed: tuple[str, ...] = ()  # the fields of `draft` that were typed in, and not yet used
    unsaved: tuple[Unsaved, ...] = ()

    def at(self, route: str) -> "Session":
        """Opening an address fills in its form and clears the last result."""
        left = Visit(self.route, self.came_from, _brief(self.draft), self.results, self.typed)
        earlier = (each for each in self.trail if each.route != left.route)
        trail = (left, *earlier)[:TRAIL] if len(left.route) <= LONGEST_KEPT else self.trail
        came_from = self.came_from if route == self.route else self.route or HOME
        fresh = Session(self.who, route, fields_of(route), self.table)
        return replace(fresh, came_from=came_from, trail=trail, unsaved=self.unsaved)

    def retyped(self) -> "Session":
        """The session with the text last typed here, unless the link came from someone else."""
        visit, given = self.last_visit(), fields_of(self.route)
        if visit is None or (given and not given.keys() & {"who", "game"}):
            return self
        texts = {name: visit.draft[name] for name in visit.typed if name in visit.draft}
        return replace(self, draft=self.draft | texts, typed=visit.typed)

    def back_at(self, route: str) -> "Session":
        """Going back finds a screen as it was left."""
        fresh = self.at(route)
        visit = fresh.last_visit()
        if visit is None:
            return fresh
        return replace(fresh, **vars(visit))

    def revised(self, roll_id: str, fields: Mapping[str, str]) -> "Session":
        """The session with `fields` set on every form, open or left, that shows this roll."""

        def draft(form: "Session | Visit") -> dict[str, str]:
            texts = {**form.draft, **fields} if roll_id in form.results else form.draft
            return {name: text for name, text in texts.items() if text}

        trail = tuple(replace(each, draft=draft(each)) for each in self.trail)
        return replace(self, draft=draft(self), trail=trail)

    def last_visit(self) -> Visit | None:
        return next((each for each in self.trail if each.route == self.route), None)

    def last_visit_to(self, *paths: str) -> Visit | None:
        return next((each for each in self.trail if path_of(each.route) in paths), None)

    def unsaved_in(self, box: str) -> Unsaved | None:
        return next((each for each in self.unsaved if each.box == box), None)

    def holding(self, held: Unsaved) -> "Session":
        return replace(self, unsaved=(*self.without(held.box).unsaved, held))

    def without(self, box: str) -> "Session":
        return replace(self, unsaved=tuple(each for each in self.unsaved if each.box != box))

    def as_text(self) -> str:
        brief = replace(self, draft=_brief(self.draft), asking=self.asking[-3:])
        return save_format.dumps({"format": save_format.FORMAT, "data": to_json(brief)})

    @classmethod
    def from_text(cls, text: str | None) -> "Session | None":
        with suppress(Refusal):
            return save_format.read(cls, text or "", "Session")
        return None


def _brief(draft: dict[str, str]) -> dict[str, str]:
    return {name: text for name, text in draft.items() if len(text) <= LONGEST_KEPT}
