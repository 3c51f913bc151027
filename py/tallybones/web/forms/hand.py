"""The dice for one roll: the app's, or real ones, asked for on the pad as they are needed."""

from collections.abc import Mapping

from tallybones.rules.dice import Dice, Faces, RealDice, TooFewDice
from tallybones.rules.notation import Term
from tallybones.rules.refusal import Refusal
from tallybones.web.core import words
from tallybones.web.core.fields import FaceList, Field, Fields, Number, T
from tallybones.web.core.questions import Option, Question, Unanswered, number_question

DICE = FaceList("dice", "Dice")
REAL = "_real"  # Real dice was tapped
_ROLLED = "_rolled."  # then a field's name: faces the app has thrown for it
_BY_APP = "_app."  # then a field's name: the player left these dice to the app


class Hand:
    """Whatever it reads or throws goes in `record`, from which the same roll can be made again.

    So a question midway, or an amendment, never costs a roll its dice.
    """

    def __init__(self, texts: Mapping[str, str], dice: Dice, *, amending: bool = False) -> None:
        self._fields = Fields(texts)
        self._dice = dice
        self._real: dict[FaceList, _Asking] = {}
        self.amending = amending
        self.record = {
            name: text for name, text in texts.items() if name.startswith((REAL, _ROLLED, _BY_APP))
        }
        self.was_real = False
        self.note = ""  # shown with the next question

    def wants_real(self, field: FaceList) -> bool:
        """Whether the pad should ask for these dice."""
        return REAL in self.record and _BY_APP + field.name not in self.record

    def given(self, field: Field[T]) -> T | None:
        if field not in self._fields:
            return None
        self.record[field.name] = self._fields.text(field.name)
        return self._fields.need(field)

    def told(self, number: Number, prompt: str, *options: Option) -> int:
        """A count that the player reads off real dice."""
        self.was_real = True
        if (answer := self.given(number)) is not None:
            return answer
        raise self.question(number_question(prompt, number.name, number.range, *options))

    def question(self, question: Question) -> Unanswered:
        return Unanswered(question, self.record)

    def dice(self, field: FaceList = DICE, *options: Option) -> Dice:
        if field in self._fields or self.wants_real(field):
            return self.real_dice(field, *options)
        return self.app_dice(field.name)

    def real_dice(self, field: FaceList, *options: Option) -> Dice:
        self._real[field] = _Asking(self, field, options)
        return self._real[field]

    def app_dice(self, name: str) -> Dice:
        return _Recording(self._dice, self.record, _ROLLED + name)

    @property
    def has_thrown(self) -> bool:
        """Whether this is an amendment of a roll whose dice were thrown."""
        return self.amending and (DICE in self._fields or _ROLLED + DICE.name in self.record)

    def forgo(self, term: Term) -> None:
        """Faces given for a throw that is never made must still be ones it could have shown."""
        if faces := self.given(DICE):
            self.real_dice(DICE).roll(min(len(faces), term.count), term.sides)

    def finish(self) -> None:
        """An amended roll may need fewer dice than it did; a new one must use all it is given."""
        for field, dice in self._real.items():
            if (extra := len(dice.real.unused)) and dice.used and not self.amending:
                needed = words.dice(dice.used)
                raise Refusal(field.label, f"has {extra} too many; this roll takes {needed}.")


def leave_to_app(field: FaceList, label: str) -> Option:
    return Option(label, _BY_APP + field.name, "1")


class _Asking:
    def __init__(self, hand: Hand, field: FaceList, options: tuple[Option, ...]) -> None:
        self._hand, self._field, self._options = hand, field, options
        self._faces = hand.given(field) or ()
        self.real = RealDice(self._faces, field.label)
        self.used = 0

    def roll(self, count: int, sides: int) -> Faces:
        try:
            faces = self.real.roll(count, sides)
        except TooFewDice as lack:
            raise self._hand.question(self._question(lack)) from None
        self.used += count
        self._hand.was_real |= bool(count)
        return faces

    def _question(self, lack: TooFewDice) -> Question:
        place = len(self._faces) + 1
        prompt = f"{self._field.label}: d{lack.sides}, {place} of {place + lack.missing - 1}"
        so_far = self._faces and f"So far {', '.join(map(str, self._faces))}"
        options = () if self._faces else self._options
        note = words.joined(self._hand.note, so_far)
        return Question(prompt, self._field.name, 1, lack.sides, options, is_face=True, note=note)


class _Recording:
    def __init__(self, dice: Dice, record: dict[str, str], name: str) -> None:
        self._dice, self._record, self._name = dice, record, name
        self._faces = FaceList(name, "Dice").parse(record.get(name, ""))
        self._used = 0

    def roll(self, count: int, sides: int) -> Faces:
        start, self._used = self._used, self._used + count
        if (missing := self._used - len(self._faces)) > 0:
            self._faces += self._dice.roll(missing, sides)
            self._record[self._name] = " ".join(map(str, self._faces))
        return RealDice(self._faces[start:]).roll(count, sides)
