"""Annotates games side by side. The engines do the work, so a thread for each is enough."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue
from threading import Event
from typing import NamedTuple, Self

from plyworks.adapters.records import Tree
from plyworks.arena.pool import Pool
from plyworks.arena.shared.review import review, searcher
from plyworks.arena.shared.thinker import Thinker
from plyworks.protocol.client import EngineError


class Job(NamedTuple):
    place: int  # in the file, from 0
    tree: Tree
    error: str = ""  # why it could not be finished


class Annotator:
    """`advance` is told each share of a game that is done. Leaving abandons the games in hand."""

    def __init__(self, engines: int, threads: int, seconds: float, advance: Callable[[float], None]) -> None:
        self.threads, self.seconds, self.advance = threads, seconds, advance
        self.thinkers = [Thinker() for _ in range(engines)]
        self.idle: SimpleQueue[Thinker] = SimpleQueue()
        for thinker in self.thinkers:
            self.idle.put(thinker)
        self.pool = Pool(ThreadPoolExecutor(engines), lambda: engines)
        self.unwanted = Event()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.unwanted.set()
        for thinker in self.thinkers:
            thinker.stop()
        self.pool.executor.shutdown()
        for thinker in self.thinkers:
            thinker.close()

    def run(self, jobs: Iterable[Job]) -> Iterator[Job]:
        """Each job as it ends, its tree annotated."""
        return self.pool.run(self._annotate, jobs)

    def _annotate(self, job: Job) -> Job:
        thinker, tree = self.idle.get(), job.tree
        share = 1 / (len(tree.moves) + 1)
        search = searcher(thinker, self.seconds, self.unwanted, self.threads)
        try:
            for _ in review(tree, tree.root.end(), search):
                if self.unwanted.is_set():
                    break
                self.advance(share)
        except EngineError as error:
            return job._replace(error=str(error))
        finally:
            self.idle.put(thinker)
        return job
