"""A picked file as text, whatever it is for."""

from tallybones.rules.refusal import Refusal

MAX_BYTES = 5 * 1024 * 1024  # of a file, a paste, or what its codes unpack to
LIBRARY = "charset_normalizer"  # a pack of its own, which must be loaded before `decode`
# Without "ascii" the library does not stop at sound UTF-8, and may prefer Windows-1252.
ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
ENCODINGS += ["utf_32", "utf_32_le", "utf_32_be"]


def check_size(size: int, field: str) -> None:
    if size > MAX_BYTES:
        raise Refusal(field, "is larger than the limit of 5 MB.")


def decode(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # Not preemptive, since a note that mentions a charset declares nothing.
    best = from_bytes(data, cp_isolation=ENCODINGS, preemptive_behaviour=False).best()
    if best is None:
        raise Refusal(
            "File", "is not plain text. If it is a zip or a document, pick the text file itself."
        )
    return str(best)
