"""The app's icon in the sizes that phones ask for, and the sprite of the icons that views use."""

import re
from collections.abc import Iterable

from tallybones.site.checkout import NODE_MODULES, STATIC, Files, SiteError, run_tool


def app_icons() -> Files:
    rounded = (STATIC / "icon.svg").read_bytes()
    # Android and iOS cut their own corners.
    square = re.sub(rb'(id="ground"[^>]*) rx="\d+"', rb"\1", rounded)
    drawings = {
        "192@192.svg": rounded,
        "512@512.svg": rounded,
        "maskable@512.svg": square,
        "apple-touch@180.svg": square,
    }
    return {"icon.svg": rounded} | run_tool("icons", drawings)


def sprite(names: Iterable[str]) -> str:
    return "".join(
        f'<symbol id="i-{name}" viewBox="0 0 24 24">{_shapes(name)}</symbol>'
        for name in sorted(names)
    )


def _shapes(name: str) -> str:
    path = NODE_MODULES / "lucide-static" / "icons" / f"{name}.svg"
    if not path.exists():
        raise SiteError(f"Lucide has no icon called {name!r}.")
    inner = re.sub(r"(?s).*<svg[^>]*>|</svg>.*", "", path.read_text(encoding="utf-8"))
    return re.sub(r"\s*\n\s*", "", inner)
