"""Turns files into text, and replaces them all at once or not at all."""

import codecs
from contextlib import suppress
from pathlib import Path

from plyworks.adapters.records import sgf
from plyworks.engines.core.errors import RecordError
from plyworks.engines.core.files import replace_file

# What a file that is not UTF-8 and declares nothing may be in, the likelier first: PGN's and SGF's standards
# name Latin-1. A few names cannot tell more charsets apart.
CHARSETS = ["cp1252", "cp1251", "utf_16", "utf_16_le", "utf_32"]


def decode(data: bytes) -> str:
    parts = [(data, "utf-8")] if data.startswith(codecs.BOM_UTF8) else sgf.by_charset(data)
    return tidy("".join(_decode(*part) for part in parts))


def _decode(data: bytes, declared: str) -> str:
    with suppress(UnicodeError, LookupError):
        if "\0" not in (text := data.decode(declared)):
            return text
    from charset_normalizer import from_bytes  # slow to import, and seldom needed

    guesses = from_bytes(data, cp_isolation=CHARSETS, threshold=1)
    if not guesses:
        raise RecordError("this is not text in a known charset: save it as UTF-8")
    return str(min(guesses, key=lambda guess: (guess.chaos, CHARSETS.index(guess.encoding))))


def tidy(text: str) -> str:
    """Without a byte order mark, and with one kind of line end."""
    if "\0" in text:
        raise RecordError("this is not a text file")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.removeprefix("\ufeff")


def read_text(path: Path) -> str:
    return decode(path.read_bytes())


def replace_text(path: Path, text: str) -> None:
    replace_file(path, text.encode(errors="backslashreplace"))
