"""Replaces a file all at once, or not at all."""

import os
from pathlib import Path


def replace_file(path: Path, data: bytes) -> None:
    """After a full disk or a crash, the old file is still whole. A link is followed, and the mode is kept."""
    target = path.resolve()
    if target.exists() and not target.is_file():
        raise OSError(f"cannot save {path}: it is not a regular file")
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        raise OSError(f"cannot save {path}: {error.strerror}") from error
    finally:
        if draft.exists():
            draft.unlink()
