"""Runs `plyworks` with a seventh game that has no artwork."""

import os
import sys
from pathlib import Path

HERE = Path(__file__).parent
PLYWORKS = [sys.executable, "-m", "plyworks.arena.main"]


def environment(**extra):
    plain = {name: value for name, value in os.environ.items() if "COLOR" not in name}
    return (
        plain | {"PYTHONPATH": os.pathsep.join([str(HERE), str(HERE.parents[2])]), "PYTHONUTF8": "1"} | extra
    )
