"""Why some text is not read, and the spelling that works."""

import re

from tallybones.rules.refusal import quoted

# Words that ask for something to be done. Kept as a label, they would seem to have been obeyed.
_ORDERS = {
    "adv advantage": "2d20kh1",
    "dis disadv disadvantage": "2d20kl1",
    "k kh kl keep highest": "4d6kh3",
    "d dl dh drop lowest": "4d6dl1",
    "e explode explodes exploding": "3d6!",
    "plus": "2d6+3",
    "minus": "2d6-1",
    "x times doubled twice": "2d6*2",
    "half halved divided": "8d6/2",
}
_NO_REROLLS = "rerolls are not read. Roll again yourself, or put a # before a label."


def for_words(label: str) -> str:
    """Why these words cannot be a label, or nothing if they can."""
    for word in label.lower().split():
        if word in ("r", "ro", "rr", "reroll"):
            return f"{quoted(word)}: {_NO_REROLLS}"
        for orders, example in _ORDERS.items():
            if word in orders.split():
                return (
                    f"{quoted(word)} would change nothing. Write it as in {example}, "
                    "or put a # before a label."
                )
    return ""


def for_missing(before: str, rest: str) -> str:
    """Why the text is not read, when dice or a number should stand after `before`."""
    if not rest or rest.startswith("#"):
        return f"ends in “{before.rstrip()[-1]}” with nothing after it."
    if not before and re.match(r"(?i)[^\W\d]{2}.* [0-9]*d[0-9%f]", rest):
        return "starts with words. Put them after the dice, as in 8d6 fire."
    return _unknown(rest)


def for_leftover(read: str, rest: str) -> str:
    """Why `rest` cannot follow `read`, which made sense by itself."""
    typed, after = quoted(read + rest), rest.strip().lower()
    if after[0] == ")":
        return "has a “)” that was never opened."
    if after[0] == "[":
        return "has a “[” that is never closed."
    if dice := re.fullmatch(r"(?i)([0-9]*) ?d ?([0-9]+|%)", read):
        count, sides = int(dice[1] or 1), int(dice[2].replace("%", "100"))
        if cause := _for_modifier(count, sides, rest.lower()):
            return f"{typed}{cause}"
    elif re.match(r"[!<>=≤≥]|[kd][hl]?(?![a-z0-9])|k[hl]?[0-9]|d[hl][0-9]", after) and (
        "d" in read.lower() or after[0] not in "dk"
    ):
        return (
            f"{typed}: one of keeping, exploding and counting may go straight after dice, "
            "as in 4d6kh3, 3d6! or 6d10>=8."
        )
    return _for_neighbours(read, rest)


def _for_modifier(count: int, sides: int, rest: str) -> str:
    dice = f"{count}d{sides}"
    if match := re.match(r" ?k ?([0-9]+)", rest):
        return f" differs between rollers. Write {dice}kh{match[1]} or {dice}kl{match[1]}."
    if (match := re.match(r"d([0-9]+)", rest)) and int(match[1]) < count:
        return f" differs between rollers. Write {dice}dl{match[1]} or {dice}dh{match[1]}."
    if match := re.match(r" ?([<>]) ?([0-9]+)", rest):
        way, face = match[1], int(match[2])
        beyond = face + 1 if way == ">" else face - 1
        faces = [each for each in (face, beyond) if 1 <= each <= sides]
        spellings = " or ".join(f"{dice}{way}={each}" for each in faces)
        return f" differs between rollers. Write {spellings or dice}."
    if re.match(r" ?[<>=≤≥]", rest):
        return f": to count dice, write it as in {dice}>={sides} or {dice}<=1."
    if re.match(r" !|[ex](?![a-z])", rest):
        return f": for dice that explode on their top face, write {dice}!"
    return f": {_NO_REROLLS}" if re.match(r"r[or]?(?![a-z])", rest) else ""


def _for_neighbours(read: str, rest: str) -> str:
    typed, after = quoted(read + rest), rest.strip()
    if after[0] == "(":
        return f"{typed} needs a sign before its bracket, as in 2*(1d6+1) or 2+(1d6+1)."
    if dice := re.match(r"(?i)[0-9]*d(?:[0-9]+|%|f\b)", after):
        if read.endswith(")") and not rest[0].isdigit() and rest[0] != " ":
            return f"{typed}: the number of dice is a plain number, as in 3d6."
        before = re.sub(r"(?i)(?: (?![kd][hl]\b)[^0-9 ()]+)+$", "", read)  # without its label
        return f"{typed} needs a sign between its dice. To add them, write {before}+{dice[0]}."
    if after[0].isdecimal():
        if read[-1].isdecimal():
            return "has a space between digits. Is a + missing?"
        return f"{typed} has a number on its own. Put a + before it, or a # before a label."
    if re.match(r"[^\W\d]{3}", rest):
        return f"{typed}: put a space or a # before a label."
    return _unknown(read + rest)


def _unknown(text: str) -> str:
    piece = re.split(r"(?<=.)[+-]", text)[0].strip()
    return f"{quoted(piece)} is not a number or dice such as 2d6 or 3d8kh2."
