"""A phone's page as a code, for when no relay can be reached."""

import base64
import re
from collections.abc import Iterable

from tallybones.live.compression import deflated, inflated
from tallybones.rules.refusal import Refusal
from tallybones.saves.parcel import CODE_END, PAGE_START

LONGEST = 200_000
MOST_ENVELOPES = 8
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
