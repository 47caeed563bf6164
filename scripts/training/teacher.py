"""Asks an engine process many small questions at once.

A search of a few nodes takes less time than a round trip, so questions are sent in batches.
"""

import subprocess
from collections.abc import Generator, Iterable, Sequence
from typing import NamedTuple

BATCH = 128  # the questions of one batch must fit in a pipe's buffer


class Answer(NamedTuple):
    score: int | None  # None for a mate
    pv: list[str]


# Yields (a position, the rest of its `go` command), and is sent the answers, best first.
Student = Generator[tuple[str, str], list[Answer], None]


def teach(command: Sequence[str], protocol: str, lines: int, students: Iterable[Student]) -> None:
    """Runs every student to its end."""
    waiting = iter(students)
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as teacher:
        assert teacher.stdin and teacher.stdout
        teacher.stdin.write(
            f"{protocol}\nsetoption name Hash value 1\nsetoption name MultiPV value {lines}\n"
        )
        asking: dict[Student, tuple[str, str]] = {}
        while True:
            while len(asking) < BATCH and (student := next(waiting, None)):
                if question := next(student, None):
                    asking[student] = question
            if not asking:
                return
            teacher.stdin.write("".join(f"position fen {fen}\ngo {go}\n" for fen, go in asking.values()))
            teacher.stdin.flush()
            for student, answers in [(student, _read_answers(teacher.stdout)) for student in asking]:
                try:
                    asking[student] = student.send(answers)
                except StopIteration:
                    del asking[student]


def _read_answers(output: Iterable[str]) -> list[Answer]:
    latest: dict[str, tuple[str, str]] = {}
    for line in output:
        if line.startswith("bestmove"):
            return [_parse(score, pv) for score, pv in latest.values()]
        head, found, pv = line.partition(" pv ")
        if found:
            rank, _, score = head.partition(" multipv ")[2].partition(" score ")
            latest[rank] = score, pv
    raise OSError("the teacher ended before it answered")


def _parse(score: str, pv: str) -> Answer:
    kind, value, _ = score.split(None, 2)
    return Answer(int(value) if kind == "cp" else None, pv.split())
