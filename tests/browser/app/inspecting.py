"""What is asked of every screen: that it fits, and that axe finds nothing."""

from pathlib import Path

MISFITS = """() => {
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
VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations.map(
    (each) => `${each.id}: ${each.nodes[0].html.slice(0, 120)}`)"""


def misfits(page):
    """By size of screen. The page is left at the last."""
    found = {}
    for name, (width, height) in SIZES.items():
        page.set_viewport_size({"width": width, "height": height})
        if wrong := page.evaluate(MISFITS):
            found[name] = wrong[:3]
    return found


def violations(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())
    return page.evaluate(VIOLATIONS)
