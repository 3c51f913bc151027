"""What the app is measured against."""

from tallybones.site.checkout import NODE_MODULES, Files, inside, read_tree

PLAIN = {
    "index.html": b"""<!doctype html>
<html data-ready><meta name="viewport" content="width=device-width"><h1>Plain</h1></html>"""
}

ONE_BUTTON = {
    "index.html": b"""<!doctype html>
<meta name="viewport" content="width=device-width">
<h1>Plain</h1>
<button>Roll</button>
<script>
document.querySelector("button").onclick = () => {
    document.querySelector("h1").textContent = Math.random();
};
</script>"""
}

STOCK_PAGE = b"""<!doctype html>
<meta name="viewport" content="width=device-width">
<link rel="stylesheet" href="pyscript/core.css">
<script type="module" src="pyscript/core.js"></script>
<h1>Stock</h1>
<script type="py" config='{"interpreter": "./pyodide/pyodide.mjs"}'>
from pyscript import document
document.documentElement.setAttribute("data-ready", "")
</script>"""


def stock() -> Files:
    """An empty, self-hosted PyScript page on the versions that the app uses."""
    return {
        "index.html": STOCK_PAGE,
        **inside("pyscript", read_tree(NODE_MODULES / "@pyscript/core/dist", "*s")),
        **inside("pyodide", read_tree(NODE_MODULES / "pyodide", "py*")),
    }
