"""Tables that were linked under format 2, frozen with letters still on their way.

RBF: Ada has hit Goblin for 5, and the GM has hurt Bo for 2. Taken with no receipt yet heard: Ada's
wounds of 3 and 2, and Bo's hit of 6 on Goblin 2. Waiting: the undo of that wound of 2, Ada's hit
of 4 on Goblin, Bo's armour set to 4, a goblin's blow at Bo, and Ada's wound of 1.

Space Monster. Waiting: Ada's hit of 2 on a Grub of 9 HP, the end of her turn, and 1 of her 3 OPs.
"""

import json
from itertools import permutations

import pytest

from tests.live.network import Network
from tests.live.table import answer_request, hp, log, status, strip, waiting
from tests.saves.frozen import SAMPLES
from tests.web.fights import now
from tests.web.phone import MemoryStorage, Phone

FROZEN = json.loads((SAMPLES / "format-2-linked.json").read_bytes())


def updated(game, order):
    """The phones update one at a time, and each hears what the relay holds by then."""
    network, phones = Network(), {}
    network.held = {tuple(json.loads(each)[:2]): each for each in FROZEN[game]["relay"]}
    for number in order:
        storage = MemoryStorage(FROZEN[game]["phones"][number])
        phones[number] = Phone("#/table", storage=storage, network=network)
        network.flush()
    return network, [phones[number] for number in sorted(phones)]


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_each_blow_that_was_waiting_lands_once(order):
    network, (gm, ada, bo) = updated("rbf", order)
    assert [(status(each), waiting(each)) for each in (gm, ada, bo)] == [("current", [])] * 3
    assert (hp(gm, "Goblin"), hp(gm, "Goblin 2")) == (20 - 5 - 4, 20 - 6)
    assert (hp(ada, "Ada"), hp(gm, "Ada")) == (15 - 3 - 1,) * 2
    assert (hp(bo, "Bo"), bo.sheet.armour, now(ada)) == (15 - 2, 4, (1, "Goblin"))
    assert [len(log(each)) for each in (gm, ada, bo)] == [3] * 3
    assert "too old" not in strip(gm) + strip(ada) + strip(bo)
    answer_request(bo, 2, 2, 6)
    network.flush()
    assert (hp(gm, "Bo"), bo.page.select("#live-request")) == (13 - (6 - 4), [])


def test_undo_and_redo_still_reach_the_other_phone():
    network, (gm, ada, bo) = updated("rbf", range(3))
    ada.tap("Undo").tap("Undo")
    bo.tap("Undo")
    gm.tap("Undo")
    network.flush()
    assert (hp(gm, "Goblin"), hp(gm, "Goblin 2"), hp(ada, "Ada")) == (20, 20, 12)
    assert [each.undone for each in log(gm)] == [True] * 3
    ada.tap("Redo")
    network.flush()
    assert hp(gm, "Goblin") == 15


def test_what_is_taken_back_is_named_once_whether_it_had_landed_or_not():
    network, (gm, ada, bo) = updated("rbf", range(3))
    for _ in range(6):
        gm.tap("Undo")
        network.flush()
    assert "The GM took back “Ada: HP −1”" in strip(ada)
    assert "The GM took back “Ada: HP −3”" in strip(ada)
    assert "The GM took back “Bo: Armour 1 → 4”" in strip(bo)


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_a_hit_is_drawn_on_the_gms_phone_and_the_turn_passes(order):
    _, (gm, ada) = updated("monster", order)
    assert (hp(gm, "Grub"), ada.sheet.vanilla, now(gm)) == (7, 2, (1, "Grub"))
