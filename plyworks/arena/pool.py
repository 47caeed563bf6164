"""Runs tasks in local processes or on a Dask cluster. Matches and training scripts share it."""

import logging
import multiprocessing
import os
import signal
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
    wait,
)
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib import import_module
from itertools import islice
from threading import Thread
from typing import Any, TypeVar

from plyworks.engines.core.errors import InputError

T = TypeVar("T")
R = TypeVar("R")


@dataclass(frozen=True)
class Pool:
    executor: Executor
    width: Callable[[], int]  # how many tasks may run at once; a cluster's changes

    def run(self, function: Callable[[T], R], tasks: Iterable[T]) -> Iterator[R]:
        """Each task's result once, as it finishes. A task is drawn only when there is room to run it."""
        waiting = iter(tasks)
        running: set[Future[R]] = set()
        done: set[Future[R]] = set()
        while True:
            room = max(self.width() - len(running), 0)
            running |= {self.executor.submit(function, task) for task in islice(waiting, room)}
            for future in done:  # after the refill, so that workers do not wait while results are stored
                yield future.result()
            if not running:
                return
            done, running = wait(running, return_when=FIRST_COMPLETED)


def _nothing() -> None:
    pass


@contextmanager
def open_pool(
    workers: int | None = None, scheduler: str | None = None, cleanup: Callable[[], None] = _nothing
) -> Iterator[Pool]:
    """`workers` defaults to one process, or to the whole cluster.

    Leaving abandons the running tasks and calls `cleanup` in every worker. All callables must pickle.
    """
    with _cluster(scheduler, workers, cleanup) if scheduler else _local(workers or 1, cleanup) as pool:
        yield pool


@contextmanager
def _local(workers: int, cleanup: Callable[[], None]) -> Iterator[Pool]:
    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    executor = ProcessPoolExecutor(workers, context, _start_worker, (lifeline, cleanup))
    try:
        yield Pool(executor, lambda: workers)
    except BrokenExecutor:
        raise OSError("a worker process died") from None
    finally:
        held.close()
        executor.shutdown()


def _start_worker(lifeline: Any, cleanup: Callable[[], None]) -> None:
    """The worker ends when the other end of `lifeline` closes, as it does even if the parent is killed."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        try:
            cleanup()
        finally:
            os._exit(0)

    for number in (signal.SIGINT, signal.SIGTERM):  # sent to the whole group, they would skip the cleanup
        signal.signal(number, lambda *_: None)
    Thread(target=watch, daemon=True).start()


@contextmanager
def _cluster(address: str, workers: int | None, cleanup: Callable[[], None]) -> Iterator[Pool]:
    try:
        distributed = import_module("distributed")
        distributed.comm.get_address_host(address)
        logging.getLogger("distributed").setLevel(logging.CRITICAL)  # it logs tracebacks of what it raises
        client = distributed.Client(address, timeout=10, set_as_default=False)
    except ImportError:
        raise InputError("a Dask cluster needs its library: pip install distributed") from None
    except ValueError as error:
        raise InputError(f"'{address}' is not a scheduler's address: {error}") from None
    executor = client.get_executor(pure=False)
    try:
        yield Pool(executor, lambda: workers or max(sum(client.nthreads().values()), 1))
    except distributed.KilledWorker:
        raise OSError("one task has killed several workers") from None
    except (CancelledError, distributed.comm.CommClosedError):
        raise OSError(f"lost the scheduler at {address}") from None
    finally:
        if client.status == "running":
            with suppress(OSError):
                executor.shutdown(wait=False)
                client.run(cleanup, on_error="ignore")
        client.close()
