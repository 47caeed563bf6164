"""Reads text files, and replaces them all at once or not at all."""

from pathlib import Path

from engines.core.files import replace_file


def read_text(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig", errors="replace")


def replace_text(path: Path, text: str) -> None:
    replace_file(path, text.encode(errors="replace"))
