"""Writes the site into a folder without harming what else is there."""

import re
import shutil
from pathlib import Path

from tallybones.site.checkout import Files, SiteError, write_tree

RELEASE_FOLDER = re.compile(r"(app|vendor)-[0-9a-f]{12}")


def export(site: Files, folder: Path) -> None:
    """Write `site` over an earlier export, if there is one. Other files, such as CNAME, stay."""
    earlier = [path for path in folder.glob("*/") if RELEASE_FOLDER.fullmatch(path.name)]
    clashes = [name for name in site if (folder / name).exists()]
    if clashes and not earlier:
        raise SiteError(f"{folder / clashes[0]} is not from Tallybones. Choose another folder.")
    try:
        for path in earlier:
            shutil.rmtree(path)
        write_tree(folder, site)
    except OSError as error:
        raise SiteError(f"Cannot write to {folder}: {error.strerror}.") from error
