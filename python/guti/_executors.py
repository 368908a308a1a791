"""Executors, which studies and proofs send their work to."""

from concurrent.futures import Executor
from typing import Protocol


class Cluster(Protocol):
    """Such as a Dask client."""

    def get_executor(self) -> Executor: ...


def as_executor(executor: Executor | Cluster) -> Executor:
    if isinstance(executor, type):
        raise TypeError(f"`executor` is a class. Make one first, as in {executor.__name__}().")
    if hasattr(executor, "get_executor"):
        return executor.get_executor()
    if not hasattr(executor, "submit"):
        raise TypeError("`executor` must be a concurrent.futures executor or a Dask client.")
    return executor
