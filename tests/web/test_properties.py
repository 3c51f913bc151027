"""Whatever is tapped and whatever link is opened, the app stays whole."""

import random
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tallybones.games import GAMES
from tallybones.web import routes
from tallybones.web.forms.game import ui_of
from tests.web.phone import MemoryStorage, Phone

ROLLS = ["dice", *(kind.route for game in GAMES for kind in ui_of(game.id).forms)]
NAMES = [
    "pool",
    "tn",
    "difficulty",
    "explode",
    "foe_pool",
    "foe_tn",
    "foe_dice",
    "level",
    "spend",
    "base",
    "modifier",
    "front",
    "rear",
    "hp",
    "draw",
    "skill",
    "advantage",
    "set",
    "expr",
    "dice",
    "intent",
    "use",
    "who",
    "after",
    "weapon",
    "spell",
    "damage",
    "defender",
    "target",
    "game",
    "code",
    "entry",
    "request",
    "only",
    "shown",
    "count",
    "name",
    "foe_successes",
    "project",
    "network",
    "sides",
    "secret",
]
VALUES = st.one_of(
    st.integers(-12, 55).map(str),
    st.sampled_from(["1,3", "8 8", "op,hp", "2d8", "1d20-30", "Charm", "rbf", "a.b", "9" * 5000]),
    st.text(max_size=6),
)


def saved(phone):
    state = phone.state
    return list(state.characters.newest_first()), state.house


def poke(phone, chance):
    usable = [
        control
        for control in phone.controls("#pad" if phone.page.select("#pad") else "")
        if control.get("data-act")
        or control.get("type") == "submit"
        or ("#" in control.get("href", "") and not control.has_attr("target"))
    ]
    inside = [
        control for control in usable if not (control.closest("nav") or control.closest("header"))
    ]
    boxes = phone.page.select("input[data-draft]")
    if phone.page.select("[data-roll]") and chance.random() < 0.3:
        phone.roll()
    elif boxes and chance.random() < 0.1:
        phone.act("form.set", **{chance.choice(boxes)["name"]: chance.choice(["Bo", "2d6", ""])})
    else:
        phone.press(chance.choice(inside if inside and chance.random() < 0.8 else usable))


@pytest.mark.parametrize("seed", range(12))
def test_any_run_of_taps_undos_and_reloads_round_trips_and_unwinds(seed):
    chance = random.Random(seed)
    phone = Phone(seed=seed).sample(GAMES[seed % len(GAMES)].id)
    at_step = {phone.state.steps.ids[-1]: saved(phone)}
    for _ in range(100):
        poke(phone, chance)
        for latest in phone.state.steps.ids[-1:]:
            assert at_step.setdefault(latest, saved(phone)) == saved(phone)
        if chance.random() < 0.1:
            before = saved(phone), list(phone.state.log.newest_first())
            phone.reload()
            assert (saved(phone), list(phone.state.log.newest_first())) == before
            assert not phone.app.store.aside
    while len(phone.state.steps.ids) > 1:
        phone.act("undo.steps")
        assert saved(phone) == at_step[phone.state.steps.ids[-1]]


@pytest.fixture(scope="module")
def three_characters():
    return Phone().sample("sof").sample("monster").sample("rbf").storage.items


@settings(max_examples=300)
@given(
    path=st.sampled_from(ROLLS) | st.sampled_from(sorted(routes.WORDS)),
    fields=st.dictionaries(st.sampled_from(NAMES), VALUES, max_size=5),
    playing=st.integers(0, 2),
)
def test_any_link_gives_a_screen_or_a_refusal_and_changes_nothing(
    three_characters, path, fields, playing
):
    phone = Phone(storage=MemoryStorage(three_characters))
    phone.act(f"characters.play?who={phone.state.characters.ids[playing]}")
    before = saved(phone)
    query = "&".join(f"{name}={quote(text, errors='replace')}" for name, text in fields.items())
    phone.open(f"#/{path}?{query}")
    assert (saved(phone), phone.state.log.ids) == (before, [])
    if phone.page.select("[data-roll]"):
        phone.roll()
        assert phone.outcome or phone.alert or phone.page.select("#pad")
        assert phone.outcome or saved(phone) == before
