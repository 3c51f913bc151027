from pathlib import Path
from pprint import pformat

import pytest

from tests.browser.app.tour import tour

AXE = Path(__file__).parents[3] / "node_modules/axe-core/axe.min.js"
VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations.map(
    (each) => `${each.id}: ${each.nodes[0].html.slice(0, 120)}`)"""


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_on_any_screen(new_phone, new_player, scheme):
    found = {}
    for player, route in tour(new_phone, new_player, color_scheme=scheme):
        if not player.page.evaluate("'axe' in window"):
            player.page.evaluate(AXE.read_text())
        if violations := player.page.evaluate(VIOLATIONS):
            found[route[:40]] = violations
    assert not found, pformat(found)
