"""Lines with no numbers: which are the heading, which carry an entry on, and which are chatter."""

from tallybones.rules.lists import doubts as options
from tallybones.rules.lists.doubts import Doubts
from tallybones.rules.lists.formats.row import Role
from tallybones.rules.lists.heading import DICE, MAX_HEADING_LINES, only_dice
from tallybones.rules.lists.items import Item
from tallybones.rules.lists.weights import carries_odds


def heading_and_body(items: list[Item], doubts: Doubts) -> tuple[list[Item], list[Item]]:
    bullets = [at for at, each in enumerate(items) if each.is_bullet]
    if len(bullets) > 1 and _are_the_entries(items[bullets[0] : bullets[-1] + 1], items):
        first = bullets[0]
        top = items[first].row.indent
        if all(items[at].row.indent > top for at in bullets[1:]) and bullets[2:]:
            first = bullets[1]  # all the rest are inside it, so it is their title
        return items[:first], _by_bullet(items[first:], doubts)
    named = [at for at, each in enumerate(items) if each.row.role is Role.NAMES]
    first = named[0] + 1 if named else 0
    while first < min(len(items), MAX_HEADING_LINES) and _is_heading(items, first, doubts):
        first += 1
    titles = [each for each in items[first:] if each.row.role in {Role.TITLE, Role.NAMES}]
    doubts.left_out += titles
    body = [each for each in items[first:] if each not in titles]
    return items[:first], _without_a_farewell(body, doubts)


def _are_the_entries(stretch: list[Item], items: list[Item]) -> bool:
    """Whether bullets mark the entries, and are not just two lines among many."""
    top = stretch[0].row.indent
    loose = [e for e in stretch if not (e.is_bullet or e.row.indent > top or e.whole[0].islower())]
    return len(loose) + len(items) - len(stretch) <= max(MAX_HEADING_LINES, len(stretch) / 2)


def _by_bullet(items: list[Item], doubts: Doubts) -> list[Item]:
    top = items[0].row.indent
    last = max(at for at, each in enumerate(items) if each.is_bullet)

    def carries_on(item: Item) -> bool:
        if item.is_bullet:
            return item.row.indent > top + (1 if top == 0 else 0)
        return item.row.indent > top or (item.whole[0].islower() and not item.row.is_apart)

    loose = [e for e in items[:last] if e.row.role is Role.TEXT and not carries_on(e)]
    chosen = options.LEAVE_OUT
    if loose:
        ways = options.ENTRIES, options.CARRY_ON, options.LEAVE_OUT
        chosen = doubts.choose(f"{doubts.have(loose)} no bullet.", *ways, at=loose)
    entries = items[:1]
    for item in items[1:]:
        if carries_on(item) or (chosen == options.CARRY_ON and item in loose):
            entries[-1] = entries[-1].carried_on(item)
        elif item.is_bullet or (chosen == options.ENTRIES and item in loose):
            entries.append(item)
        else:
            doubts.left_out.append(item)
    return entries


def _is_heading(items: list[Item], at: int, doubts: Doubts) -> bool:
    item, rest = items[at], items[at + 1 :]
    row = item.row
    if item.is_bullet or not rest:
        return False
    if Role.TITLE in {row.role, rest[0].row.role} or item.whole.endswith(":"):
        return True
    if row.is_ruled and not any(each.row.is_ruled for each in rest[1:-1]):
        return True
    if only_dice(item.whole):
        return not all(only_dice(each.whole) for each in rest)
    if len(rest) > 1 and (
        all(each.row.indent > row.indent + 1 for each in rest)
        or (not carries_odds(item) and all(map(carries_odds, rest)) and at == 0)
    ):
        return True
    # Above the dice, or set apart by a blank line, which the entries are not.
    has_dice, is_apart = bool(only_dice(rest[0].whole)), at == 0 and rest[0].row.is_apart
    entries = rest[1:] if has_dice or rest[0].row.is_ruled else rest
    is_close = len(entries) > 1 and not any(each.row.is_apart for each in entries[1:])
    if is_close and (has_dice or is_apart):
        return True
    return at == 0 and _names_the_dice(item, rest, doubts)


def _names_the_dice(item: Item, rest: list[Item], doubts: Doubts) -> bool:
    """Tell the heading "d6 Mishaps" from the entry "1d4 goblins"."""
    found = DICE.search(item.whole)
    if not found or not (dice := only_dice(found["dice"])):
        return False
    fits = dice.maximum - dice.minimum + 1 == len(rest) or (str(dice), len(rest)) == ("1d66", 36)
    is_titled = found[0][0] in "([" or (
        found[0][0] in "dD" and not item.whole.replace(found[0], "").strip()[:1].islower()
    )
    is_alone = not any(DICE.search(each.whole) for each in rest)
    if fits and is_titled and (is_alone or found[0][0] in "dD"):
        return True
    if not (fits or (is_titled and is_alone)):
        return False
    about = f"{doubts.lines([item])} may name the dice."
    return doubts.choose(about, options.HEADING, options.NO_HEADING, at=[item]) == options.HEADING


def _without_a_farewell(body: list[Item], doubts: Doubts) -> list[Item]:
    """A last sentence that stands apart, under entries that are not sentences, may be chatter."""
    sentences = [each for each in body if each.whole.endswith((".", "!", "?"))]
    if len(body) > 2 and sentences == body[-1:] == [e for e in body[1:] if e.row.is_apart]:
        last = body[-1]
        about = f"{doubts.lines([last])} stands apart."
        if doubts.choose(about, options.LEAVE_OUT, options.ENTRIES, at=[last]) == options.LEAVE_OUT:
            doubts.left_out.append(last)
            return body[:-1]
    return body
