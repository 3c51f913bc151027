import argparse
import os
import platform
import sys
from collections import defaultdict
from statistics import median

from playwright.sync_api import Page, Playwright, sync_playwright

from tallybones.site.build import build_site
from tallybones.site.server import compressed
from tests.bench import baselines
from tests.bench.forecast import measure_forecasts
from tests.bench.journal import Figures, measure_journal
from tests.bench.keys import measure_typing
from tests.bench.link import Link
from tests.bench.live import Traffic, measure_live
from tests.bench.odds import FORMS, measure_odds
from tests.bench.phone import new_phone, settle
from tests.bench.record import BACK, CHANGES, measure_link, measure_rulings
from tests.bench.starts import Visit, first_and_later
from tests.bench.taps import Tap, add_characters, measure_fight, measure_memory, measure_rolls
from tests.hosting import hosting

SLOWDOWNS = (1, 4)
Visits = dict[tuple[str, int, str], list[Visit]]
"""By page, CPU slowdown, and "first" or "later"."""


def main() -> None:
    parser = argparse.ArgumentParser("scripts/bench", description="Time the app and its baselines.")
    parts = "starts", "taps", "record", "journal", "keys", "odds", "forecast", "live"
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--rounds", type=int, default=3, help="visits for each median (default 3)")
    parser.add_argument("--megabits", type=float, default=9, help="the link's speed (default 9)")
    options = parser.parse_args()

    link = Link(options.megabits)
    with hosting(build_site(), link.handler()) as host, sync_playwright() as playwright:
        urls = {
            "app": host.url,
            "stock": host.publish(baselines.stock(), "stock"),
            "plain": host.publish(baselines.PLAIN, "plain"),
        }
        tapped = {"app": host.url, "button": host.publish(baselines.ONE_BUTTON, "button")}
        for content in host.files.values():
            compressed(content)  # Now, and not while a visit is being timed.
        with new_phone(playwright) as phone:
            version = phone.browser.version
        print(f"Chromium {version}, {os.cpu_count()} {platform.machine()} cores, ", end="")
        print(f"{options.megabits:g} Mbit/s, median of {options.rounds}.\n", flush=True)
        if options.only in {None, "starts"}:
            print_starts(measure_starts(playwright, urls, link, options.rounds))
        if options.only in {None, "taps"}:
            print_taps(measure_rolls(playwright, tapped, options.rounds))
            print_taps(measure_fight(playwright, tapped, options.rounds))
            print_memory(measure_memory(playwright, host.url))
        if options.only in {None, "record"}:
            print_record(measure_rulings(playwright, host.url, options.rounds), measure_link())
        if options.only in {None, "journal"}:
            print_journal(measure_journal(playwright, host.url, options.rounds))
        if options.only in {None, "keys"}:
            times = measure_typing(playwright, host.url)
            print_table(
                ("Keystroke in", "CPU time"), [(b, f"{t:.0f} ms") for b, t in times.items()]
            )
        if options.only in {None, "odds"}:
            print_odds(measure_odds(playwright, host.url, options.rounds))
        if options.only in {None, "forecast"}:
            head = "Forecast", "States", "Answer", "With ± 1 foe", "Longest hold", "Memory added"
            print_table(head, measure_forecasts(playwright, host.url, options.rounds))
        if options.only in {None, "live"}:
            print_linked_tables(playwright, host.url)


def print_linked_tables(playwright: Playwright, url: str) -> None:
    for players in 2, 7:
        print_live(measure_live(playwright, url, players))
    bad = "limiting", "work", "login", "forgetful", "hanging"
    print(f"With {len(bad)} bad relays listed first:\n")
    print_live(measure_live(playwright, url, 5, *bad))


def play(page: Page) -> None:
    add_characters(page, 1)
    settle(page)


def measure_starts(playwright: Playwright, urls: dict[str, str], link: Link, rounds: int) -> Visits:
    visits: Visits = defaultdict(list)
    # The pages take turns, so that a busy spell on the machine falls on all of them.
    for number in range(1, rounds + 1):
        print(f"Round {number} of {rounds}…", file=sys.stderr)
        for slowdown in SLOWDOWNS:
            for name, url in urls.items():
                between = play if name == "app" else None
                first, later = first_and_later(playwright, url, link, slowdown, between)
                visits[name, slowdown, "first"].append(first)
                visits[name, slowdown, "later"].append(later)
    return visits


