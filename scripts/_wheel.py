"""Hatchling's hook: builds the site into the wheel, so that using the wheel needs no Node."""

import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.folder = tempfile.TemporaryDirectory()
        if version == "editable":
            return
        sys.path.insert(0, str(Path(self.root, "py")))
        from tallybones.site.build import build_site
        from tallybones.site.checkout import write_tree

        write_tree(Path(self.folder.name), build_site())
        build_data["force_include"][self.folder.name] = "tallybones/site/built"

    def finalize(self, *_: Any) -> None:
        self.folder.cleanup()
