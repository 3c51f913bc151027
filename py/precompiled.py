"""Gives `dataclasses` its methods ready compiled. Import it before the app.

`dataclasses` writes each class's methods as source and passes that to `exec`, which is half the
time of importing the app. `site/tools/bytecode.py` has compiled what the first screen needs.
"""

import dataclasses
import marshal
import sys
from importlib.util import source_hash
from types import CodeType
from typing import Any

_loader: Any = sys.modules[__name__].__loader__
BY_HASH: dict[bytes, CodeType] = marshal.loads(_loader.get_data("precompiled.marshal"))


def _exec(source: str, module: dict[str, Any], made: dict[str, Any]) -> None:
    exec(BY_HASH.get(source_hash(source.encode()), source), module, made)


vars(dataclasses)["exec"] = _exec
