import pytest

from tallybones.site.checkout import SiteError
from tallybones.site.exports import GLUE, trimmed

HEADER = b"\0asm\1\0\0\0"
NAMES = ("used", "spare", "own")


def module(*exports):
    """It imports the address of `own`, and exports each name as function 0."""
    imports = b"\1\x08GOT.func\3own\3\x7f\1"
    body = bytes([len(exports)]) + b"".join(bytes([len(e)]) + e.encode() + b"\0\0" for e in exports)
    return HEADER + b"\2" + bytes([len(imports)]) + imports + b"\7" + bytes([len(body)]) + body


def glue(*names):
    assigned = "".join(f'_{name}=Module["_{name}"]=wasmExports["{name}"];' for name in names)
    declared = "".join(f"_{name}," for name in names)
    return f"var a,{declared}z;function f(){{{assigned}}}_used()".encode()


def test_only_what_nothing_refers_to_is_taken_out():
    kept = module("used", "own"), {GLUE: glue("used", "own")}
    assert trimmed(module(*NAMES), {GLUE: glue(*NAMES)}) == kept


def test_another_script_can_keep_an_export():
    scripts = {GLUE: glue(*NAMES), "other.js": b"Module._spare()"}
    assert trimmed(module(*NAMES), scripts) == (module(*NAMES), scripts)


def test_glue_of_another_shape_stops_the_build():
    with pytest.raises(SiteError, match="names its exports in a new way"):
        trimmed(module(*NAMES), {GLUE: b"var a;"})
