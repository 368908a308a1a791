"""Proofs of who wins, on this machine's threads or on any executor."""

import functools
import json
import os
import pickle
import threading
import time
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait

from guti import _native
from guti._arguments import MOST_32, of_kind, whole, whole_or_none
from guti._executors import Cluster, as_executor
from guti._game import Game, GameName, State, open_game
from guti.types import Proof

SECONDS_BETWEEN_SAVES = 60
# After this many failures in a row, with no answer between them, the fault is not a lost worker's.
MOST_FAILURES = 5
WORKER_MEGABYTES = 1000

_making_a_worker = threading.Lock()


def prove(
    subject: State | Game | GameName,
    /,
    *,
    nodes: int | None = None,
    every_move: bool = False,
    verify: bool = False,
    threads: int | None = None,
    memory_mb: int | None = None,
    executor: Executor | Cluster | None = None,
    jobs: int | None = None,
) -> Proof:
    """Proves who wins a game or a state, as `guti prove --json` does. A later call goes on from there.

    With an `executor`, or a Dask client, its workers search and verify. They need only this package, and each
    takes up to `memory_mb`. `jobs` is how many work at once: by default a Dask cluster's threads, or else
    this machine's cores. A job whose worker is lost goes out again.
    """
    if isinstance(subject, State):
        state = subject
    else:
        game, reached = (subject, None) if isinstance(subject, Game) else open_game(subject, None, [])
        state = game.start(reached)
    megabytes = whole_or_none("memory_mb", memory_mb, 1, MOST_32)
    nodes, threads = whole_or_none("nodes", nodes), whole_or_none("threads", threads, 1, 1024)
    if executor is None and jobs is not None:
        raise ValueError("`jobs` is for an executor. Give `threads` in its place.")
    if executor is not None and threads is not None:
        raise ValueError("an executor has its own workers. Leave out `threads`, or give `jobs`.")
    prover = _native.Prover(state._native, threads, megabytes and megabytes * 1_000_000)
    try:
        run: Callable[[], None] = prover.run
        if executor is not None:
            order = pickle.dumps((state, prover.weights, megabytes or WORKER_MEGABYTES))
            most_out = _width(executor) if jobs is None else whole("jobs", jobs, 1, 100_000)
            run = functools.partial(_send_out, prover, order, as_executor(executor), most_out)
        prover.plan_search(nodes, of_kind("every_move", every_move, bool))
        run()
        if verify:
            prover.plan_check()
            run()
        proof: Proof = json.loads(prover.findings())
        return proof
    finally:
        prover.close()


def _width(executor: Executor | Cluster) -> int:
    threads = sum(executor.nthreads().values()) if hasattr(executor, "nthreads") else 0
    return threads or os.cpu_count() or 1


def _send_out(prover: _native.Prover, order: bytes, executor: Executor, most_out: int) -> None:
    out: dict[Future[str], str] = {}
    failures, saved_at = 0, time.monotonic()
    try:
        while True:
            while len(out) < most_out and (job := prover.next_job()):
                out[executor.submit(answer_job, order, job)] = job
            if not out:
                return
            # On Windows, only a wait that times out lets Ctrl-C through.
            for future in wait(out, timeout=0.5, return_when=FIRST_COMPLETED).done:
                job = out.pop(future)
                if not future.cancelled() and future.exception() is None:
                    failures = 0
                    prover.receive(future.result())
                    continue
                failures += 1
                prover.take_back(job)
                if failures > MOST_FAILURES * most_out or (
                    not future.cancelled() and isinstance(future.exception(), BrokenExecutor | ValueError)
                ):
                    future.result()
            if time.monotonic() - saved_at > SECONDS_BETWEEN_SAVES:
                prover.save()
                saved_at = time.monotonic()
    finally:
        for future in out:
            future.cancel()
        prover.save()


@functools.lru_cache(maxsize=1)
def _worker(order: bytes) -> _native.ProofWorker:
    state, weights, megabytes = pickle.loads(order)
    return _native.ProofWorker(state._native, weights, megabytes * 1_000_000)


def answer_job(order: bytes, job: str) -> str:
    """What a worker runs. The threads of one process share a memo and a table, which last from job to job."""
    with _making_a_worker:
        worker = _worker(order)
    return worker.answer(job)
