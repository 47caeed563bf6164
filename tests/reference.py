"""Results from outside programs, which are kept beside the checkout and not in it."""

import csv
from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[2] / "shared" / "data"


def reference(name):
    """The file or folder of that name; without it, the test skips."""
    if not (FOLDER / name).exists():
        pytest.skip(f"the reference data ../shared/data/{name} is absent")
    return FOLDER / name


def reference_lines(name):
    return reference(name).read_text("utf-8").splitlines()


def reference_rows(name):
    """Of a tab-separated file with a header."""
    return list(csv.DictReader(reference_lines(name), delimiter="\t"))
