import pytest

from tests.browser.app.player import Player


@pytest.fixture
def new_player(new_phone, open_app):
    """A player on a new phone, or with `phone` in another tab of one."""

    def make(route="", *, phone=None, **options) -> Player:
        phone = phone or new_phone(permissions=["clipboard-read", "clipboard-write"], **options)
        return Player(open_app(route, page=phone.new_page()))

    return make


@pytest.fixture
def player(new_player, problems) -> Player:
    """A newcomer. A fault that the app catches and reports fails the test too."""
    made = new_player()
    made.page.on("console", lambda said: "Traceback" in said.text and problems.append(said.text))
    return made
