"""What is asked of every screen: that it fits, and that axe finds nothing."""

from pathlib import Path

from playwright.sync_api import expect

from tests.chromium import PHONE

MISFITS = """(fontSize) => {
    document.documentElement.style.fontSize = fontSize;
    const found = [];
    const { clientWidth, scrollWidth } = document.documentElement;
    if (scrollWidth > clientWidth || innerWidth > clientWidth) found.push("scrolls sideways");
    for (const each of document.querySelectorAll("a, button, summary, select, textarea, input")) {
        const box = (each.type === "file" ? each.parentElement : each).getBoundingClientRect();
        const name = each.ariaLabel ?? each.textContent.slice(0, 30);
        if (!box.width) continue;
        if (Math.min(box.width, box.height) < 43.9) found.push(`${name} is small`);
        if (box.left < 0 || box.right > clientWidth + 0.5) found.push(`${name} is off the side`);
        if (each.matches("[data-roll], #nav a") && (box.top < 0 || box.bottom > innerHeight + 0.5))
            found.push(`${name} is out of reach`);
    }
    return found;
}"""
SIZES = {"small": (320, 568), "phone": (390, 844), "sideways": (667, 375), "laptop": (1280, 800)}
AXE = Path(__file__).parents[3] / "node_modules/axe-core/axe.min.js"
VIOLATIONS = """async (options) => {
    const { violations } = await axe.run({ resultTypes: ["violations"], ...options });
    return violations.map((each) => `${each.id}: ${each.nodes[0].html.slice(0, 120)}`);
}"""
# The dark scheme changes nothing but colours.
SCHEMES = {"dark": {"runOnly": ["color-contrast", "link-in-text-block"]}, "light": {}}


def axe_violations(page, scheme):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())
    page.emulate_media(color_scheme=scheme)
    expect(page.locator("html")).to_have_attribute("data-scheme", scheme)
    return page.evaluate(VIOLATIONS, SCHEMES[scheme])


def flaws(page):
    """By colour scheme for axe, and by size of screen and of text for the fit."""
    found = {}
    for scheme in SCHEMES:
        found[scheme] = axe_violations(page, scheme)
    for name, (width, height) in SIZES.items():
        page.set_viewport_size({"width": width, "height": height})
        for text_size in "200%", "100%":
            found[f"{name}, {text_size}"] = page.evaluate(MISFITS, text_size)[:3]
    page.set_viewport_size(PHONE["viewport"])
    return {name: wrong for name, wrong in found.items() if wrong}
