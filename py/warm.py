"""What runs just before the snapshot is taken. Whatever it imports, later starts get for free."""

import gc
import importlib

import tallybones.web.app  # noqa: F401
from tallybones.web.shell import warm_up

warm_up()
for name in ("icepool", "segno"):
    importlib.import_module(name)

# All of this lives for ever, so the collector need not walk it in the middle of a tap.
gc.collect()
gc.freeze()
