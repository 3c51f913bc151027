"""A rule can be tightened without hiding anything that was saved under it."""

import json
import subprocess
import sys

from tallybones.rules import notation
from tallybones.rules.notation import reading

# Every range in the games' rules shrinks to its lowest number, before anything else is imported.
TIGHTENED = """
import json, sys
sys.path[:0] = ["py", "."]
from tallybones.rules import monster, rbf, sof
from tallybones.rules.refusal import Range

for name, module in list(sys.modules.items()):
    if name.startswith((monster.__name__, rbf.__name__, sof.__name__)):
        for limit in vars(module).values():
            if isinstance(limit, Range):
                object.__setattr__(limit, "high", limit.low)
sys.modules["tallybones.rules.rbf.check"].MAX_SET_DICE = 1

from tallybones.saves import format as save_format
from tests.saves.frozen import SAMPLES, record_called

opened = []
for name, document in map(json.loads, (SAMPLES / "format-2-records.jsonl").open()):
    if name.startswith("play."):
        opened.append(type(save_format.opened(record_called(name), document, name)).__name__)
print(json.dumps(opened))
"""


def test_every_frozen_sheet_and_roll_opens_with_every_rule_at_its_tightest():
    ran = subprocess.run([sys.executable, "-c", TIGHTENED], capture_output=True, check=False)
    assert not ran.stderr, ran.stderr.decode()
    opened = json.loads(ran.stdout)
    assert (opened.count("Character"), opened.count("Entry")) == (34, 69)


def test_dice_notation_takes_all_that_a_release_could_save():
    """A weapon's dice are parsed as its sheet is opened, so these limits may only rise."""
    released = [
        (notation.MAX_LENGTH, 200),
        (notation.MAX_SIDES, 1000),
        (reading.MAX_DICE, 200),
        (reading.MAX_NUMBER, 1_000_000),
        (reading.MAX_DEPTH, 5),
    ]
    assert [each for each in released if each[0] < each[1]] == []
