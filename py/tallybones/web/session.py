"""Where one tab is: its character, its screen and its half-made roll."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from tallybones.rules.refusal import Refusal
from tallybones.saves import format as save_format
from tallybones.saves.codec import to_json
from tallybones.web.links import fields_of
from tallybones.web.questions import Pending

NOBODY = "none"
LONGEST_KEPT = 5000  # a pasted backup is not worth writing out again at every tap


@dataclass(frozen=True)
class Session:
    who: str = ""  # a character's id, NOBODY, or empty until one is chosen
    route: str = ""
    draft: dict[str, str] = field(default_factory=dict)  # the link's fields, as since changed
    table: str = ""  # the game that the GM's table last showed
    results: tuple[str, ...] = ()
    asking: tuple[Pending, ...] = ()  # the last is on the pad; the others are a way back

    def at(self, route: str) -> "Session":
        """Opening an address fills in its form and clears the last result."""
        return Session(self.who, route, fields_of(route), self.table)

    def as_text(self) -> str:
        draft = {name: text for name, text in self.draft.items() if len(text) <= LONGEST_KEPT}
        brief = replace(self, draft=draft, asking=self.asking[-3:])
        return save_format.dumps({"format": save_format.FORMAT, "data": to_json(brief)})

    @classmethod
    def from_text(cls, text: str | None) -> "Session | None":
        with suppress(Refusal):
            return save_format.read(cls, text or "", "Session")
        return None
