"""Players of the built app. Their phones have been here before, except in a `first_visit`."""

import pytest

from tests.browser.app.player import Player


@pytest.fixture
def open_app(open_app, new_phone, host, request):
    if request.node.get_closest_marker("first_visit"):
        return open_app
    snapshot, returning = request.getfixturevalue("snapshot"), set()

    def load(route="", *, page=None, url=None):
        page = page or new_phone().new_page()
        if url is None and page.context not in returning:
            snapshot.give_to(page, host)
            returning.add(page.context)
        return open_app(route, page=page, url=url)

    return load


@pytest.fixture
def new_player(new_phone, open_app):
    """A player on a new phone, or with `phone` in another tab of one."""

    def make(route="", *, phone=None, **options) -> Player:
        phone = phone or new_phone(permissions=["clipboard-read", "clipboard-write"], **options)
        return Player(open_app(route, page=phone.new_page()))

    return make


@pytest.fixture
def player(new_player) -> Player:
    """Someone with no character yet."""
    return new_player()
