"""What parcels would add to a device's journals. Nothing that is here is replaced."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from tallybones.play import archive
from tallybones.play.journal import Bundle, Journal
from tallybones.play.packing import id_in, lines_in, wide
from tallybones.play.state import State
from tallybones.play.timeline import journal_of
from tallybones.rules.refusal import Refusal
from tallybones.saves.parcel import Parcel

MOST_TEXT = 200_000_000  # characters unpacked, which is several times what a full device holds


@dataclass(frozen=True)
class JournalImport:
    journals: tuple[Journal, ...] = ()  # those that gain chapters
    bundles: tuple[Bundle, ...] = ()
    rows: int = 0


def journal_import(
    state: State, parcels: Sequence[Parcel], known: Collection[str]
) -> JournalImport:
    """`known` has the ids of the rows that are here already, or that arrive as rolls."""
    journals: dict[str, Journal] = {}
    for sent in (each for parcel in parcels for each in parcel.journals):
        journals[sent.id] = _merged(journals.get(sent.id) or journal_of(state, sent.id), sent)
    met, bundles, rows, size = set(known), [], 0, 0
    for bundle in (each for parcel in parcels for each in parcel.bundles):
        lines = lines_in(bundle)
        if (size := size + sum(map(len, lines))) > MOST_TEXT:
            raise Refusal("Journal", "unpacks to more than any device could hold.")
        new = [each for each in lines if id_in(each) not in met]
        met.update(map(id_in, new))
        # It is closed to later rows, so that undoing the import takes away only its own.
        whole = replace(bundle, packed=wide(bundle.packed), is_open=False)
        if kept := whole if len(new) == len(lines) else archive.with_lines(whole, new):
            bundles.append(kept)
            rows += len(new)
    changed = tuple(each for each in journals.values() if each != journal_of(state, each.id))
    return JournalImport(changed, tuple(bundles), rows)


def _merged(here: Journal, sent: Journal) -> Journal:
    chapters = {each.starts: each for each in sent.chapters}
    chapters |= {e.starts: e for e in here.chapters if e.name or e.starts not in chapters}
    return replace(
        here,
        chapters=tuple(chapters[starts] for starts in sorted(chapters)),
        ahead=max(here.ahead, sent.ahead),
        name=here.name or sent.name,
        game=here.game or sent.game,
    )
