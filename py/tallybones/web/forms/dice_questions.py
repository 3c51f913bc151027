"""What the pad asks when a move needs real dice."""

from tallybones.play.roll_input import APP, DICE, MoreFaces, NeedsInput, label_of
from tallybones.rules.dice import FUDGE, die_name, shown
from tallybones.web.core import words
from tallybones.web.core.questions import Option, Question


def usual_question(wanted: NeedsInput, verdict: str = "") -> Question:
    """The question for a die's face. A move that has choices of its own words those itself."""
    need = wanted.need
    if not isinstance(need, MoreFaces):
        raise NotImplementedError(need)
    place = len(need.so_far) + 1
    prompt = f"{label_of(need.name)}: {die_name(need.sides)}, {place} of {place + need.missing - 1}"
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
