"""Which journal and chapter a screen or an action is about, and what they are called."""

from dataclasses import dataclass

from tallybones.games import Game, find_game, game_of
from tallybones.play import seating
from tallybones.play.journal import NOBODYS
from tallybones.play.rows import filing_of
from tallybones.play.state import State
from tallybones.play.timeline import Timeline, timeline_of
from tallybones.play.values import ID_LENGTH, ID_PATTERN, Text
from tallybones.rules.refusal import Range
from tallybones.web.core.context import Context
from tallybones.web.core.fields import Fields, Number, Words
from tallybones.web.core.urls import url

JOURNAL = Words("journal", "Journal", Text(ID_LENGTH, pattern=ID_PATTERN))
CHAPTER = Number("chapter", "Chapter", Range(1, 9999))


@dataclass(frozen=True)
class Here:
    timeline: Timeline
    number: int  # of the chapter
    name: str
    game: Game | None
    is_led_elsewhere: bool  # the GM's phone starts and names its chapters

    @property
    def span(self) -> range:
        return self.timeline.span(self.number)

    @property
    def is_open(self) -> bool:
        return self.number == len(self.timeline.chapters)

    @property
    def chapter_name(self) -> str:
        return chapter_name(self.timeline, self.number)

    def at(self, name: str, **fields: object) -> str:
        """An address or an action, in this journal."""
        return url(name, journal=self.timeline.id, **fields)


def here(context: Context, given: Fields | None = None) -> Here:
    fields = Fields({**context.session.draft, **(given.texts if given else {})})
    state = context.state
    timeline = timeline_of(state, fields.get(JOURNAL, "") or _usual(context, fields.text("game")))
    count = len(timeline.chapters)
    number = Range(1, count).nearest(fields.get(CHAPTER, count))  # its start may have been undone
    is_visited = timeline.table is None and state.tables.get(timeline.id) is not None
    name, game = called(state, timeline.id)
    return Here(timeline, number, name, game or find_game(fields.text("game")), is_visited)


def called(state: State, journal_id: str) -> tuple[str, Game | None]:
    """A journal's name, and its game."""
    owner = state.tables.get(journal_id) or state.characters.get(journal_id)
    if (named := owner or state.journals.get(journal_id)) and named.name:
        return named.name, find_game(named.game)
    return "With no sheet" if journal_id == NOBODYS else "A deleted table or character", None


def chapter_name(timeline: Timeline, number: int) -> str:
    return timeline.chapters[number - 1].name or f"Chapter {number}"


def _usual(context: Context, game_id: str) -> str:
    """With a game, its most recent table's. With none, that of whatever this tab was last at."""
    state, session, in_play = context.state, context.session, context.in_play
    if not game_id and session.trail:
        if adventure := state.adventure_in(session.trail[0].draft):
            return adventure.id
        for entry in filter(None, map(state.log.get, session.trail[0].results)):
            return filing_of(entry).journal
    game = game_of(game_id).id if game_id else session.table
    seat = context.table_in_play
    if seat and seat.id not in state.tables.ids and game in {"", seat.game}:
        return seat.id  # it is the GM's, on a linked player's phone
    for table in seating.tables_of(state, game, context.device.tables):
        return table.id
    if in_play and game in {"", in_play.game}:
        return in_play.id
    own = (each.id for each in context.own_characters() if each.game == game)
    return next(own, None) or next(iter(() if game else state.tables.ids[::-1]), NOBODYS)
