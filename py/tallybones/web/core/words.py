"""Numbers, chances and times, as the page says them."""

import unicodedata
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from fractions import Fraction

from tallybones.play.moves import Bonus
from tallybones.rules.notation import MAX_LENGTH, Expression

MINUS = "\u2212"
TIMES = "\u00d7"
DASH = "\u2013"
MINUTE = 60 * 1000
DAY = 24 * 60 * MINUTE
LONGEST_SLUG = 200  # bytes, of the 255 that a file's name may have

UtcOffset = Callable[[int], int]
"""How many minutes the local clock was ahead of UTC at a moment."""

_UNITS = (("week", 7 * 24 * 60), ("day", 24 * 60), ("h", 60), ("min", 1))


def number(value: int) -> str:
    return str(value).replace("-", MINUS)


def signed(value: int) -> str:
    return f"{value:+}".replace("-", MINUS) if value else "0"


def written(dice: Expression) -> str:
    """In the usual spelling, with its label where there is room."""
    labelled = f"{dice} # {dice.label}"
    return labelled if dice.label and len(labelled) <= MAX_LENGTH else str(dice)


def added(bonuses: Iterable[Bonus]) -> list[str]:
    return [f"{each.name} {signed(each.value)}" for each in bonuses]


def counted(count: int, one: str, many: str = "") -> str:
    return f"{number(count)} {one if abs(count) == 1 else many or one + 's'}"


def dice(count: int) -> str:
    return counted(count, "die", "dice")


def joined(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[:longest].rstrip()}…"


def slug(text: str) -> str:
    r"""Text for a file's name. It keeps vowel signs and accents, which `\w` would leave out."""
    kept = ""
    for each in unicodedata.normalize("NFC", text.lower()):
        kind, in_word = unicodedata.category(each), kept[-1:] not in {"", "-"}
        if kind[0] in "LN" or (kind[0] == "M" and in_word):
            kept += each
        elif in_word and kind != "Cf":  # a joiner is inside its word
            kept += "-"
    return kept.encode()[:LONGEST_SLUG].decode(errors="ignore").rstrip("-")


def percent(chance: Fraction) -> str:
    """A chance as a percentage. Only the impossible is 0%, and only the certain 100%."""
    whole = int(chance * 100 + Fraction(1, 2))
    if whole == 0 and chance:
        return "<1%"
    if whole == 100 and chance < 1:
        return ">99%"
    return f"{whole}%"


def duration(minutes: int) -> str:
    parts = []
    for unit, size in _UNITS:
        count, minutes = divmod(minutes, size)
        if count:
            parts.append(counted(count, unit) if unit in {"week", "day"} else f"{count} {unit}")
    return " ".join(parts) or "no time"


def ago(then: int, now: int) -> str:
    minutes = (now - then) // MINUTE
    for _, size in _UNITS:
        if minutes >= size:
            return f"{duration(minutes // size * size)} ago"
    return "just now"


def local(moment: int, utc_offset: UtcOffset) -> datetime:
    since = timedelta(milliseconds=moment, minutes=utc_offset(moment))
    return datetime(1970, 1, 1) + since  # noqa: DTZ001


def clock(moment: int, now: int, utc_offset: UtcOffset) -> str:
    """The time of day, with the date unless it is today's."""
    then = local(moment, utc_offset)
    today = then.date() == local(now, utc_offset).date()
    return then.isoformat(" ", "minutes")[11 if today else 0 :]
