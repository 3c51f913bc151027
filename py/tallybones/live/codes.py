"""A phone's page as a code, for when no relay can be reached."""

import base64
import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from tallybones.live.compression import deflated, inflated
from tallybones.rules.refusal import Refusal
from tallybones.saves.parcel import CODE_END, PAGE_START

LONGEST = 200_000
MOST_ENVELOPES = 8
MOST_PARTS = 9
LONGEST_PART = 1000  # with an address before it, this is a QR code of version 20
_CODE = re.compile(f"{PAGE_START}(.*?){CODE_END}", re.DOTALL)


def as_code(envelopes: Iterable[str]) -> str:
    packed = deflated("\n".join(envelopes).encode())
    return PAGE_START + base64.b32encode(packed).decode().rstrip("=") + CODE_END


def envelopes_in(text: str) -> list[str]:
    """The envelopes in a pasted code. Words around the code, and breaks in it, are ignored."""
    if len(text) > LONGEST:
        raise Refusal("Code", f"is longer than the limit of {LONGEST:,} characters.")
    found = _CODE.search(re.sub(r"[\s>\u200b]+", "", text))
    if found is None:
        raise Refusal("Code", f"is cut off: it runs from {PAGE_START} to {CODE_END}.")
    try:
        data = base64.b32decode(found[1] + "=" * (-len(found[1]) % 8))
    except ValueError:
        raise Refusal("Code", "is damaged. Copy it again.") from None
    return inflated(data, LONGEST, "Code").split("\n")[:MOST_ENVELOPES]


def parts_of(code: str) -> list[str]:
    """The code, cut into the fewest even parts that each fit a QR code."""
    size = math.ceil(len(code) / math.ceil(len(code) / LONGEST_PART))
    return [code[start : start + size] for start in range(0, len(code), size)]


@dataclass(frozen=True)
class Part:
    number: int
    count: int
    checksum: int  # of the whole code

    @classmethod
    def parse(cls, text: str) -> "Part":
        match = re.fullmatch(r"([1-9])\.([1-9])\.([0-9]{1,10})", text)
        if not match or match[1] > match[2]:
            raise Refusal("Code", "is damaged. Scan it again.")
        return cls(*map(int, match.groups()))

    def __str__(self) -> str:
        return f"{self.number}.{self.count}.{self.checksum}"

    @property
    def siblings(self) -> list["Part"]:
        """Every part of its code, in order."""
        return [replace(self, number=number) for number in range(1, self.count + 1)]
