"""Playing an adventure alone."""

from tests.web.phone import Phone

MOST_TAPS = 400


def at_the_opening(game, seed=0, phone=None):
    phone = (phone or Phone(seed=seed)).open("#/?who=none")
    return phone.press(phone.page.select_one(f'[data-adventure="{game}"]'))


def onward(phone, times=1):
    for _ in range(times):
        found = phone.page.select("#pad [data-onward]") or phone.page.select("[data-onward]")
        assert len(found) == 1, f"{len(found)} ways on from: {phone.text()}"
        assert not phone.press(found[0]).alert
    return phone


def to_the_end(phone, chance=None):
    """By the marked control alone or, with `chance`, by any of the story's choices."""
    for _ in range(MOST_TAPS):
        if phone.page.select("[data-ending]"):
            assert not phone.page.select("[data-onward]")
            return run_on(phone).scene.name
        ways = phone.page.select(".way") if chance and not phone.page.select("#pad") else []
        if ways:
            phone.press(chance.choice(ways))
        else:
            onward(phone)
    raise AssertionError(f"Stranded at: {phone.text()}")


def run_on(phone):
    return next(each for each in phone.state.tables.newest_first() if each.is_solo)
