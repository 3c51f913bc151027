"""Which of two versions of a character is newer, told without a clock.

A lineage lists branches with their counts of changes, the one changed last at the end:
"3fa91c2:14 07be5d1:2". A branch is a run of changes in one saved record, and no other record
adds to it, so the last pair names one version. Whatever has come as far on that branch has grown
out of that version.
"""

import json
import zlib
from dataclasses import replace
from enum import Enum, auto
from typing import Any

from tallybones.play.character import BRANCH_DIGITS, MAX_BRANCHES, Character, Seat
from tallybones.play.codec import to_json


class Relation(Enum):
    """What an incoming version is to the one that is here."""

    SAME = auto()
    NEWER = auto()
    OLDER = auto()
    DIVERGED = auto()  # changed on both sides, or with no way to tell


def content(character: Character[Any]) -> Character[Any]:
    """The character without its seat, lineage and all else that each device decides for itself."""
    return replace(as_sent(character), seat=Seat.PARTY, copied=0, lineage="", branch="", since="")


def as_sent(character: Character[Any]) -> Character[Any]:
    return (
        replace(character, name=character.sent_as, sent_as="") if character.sent_as else character
    )


def shared(character: Character[Any]) -> Character[Any]:
    """The character as it goes to another phone."""
    return replace(as_sent(character), sheet=character.sheet.public(), copied=0)


def compare(here: Character[Any], incoming: Character[Any]) -> Relation:
    ours, theirs = _counts(here), _counts(incoming)
    newer, older = _grew_from(theirs, ours), _grew_from(ours, theirs)
    # If so, storage was cloned or put back, and the same counts may stand for other changes.
    overtaken = theirs.get(here.branch, 0) > ours.get(here.branch, 0)
    if newer and not (older or overtaken):
        return Relation.NEWER  # even if it reads the same: what was undone must not come back
    if content(here) == content(incoming):
        return Relation.SAME
    return Relation.OLDER if older and not newer else Relation.DIVERGED


def changed(old: Character[Any] | None, new: Character[Any], step_id: str) -> Character[Any]:
    """`new` as the version after `old`. A branch is named after the step that begins it."""
    if old and content(old) == content(new):
        return replace(new, lineage=old.lineage, branch=old.branch)
    counts = _counts(old) if old else {}
    branch = (old and old.branch) or step_id[-BRANCH_DIGITS:]
    counts[branch] = counts.pop(branch, 0) + 1
    # Forgetting a branch can make an old version look diverged, but never newer.
    pairs = list(counts.items())[-MAX_BRANCHES:]
    return replace(new, lineage=" ".join(f"{name}:{n}" for name, n in pairs), branch=branch)


def adopted(here: Character[Any] | None, incoming: Character[Any]) -> Character[Any]:
    """`incoming` as it is saved in place of `here`, whose branch goes on if none of it is lost."""
    if here and _counts(here).get(here.branch) == _counts(incoming).get(here.branch):
        return replace(incoming, branch=here.branch)
    return replace(incoming, branch="")


def _counts(character: Character[Any]) -> dict[str, int]:
    if not character.lineage:
        # Format 1 kept none. Such a version is known by what it holds, and has grown from nothing.
        checksum = zlib.crc32(json.dumps(to_json(content(character)), sort_keys=True).encode())
        return {f"{checksum:08x}"[:BRANCH_DIGITS]: 1}
    pairs = (pair.split(":") for pair in character.lineage.split())
    return {name: int(count) for name, count in pairs}


def _grew_from(later: dict[str, int], earlier: dict[str, int]) -> bool:
    branch, count = next(reversed(earlier.items()))
    return later.get(branch, 0) >= count
