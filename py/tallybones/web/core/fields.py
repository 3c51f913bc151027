"""Turning a form's or a link's text into typed values, or into a refusal that names the field."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, Protocol, TypeVar

from tallybones.play.values import LABEL, Text
from tallybones.rules import notation
from tallybones.rules.dice import Faces
from tallybones.rules.refusal import Range, Refusal, quoted

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
E = TypeVar("E", bound=StrEnum)

_WHOLE = re.compile(r"[+-]?[0-9]{1,15}")
_YES_OR_NO = {"1": True, "true": True, "yes": True, "on": True}
_YES_OR_NO |= {"0": False, "false": False, "no": False, "off": False}
_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f\u202a-\u202e\u2066-\u2069]")
MAX_FACES = 500


class Field(Protocol[T_co]):
    @property
    def name(self) -> str: ...

    @property
    def label(self) -> str: ...

    def parse(self, text: str) -> T_co: ...


@dataclass(frozen=True)
class Number:
    name: str
    label: str
    range: Range

    def parse(self, text: str) -> int:
        typed = notation.as_typed(text)
        if not _WHOLE.fullmatch(typed):
            raise Refusal(
                self.label,
                f"{quoted(text)} is not a whole number from {self.range.low} to {self.range.high}.",
            )
        return self.range.check(self.label, int(typed))


@dataclass(frozen=True)
class Flag:
    name: str
    label: str

    def parse(self, text: str) -> bool:
        if (answer := _YES_OR_NO.get(notation.as_typed(text))) is None:
            raise Refusal(self.label, f"must be 0 or 1, not {quoted(text)}.")
        return answer


@dataclass(frozen=True)
class Choice(Generic[E]):
    name: str
    label: str
    among: type[E]

    def parse(self, text: str) -> E:
        try:
            return self.among(notation.as_typed(text))
        except ValueError:
            raise Refusal(
                self.label, f"{quoted(text)} is not one of {', '.join(self.among)}."
            ) from None


@dataclass(frozen=True)
class Words:
    name: str
    label: str
    limit: Text = LABEL
    lines: bool = False

    def parse(self, text: str) -> str:
        text = _CONTROLS.sub(" ", text.replace("\r\n", "\n"))
        return self.limit.check(self.label, text.strip() if self.lines else " ".join(text.split()))


@dataclass(frozen=True)
class Notation:
    name: str
    label: str

    def parse(self, text: str) -> notation.Expression:
        return notation.parse(text, self.label)


@dataclass(frozen=True)
class FaceList:
    name: str
    label: str

    def parse(self, text: str) -> Faces:
        words = notation.as_typed(text).replace(",", " ").replace(";", " ").split()
        if len(words) > MAX_FACES:
            raise Refusal(self.label, f"has too many faces; the limit is {MAX_FACES}.")
        for word in words:
            if not re.fullmatch("[0-9]{1,4}", word):
                raise Refusal(self.label, f"{quoted(word)} is not a face of a die.")
        return tuple(map(int, words))


class Fields:
    """A form's or a link's texts, by name. A field that is blank counts as left out."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self.texts = texts

    def __contains__(self, field: Field[object]) -> bool:
        return bool(self.text(field.name).strip())

    def text(self, name: str) -> str:
        return self.texts.get(name, "")

    def get(self, field: Field[T], default: T) -> T:
        return field.parse(self.text(field.name)) if field in self else default

    def need(self, field: Field[T]) -> T:
        if field not in self:
            raise Refusal(field.label, "cannot be empty.")
        return field.parse(self.text(field.name))
