"""Takes out the exports of Pyodide's WebAssembly that only C extensions would use.

There are thousands, and each costs download, parsing and linking at every start.
"""

import re
from collections import Counter
from collections.abc import Iterator

from tallybones.site.checkout import Files, SiteError

GLUE = "pyodide.asm.mjs"
HEADER = 8
IMPORTS, EXPORTS = 2, 7  # ids of a module's sections

_WORD = re.compile(r"[\w$]+")
_ASSIGNED = re.compile(r'(?<=[{;])([\w$]+)=Module\["\1"\]=wasmExports\["([\w$]+)"\](?:\.value)?;')


def trimmed(wasm: bytes, scripts: Files) -> tuple[bytes, Files]:
    """The module and its `scripts`, without what neither they nor the module itself refer to."""
    glue = scripts[GLUE].decode()
    if not _ASSIGNED.search(glue):
        raise SiteError(f"{GLUE} names its exports in a new way. See docs/performance.md.")
    sections = list(_sections(wasm))
    others = (script.decode() for name, script in scripts.items() if name != GLUE)
    mentions = Counter(_WORD.findall(" ".join((_ASSIGNED.sub("", glue), *others))))
    # The glue declares a variable for each export that it assigns, which is no use of it.
    mentions.subtract(variable for variable, _ in _ASSIGNED.findall(glue))
    imports = b"".join(body for kind, body in sections if kind == IMPORTS)

    def is_used(name: str) -> bool:
        # The module imports the addresses of some of its own functions, by name.
        imported = _number(len(name)) + name.encode() in imports
        return mentions[name] > 0 or mentions[f"_{name}"] > 0 or imported

    module = wasm[:HEADER]
    for kind, body in sections:
        kept = body
        if kind == EXPORTS:
            entries = [entry for name, entry in _exports(body) if is_used(name)]
            kept = _number(len(entries)) + b"".join(entries)
        module += bytes([kind]) + _number(len(kept)) + kept
    unused = {variable for variable, name in _ASSIGNED.findall(glue) if not is_used(name)}
    glue = _ASSIGNED.sub(lambda match: "" if match[1] in unused else match[0], glue)
    glue = re.sub(r"(?<=,)([\w$]+),", lambda match: "" if match[1] in unused else match[0], glue)
    return module, scripts | {GLUE: glue.encode()}


def _sections(wasm: bytes) -> Iterator[tuple[int, bytes]]:
    at = HEADER
    while at < len(wasm):
        size, start = _read_number(wasm, at + 1)
        yield wasm[at], wasm[start : start + size]
        at = start + size


def _exports(section: bytes) -> Iterator[tuple[str, bytes]]:
    """The exports in a section. Each is a name, a byte for its kind, and an index."""
    count, at = _read_number(section, 0)
    for _ in range(count):
        length, start = _read_number(section, at)
        _, end = _read_number(section, start + length + 1)
        yield section[start : start + length].decode(), section[at:end]
        at = end


def _read_number(data: bytes, at: int) -> tuple[int, int]:
    """A number in LEB128, and where it ends."""
    end = next(place for place in range(at, len(data)) if data[place] < 0x80) + 1
    return sum((byte & 0x7F) << 7 * place for place, byte in enumerate(data[at:end])), end


def _number(value: int) -> bytes:
    return bytes([value]) if value < 0x80 else bytes([value & 0x7F | 0x80]) + _number(value >> 7)
