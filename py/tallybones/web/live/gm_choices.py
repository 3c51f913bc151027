"""Players' rolls that leave the GM a choice to make."""

from itertools import islice

from htpy import Node

from tallybones.play.log import Entry
from tallybones.play.offers import open_offers
from tallybones.play.tables import Table
from tallybones.web.core import words
from tallybones.web.core.context import Context
from tallybones.web.forms.result import result
from tallybones.web.rolls.offers import offers_of

LOOK_BACK = 30  # rolls
MOST_CHOICES = 2
CHOICES_STAY = 5 * words.MINUTE  # between fights. In one, they stay for the round.


def on_table(context: Context, table: Table) -> Node:
    return [result(e, offers_of(context.state, e), titled=True) for e in choices(context, table)]


def choices(context: Context, table: Table) -> list[Entry]:
    """Players' latest rolls that leave the GM a next step. Older ones keep theirs in the log."""

    def is_fresh(entry: Entry) -> bool:
        if table.fight:
            return (entry.fight, entry.round) == (table.fight.id, table.fight.round)
        return not entry.fight and context.now - entry.time < CHOICES_STAY

    recent = islice(context.state.rolls.newest_first(), LOOK_BACK)
    heard = [e.id for e in recent if e.heard and e.offers and e.table == table.id and is_fresh(e)]
    entries = filter(None, map(context.state.log.get, heard))
    return [each for each in entries if open_offers(context.state, each)][:MOST_CHOICES]
