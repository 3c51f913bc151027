"""What a phone's keyboard meant."""

import unicodedata

_DASHES = dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"), "-")


def as_typed(text: str) -> str:
    """Plain digits, letters and minus signs, in lower case."""
    return folded(text).lower().strip()


def folded(text: str) -> str:
    """Plain digits, letters and minus signs, in the case they were typed in."""
    return text if text.isascii() else "".join(map(_plain, text)).translate(_DASHES)


def _plain(character: str) -> str:
    # Only width and script are folded. Folding everything would read "d6²" as "d62".
    if character.isdecimal():
        return str(int(character))
    if "\uff01" <= character <= "\uff5e":
        return unicodedata.normalize("NFKC", character)
    return "" if unicodedata.category(character) == "Cf" else character  # unseen format marks
