"""A proof's journal: a header, then a line of JSON for each position that has been examined."""

import json
from collections.abc import Callable, Iterable
from typing import Any

from plyworks.arena.ledger import Ledger, append
from plyworks.engines.core.errors import RecordError

FORMAT = "plyworks-proof"
VERSION = 1


def resume(ledger: Ledger, settings: dict[str, Any], add: Callable[[Any], None]) -> None:
    """Gives `add` each stored finding. An empty file gets its header."""
    header = {"format": FORMAT, "version": VERSION, **settings}
    data, first_line = ledger.contents(), json.dumps(header) + "\n"
    if first_line.encode().startswith(data):
        ledger.truncate(0)
        append(ledger, first_line)
        return
    _check_header(data.partition(b"\n")[0], header, str(ledger.name))
    for number, line in enumerate(data.split(b"\n")[1:-1], 2):
        try:
            add(json.loads(line))
        except (ValueError, TypeError, OverflowError, RecursionError):
            raise RecordError(f"line {number} of {ledger.name} is damaged; delete it to go on") from None
    ledger.mend()


def _check_header(line: bytes, header: dict[str, Any], name: str) -> None:
    try:
        stored = json.loads(line)
    except (ValueError, RecursionError):
        stored = None
    if not isinstance(stored, dict) or stored.get("format") != FORMAT:
        raise RecordError(f"{name} is not the journal of a proof")
    for field, value in header.items():
        if stored.get(field) != value:
            raise RecordError(f"{name} has {field.replace('_', ' ')} {stored.get(field)}, not {value}")


def store(ledger: Ledger, findings: Iterable[Any]) -> None:
    append(ledger, "".join(json.dumps(finding, separators=(",", ":")) + "\n" for finding in findings))
