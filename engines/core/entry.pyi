from typing import TypeAlias

from engines.core.bits import Struct

LOWER: int
UPPER: int
EXACT: int
ON_PV: int

class Entry(Struct):
    check: int
    move: int
    score: int
    static_eval: int
    depth: int
    flags: int

EntryPtr: TypeAlias = Entry

def clear_entry(entry: EntryPtr) -> None: ...
