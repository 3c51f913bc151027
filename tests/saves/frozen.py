"""What the tests of every released format share."""

import json
from dataclasses import MISSING, fields
from importlib import import_module
from pathlib import Path

from tallybones.saves.files import decode
from tallybones.saves.unpacking import unpack
from tallybones.web.upgrade import upgrade
from tests.saves.tabs import KEEPER, tab
from tests.web.phone import MemoryStorage

SAMPLES = Path(__file__).parent / "samples"


def sample(name):
    return unpack(decode((SAMPLES / name).read_bytes()), "File").parcels[0]


def stored(version):
    return tab(MemoryStorage(json.loads((SAMPLES / f"format-{version}-storage.json").read_bytes())))


def upgraded(version):
    """As the app leaves it after its first start."""
    upgrade(store := stored(version), KEEPER)
    return store


def record_called(name):
    module, _, record = name.rpartition(".")
    return getattr(import_module(f"tallybones.{module}"), record)


def empty_fields(record):
    return [
        each.name
        for each in fields(record)
        if not (each.default if each.default_factory is MISSING else each.default_factory())
    ]
