from pprint import pformat

import pytest

from tests.browser.app.inspecting import violations
from tests.browser.app.tour import tour


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_on_any_screen(new_phone, new_player, scheme):
    found = {}
    for player, route in tour(new_phone, new_player, color_scheme=scheme):
        if wrong := violations(player.page):
            found[route[:40]] = wrong
    assert not found, pformat(found)
