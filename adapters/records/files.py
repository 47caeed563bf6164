"""Reads text files, and replaces them all at once or not at all."""

import os
import shutil
from pathlib import Path


def read_text(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig", errors="replace")


def replace_text(path: Path, text: str) -> None:
    target = path.resolve()
    if target.exists() and not target.is_file():
        raise OSError(f"cannot save {path}: it is not a regular file")
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        with draft.open("w", encoding="utf-8", errors="replace", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(f"cannot save {path}: {error.strerror}") from error
    finally:
        if draft.exists():
            draft.unlink()