def print_starts(visits: Visits) -> None:
    def middle(page: str, slowdown: int, visit: str, measure: str) -> float:
        return median(getattr(each, measure) for each in visits[page, slowdown, visit])

    rows = []
    for label, baseline, visit, measure, target in (
        ("Ready, first visit", "stock", "first", "ready_ms", 0.48),
        ("Ready, later visit", "stock", "later", "ready_ms", 0.2),
        ("Last character painted", "plain", "later", "painted_ms", 2.5),
    ):
        for slowdown in SLOWDOWNS:
            ours, theirs = (middle(page, slowdown, visit, measure) for page in ("app", baseline))
            times = f"{ours:,.0f} ms", f"{theirs:,.0f} ms ({baseline})", f"{ours / theirs:.2f}"
            rows.append((f"{label}, CPU ÷ {slowdown}", *times, f"ratio ≤ {target:g}"))
    ours, theirs = (middle(page, 1, "first", "downloaded") / 1e6 for page in ("app", "stock"))
    sizes = f"{ours:.2f} MB", f"{theirs:.2f} MB (stock)", f"{ours / theirs:.2f}"
    rows.append(("Download before ready", *sizes, "≤ 4.3 MB"))
    shift = max(each.layout_shift for slow in SLOWDOWNS for each in visits["app", slow, "later"])
    rows.append(("Layout shift, worst later visit", f"{shift:.3f}", "", "", "0"))
    print_table(("Start", "Tallybones", "Baseline", "Ratio", "Target"), rows)


def print_taps(taps: list[Tap]) -> None:
    rows = [
        (label, f"{ms:.0f} ms", f"{plain:.0f} ms", f"{ms / plain:.1f}", f"{target or ''}")
        for label, ms, plain, target in taps
    ]
    print_table(("Tap, CPU ÷ 4", "Tallybones", "Plain page", "Ratio", "Target"), rows)


def print_memory(sizes: dict[int, int]) -> None:
    rows = [
        (f"{rolls:,} rolls", f"{size / 1e6:.1f} MB", f"{size / sizes[200]:.2f}")
        for rolls, size in sizes.items()
    ]
    print_table(("Memory after", "Tallybones", "Ratio, at most 1.1"), rows)


def print_record(rulings: dict[str, float], link: dict[str, int]) -> None:
    rows = [
        (f"A ruling {BACK} events back, {k}", f"{ms:.0f} ms", "≤ 200 ms")
        for k, ms in rulings.items()
    ]
    for label, size in link.items():
        rows.append(
            (f"The link after {CHANGES:,} changes, {label}", f"{size / 1000:.0f} kB", "≤ 100 kB")
        )
    print_table(("The record", "Tallybones", "Target"), rows)


def print_journal(campaigns: dict[str, Figures]) -> None:
    first, *_ = campaigns.values()
    rows = [
        (
            label,
            f"{each.characters / 1e6:.2f} million",
            f"{each.start_ms:,.0f} ms ({each.start_ms / first.start_ms:.2f})",
            f"{each.tap_ms:.0f} ms ({each.tap_ms / first.tap_ms:.2f})",
            f"{each.opening_ms:.0f} ms",
            f"{each.search_ms:.0f} ms",
        )
        for label, each in campaigns.items()
    ]
    print_table(("Campaign", "Characters", "Start", "A roll, CPU ÷ 4", "Opening", "A search"), rows)


def print_odds(times: dict[str, tuple[float, float]]) -> None:
    rows = [
        (f"`{form}`", f"{bar:.0f} ms", f"≤ {FORMS[form]} ms", f"{charts:.0f} ms")
        for form, (bar, charts) in times.items()
    ]
    print_table(("Odds of", "Bar", "Target", "Charts"), rows)


def print_live(found: Traffic) -> None:
    rows = [("Tap to paint on another phone", f"{median(found.ms):.0f} ms", "≤ 500 ms")]
    rows.append(("The slowest", f"{max(found.ms):.0f} ms", "≤ 1,000 ms"))
    for who, part in ("The GM", slice(1)), ("A player, at most", slice(1, None)):
        writes, sent, got = (max(e[part]) for e in (found.writes, found.sent, found.received))
        rows.append((who, f"{writes} writes, {sent / 1000:.0f} kB out, {got / 1000:.0f} kB in", ""))
    print_table((f"The reference fight on {len(found.sent)} phones", "Tallybones", "Target"), rows)


def print_table(head: tuple[str, ...], rows: list[tuple[str, ...]]) -> None:
    for cells in (head, ["---"] * len(head), *rows):
        print("|", " | ".join(cells), "|")
    print(flush=True)


main()
