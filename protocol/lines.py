"""Line input and output."""

import os
import sys
from collections.abc import Iterator
from threading import Lock

MAX_LINE = 1 << 20  # bytes, without the line's ending

_output_lock = Lock()


def read_lines() -> Iterator[tuple[str, bool]]:
    """Each stripped line of stdin that is not blank, and whether it is whole. A long one gives its start."""
    if not sys.stdin:  # it was closed before the start
        return
    read = sys.stdin.buffer.readline
    while data := read(MAX_LINE + 2):
        whole = len(data.rstrip(b"\r\n")) <= MAX_LINE
        rest = data
        while not whole and rest and not rest.endswith(b"\n"):
            rest = read(MAX_LINE)
        if line := data.decode("utf-8-sig", "surrogateescape").strip():
            yield line, whole


def send(text: str) -> None:
    """Writes one or more whole lines at once, from any thread. Ends the process if nobody is listening."""
    data = (text + "\n").encode("utf-8", "replace")
    with _output_lock:
        try:
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()
        except OSError:
            os._exit(0)


def shorten(message: str) -> str:
    """One short, printable line, though the message may quote anything."""
    words = [word if len(word) <= 100 else f"{word[:40]}...{word[-40:]}" for word in message.split()]
    text = " ".join(words)
    if len(text) > 300:
        text = f"{text[:190]} ... {text[-100:]}"
    return "".join(letter if letter.isprintable() else "?" for letter in text)
