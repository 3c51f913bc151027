from pprint import pformat

from tests.browser.app.inspecting import flaws
from tests.browser.app.tour import tour


def test_every_screen_fits_every_size_and_passes_axe(new_phone, new_player):
    found = {}
    for stop, page in tour(new_phone, new_player):
        if wrong := flaws(page):
            found[stop.route[:40], stop.actions] = wrong
    assert not found, pformat(found)
