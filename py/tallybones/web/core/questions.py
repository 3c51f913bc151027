"""When an action lacks something, it asks. The answer is added to its fields and it runs again."""

from dataclasses import dataclass, field, replace

from tallybones.play.roll_input import Answers
from tallybones.rules.refusal import Range
from tallybones.web.core.fields import Fields, Number


@dataclass(frozen=True)
class Option:
    label: str
    field: str
    value: str


@dataclass(frozen=True)
class Question:
    prompt: str
    field: str = ""  # where a number from `low` to `high` goes, if one is wanted
    low: int = 0
    high: int = 0
    options: tuple[Option, ...] = ()
    is_face: bool = False  # the number joins a list of faces
    note: str = ""


@dataclass(frozen=True)
class Pending:
    """An action that waits for an answer."""

    action: str
    question: Question
    fields: dict[str, str] = field(default_factory=dict)
    typed: str | None = None  # the digits so far, once the pad has turned to digits
    given: tuple[Answers, ...] = ()  # for a roll: what each roller so far has thrown and chosen
    has_verdict: bool = False  # the dice have been seen, so leaving the pad must not lose them

    def answered(self, name: str, value: str) -> "Pending":
        if not self.given:
            return replace(self, fields=self.fields | {name: value})
        *others, last = self.given
        is_face = self.question.is_face and value.isdecimal()
        last = last.with_faces(name, (int(value),)) if is_face else last.with_choice(name, value)
        return replace(self, given=(*others, last))


class Unanswered(Exception):
    def __init__(
        self, question: Question, given: tuple[Answers, ...] = (), *, has_verdict: bool = False
    ) -> None:
        super().__init__(question.prompt)
        self.question = question
        self.given = given
        self.has_verdict = has_verdict


def number_question(prompt: str, name: str, numbers: Range, *options: Option) -> Question:
    return Question(prompt, name, numbers.low, numbers.high, options)


def asked(fields: Fields, number: Number, prompt: str) -> int:
    """The number, from the pad if the tap did not carry it."""
    if number not in fields:
        raise Unanswered(number_question(prompt, number.name, number.range))
    return fields.need(number)
