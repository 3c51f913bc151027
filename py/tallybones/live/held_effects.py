"""Effects on the sheets kept here that depend on concentration kept on another phone."""

from tallybones.live.link_record import LinkedTable
from tallybones.play import concentration
from tallybones.play.recorder import Recorder
from tallybones.play.sheet import OWN, End


def follow(recorder: Recorder, linked: LinkedTable) -> None:
    """End the effects that their holders have let go, and bring back any that they hold again."""
    state, link, board = recorder.state, linked.link, linked.board
    characters, table = state.characters.get, state.tables.get(link.table)
    kept = [who for who in (table.members if table else [link.who]) if who not in linked.owners]
    held = [end for who in linked.owners for end in concentration.kept_up(characters(who))]
    by_the_gm = board.held if board else None

    def is_let_go(end: End) -> bool:
        holder = characters(end.held_by)
        if holder and not holder.has_secret_numbers:
            return end.held_by in linked.owners and end not in held
        # A foe's sheet is secret, so the GM's page lists what the GM's own keep up.
        is_a_players = end.held_by == OWN or end.held_by in linked.seats.values()
        return by_the_gm is not None and not is_a_players and end not in by_the_gm

    recorder.release(
        [e for who in kept for e in concentration.borne(characters(who)) if is_let_go(e)]
    )
    standing = (each for each in (*held, *(by_the_gm or ())) if each.who in kept)
    recorder.resume([each for each in standing if not concentration.is_borne(characters, each)])
