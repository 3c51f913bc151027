"""How long the odds hold the page, once a form has been painted."""

from statistics import median

from playwright.sync_api import Page, Playwright

from tests.bench.phone import new_phone, settle

USUAL_MS, LIMIT_MS = 50, 200
FORMS = {
    "sof/check?pool=15&tn=7&difficulty=8&explode=1": USUAL_MS,
    "sof/versus?pool=15&tn=6&foe_pool=15&foe_tn=7&explode=1": USUAL_MS,
    "monster/attack?base=6&front=2&rear=4&hp=3": USUAL_MS,
    "rbf/check?skill=3&tn=14&advantage=10": USUAL_MS,
    "dice?expr=15d20": USUAL_MS,
    "sof/check?pool=50&tn=2&difficulty=50&explode=1": LIMIT_MS,
    "sof/versus?pool=50&tn=6&foe_pool=50&foe_tn=7&explode=1": LIMIT_MS,
    "monster/attack?base=9&front=0&rear=99&hp=99": LIMIT_MS,
    "rbf/check?skill=3&tn=60&advantage=10&set=10d10": LIMIT_MS,
    "dice?expr=200d10": LIMIT_MS,
    "dice?expr=20d10kh10": LIMIT_MS,
}
# The odds are the longest piece of work that the app puts off until after a paint.
TIME_LATER_WORK = """() => {
    const { afterPaint } = tallybones.page;
    tallybones.page.afterPaint = (work) => afterPaint(() => {
        const start = performance.now();
        work();
        bench.longest = Math.max(bench.longest ?? 0, performance.now() - start);
    });
}"""


def measure_odds(playwright: Playwright, url: str, rounds: int) -> dict[str, tuple[float, float]]:
    """For each form, milliseconds for its bar and for the charts behind it."""
    with new_phone(playwright) as phone:
        page = phone.new_page()
        page.goto(url)
        settle(page)
        runs = {form: [_once(page, url, form) for _ in range(rounds)] for form in FORMS}
    return {form: tuple(map(median, zip(*times, strict=True))) for form, times in runs.items()}


def _once(page: Page, url: str, form: str) -> tuple[float, float]:
    """On a new page, so that nothing is cached, but after one small form of the same kind."""
    page.goto("about:blank")
    page.goto(f"{url}#/{form.partition('?')[0]}?expr=2d6")
    page.wait_for_selector("[data-odds]", state="attached")
    page.evaluate(TIME_LATER_WORK)
    page.evaluate("form => { location.hash = `#/${form}` }", form)
    page.wait_for_selector(f'html[data-route="#/{form}"] [data-odds]', state="attached")
    bar = page.evaluate("bench.longest")
    page.evaluate("bench.longest = 0")
    page.tap(".odds")
    page.wait_for_selector(".weighing .chart")
    return bar, page.evaluate("bench.longest")
