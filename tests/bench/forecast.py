"""From the tap that opens a forecast to its painted answer, with nothing of it loaded before."""

import json
from statistics import median

from playwright.sync_api import Playwright

from tests.bench.odds import TIME_LATER_WORK
from tests.bench.phone import new_phone, settle
from tests.bench.taps import NOTE_MEMORY, memory_of
from tests.web.fights import with_foes
from tests.web.phone import Phone

# Heroes and their HP, then foes and theirs. The second has ten times the states of the first.
FIGHTS = ((4, 20, 6, 12), (4, 63, 6, 38), (6, 20, 12, 12))
OPEN = """async () => {
    const until = (selector) => new Promise((resolve) => {
        const look = () =>
            document.querySelector(selector) ? resolve() : requestAnimationFrame(look);
        look();
    });
    const start = performance.now();
    location.hash = "#/forecast";
    await until("[data-win]");
    const answer = performance.now() - start;
    await until('html[data-route="#/forecast"]');
    return [answer, performance.now() - start, bench.longest];
}"""


def measure_forecasts(playwright: Playwright, url: str, rounds: int) -> list[tuple[str, ...]]:
    rows = []
    with new_phone(playwright) as phone:
        phone.add_init_script(NOTE_MEMORY)
        page = phone.new_page()
        page.goto(url)
        settle(page)
        for heroes, hp, foes, foe_hp in FIGHTS:
            stored, runs = json.dumps(_device(heroes, hp, foes, foe_hp)), []
            for _ in range(rounds):
                page.evaluate(f"localStorage.clear(); void Object.assign(localStorage, {stored})")
                page.goto("about:blank")
                page.goto(f"{url}#/table")
                page.wait_for_selector('html[data-ready][data-route="#/table"]', state="attached")
                page.evaluate(TIME_LATER_WORK)
                before = memory_of(page)
                runs.append((*page.evaluate(OPEN), memory_of(page) - before))
            *times, memory = map(median, zip(*runs, strict=True))
            rows.append(
                (
                    f"{heroes} of {hp} HP v {foes} of {foe_hp} HP",
                    f"{heroes * hp * foes * foe_hp * (heroes + foes):,}",
                    *(f"{each:,.0f} ms" for each in times),
                    f"{memory / 1e6:.1f} MB",
                )
            )
    return rows


def _device(heroes: int, hp: int, foes: int, foe_hp: int) -> dict[str, str]:
    phone = Phone()
    for _ in range(heroes):
        phone.sample("rbf").act(f"sheet.set?field=hp&label=HP&full=1&to={hp}")
    return with_foes(phone, "rbf", "Pirate", count=foes, tn=12, hp=foe_hp).storage.items
