"""What the tests of every released format share."""

import json
import re
from dataclasses import MISSING, fields
from importlib import import_module
from pathlib import Path

from tallybones.saves.files import decode
from tallybones.saves.parcel_reader import unpack
from tallybones.web.upgrade import upgrade
from tests.saves.tabs import KEEPER, tab
from tests.web.phone import MemoryStorage

SAMPLES = Path(__file__).parent / "samples"
RENAMED = {
    "live.link.Link": "live.link_record.LinkRecord",
    "play.prepared.Encounter": "play.scenes.Scene",
    "play.prepared.Squad": "play.scenes.Squad",
    "play.rbf.magic.Cast": "play.rbf.magic.CastSpell",
    "play.source.Given": "play.roll_input.Answers",
    "play.source.GivenDice": "play.roll_input.GivenDice",
    "play.tables.Summary": "play.tables.FightSummary",
}


def sample(name):
    return unpack(decode((SAMPLES / name).read_bytes()), "File").parcels[0]


def stored(version):
    return tab(MemoryStorage(json.loads((SAMPLES / f"format-{version}-storage.json").read_bytes())))


def upgraded(version):
    """As the app leaves it after its first start."""
    upgrade(store := stored(version), KEEPER)
    return store


def todays_name(name):
    """The samples name each record by where it stood in their own release."""
    module, _, record = RENAMED.get(name, name).rpartition(".")
    module = re.sub(r"^play\.(rbf|sof|monster)\.", r"games.\1.", module)
    module = re.sub(r"rbf\.(checks|combat|crafting|hacking|magic)$", r"rbf.moves.\1", module)
    return f"{module}.{record}"


def record_called(name):
    module, _, record = todays_name(name).rpartition(".")
    return getattr(import_module(f"tallybones.{module}"), record)


def empty_fields(record):
    return [
        each.name
        for each in fields(record)
        if not (each.default if each.default_factory is MISSING else each.default_factory())
    ]


def holds(new, old):
    """All of `old`, unchanged. A later format may have more fields."""
    if isinstance(old, dict):
        return all(name in new and holds(new[name], part) for name, part in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old
