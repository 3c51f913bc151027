"""The games' display type, out of the pinned npm packages, for static/css/4-type.css."""

from tallybones.site.checkout import NODE_MODULES, Files

WEIGHTS = {"bangers": 400, "grenze-gotisch": 700, "oxanium": 800}


def font_files() -> Files:
    return {f"{name}.woff2": _latin(name, weight) for name, weight in WEIGHTS.items()}


def _latin(name: str, weight: int) -> bytes:
    folder = NODE_MODULES / "@fontsource" / name / "files"
    return (folder / f"{name}-latin-{weight}-normal.woff2").read_bytes()
