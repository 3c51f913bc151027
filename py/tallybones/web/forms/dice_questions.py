"""What the pad asks when a move needs real dice."""

from dataclasses import replace
from typing import Any

from tallybones.play.character import Characters
from tallybones.play.moves import Move
from tallybones.play.roll_input import APP, DICE, MoreFaces, NeedsInput, label_of
from tallybones.rules.dice import FUDGE, die_name, shown
from tallybones.web.core import words
from tallybones.web.core.questions import Option, Question


def usual_question(wanted: NeedsInput, verdict: str = "", prefix: str = "") -> Question:
    """The question for a die's face. The throw's name is shown without its `prefix`.

    A move that has choices of its own words those itself.
    """
    need = wanted.need
    if not isinstance(need, MoreFaces):
        raise NotImplementedError(need)
    place = len(need.so_far) + 1
    label = label_of(need.name.removeprefix(prefix))
    prompt = f"{label}: {die_name(need.sides)}, {place} of {place + need.missing - 1}"
    so_far = (
        need.so_far and need.sides is not FUDGE and f"So far {', '.join(map(str, need.so_far))}"
    )
    options = () if need.so_far or need.name == DICE else (leaving_to_app(need.name),)
    note = words.joined(verdict, so_far)
    if need.sides is FUDGE:
        faces = (Option(shown(face, FUDGE), need.name, str(face)) for face in (1, 2, 3))
        return Question(prompt, options=(*faces, *options), is_face=True, note=note)
    return Question(prompt, need.name, 1, need.sides, options, is_face=True, note=note)


def leaving_to_app(throw: str) -> Option:
    return Option("Let the app roll", throw, APP)


def whose_dice(characters: Characters, move: Move[Any], wanted: NeedsInput) -> str:
    """Whose dice a blow asks for, and against whom. Empty unless both have sheets."""
    if (clash := move.clash) is None:
        return ""
    thrower = move.thrown_by(wanted.need.name)
    other = clash.attacker if thrower == clash.target else clash.target
    own, theirs = characters(thrower), characters(other)
    return f"{own.name} against {theirs.name}" if own and theirs and own is not theirs else ""


def naming(question: Question, names: str) -> Question:
    return replace(question, prompt=f"{names}. {question.prompt}") if names else question
