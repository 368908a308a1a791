"""One batched tree search of AlphaZero's kind, in Oware, on Guti and on OpenSpiel in turn on one thread.

usage: benchmark_tree_search.py, with a release build of the guti package installed
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import random
import statistics
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import pyspiel
from numpy.typing import NDArray

import guti

ROUNDS, SIMULATIONS, HIDDEN, OPENING = 5, 100, 64, 20

Array = NDArray[Any]
# Observations, masks, movers, which games are over, and their results for the mover.
Leaves = tuple[Array, Array, Array, Array, Array]


def encode_openspiel(states: list[Any]) -> Leaves:
    over = [state.is_terminal() for state in states]
    movers = [0 if ended else state.current_player() for state, ended in zip(states, over, strict=True)]
    rows = list(zip(states, movers, over, strict=True))
    return (
        np.array([state.observation_tensor(mover) for state, mover, _ in rows], np.float32),
        np.array([state.legal_actions_mask(mover) for state, mover, _ in rows], np.bool_),
        np.array(movers),
        np.array(over),
        np.array([state.returns()[0] if ended else 0 for state, _, ended in rows]),
    )


def search(roots: list[Any], child: Callable[[Any, int], Any], encode: Callable[[list[Any]], Leaves]) -> None:
    """The trees are arrays. Each simulation adds a leaf to every tree, and one network values them all."""
    observation, mask, *_ = encode(roots)
    size, actions, chance = len(roots), mask.shape[1], np.random.default_rng(0)
    inner = chance.normal(0, 0.02, (observation.shape[1], HIDDEN)).astype(np.float32)
    outer = chance.normal(0, 0.02, (HIDDEN, actions + 1)).astype(np.float32)
    nodes = size * (SIMULATIONS + 1)
    prior, visits, total = (np.zeros((nodes, actions), np.float32) for _ in range(3))
    children, sign, is_over = np.zeros((nodes, actions), np.int64), np.zeros(nodes), np.zeros(nodes, np.bool_)
    states: list[Any] = []

    def add(leaves: list[Any]) -> Array:
        """Gives their values for the first side."""
        observation, mask, movers, over, results = encode(leaves)
        new, output = slice(len(states), len(states) + size), np.maximum(observation @ inner, 0) @ outer
        weights = np.exp(output[:, :actions])
        prior[new] = np.where(mask, weights / weights.sum(axis=1, keepdims=True), -np.inf)
        sign[new], is_over[new] = 1 - 2 * movers, over
        states.extend(leaves)
        return np.asarray(sign[new] * np.where(over, results, np.tanh(output[:, actions])))

    add(roots)
    for _ in range(SIMULATIONS):
        trees, at, path = np.arange(size), np.arange(size), []
        parents, taken = np.empty(size, np.int64), np.empty(size, np.int64)
        while len(trees):
            seen = visits[at]
            scores = (total[at] + prior[at] * np.sqrt(seen.sum(axis=1, keepdims=True) + 1)) / (seen + 1)
            parents[trees], taken[trees] = at, (action := scores.argmax(axis=1))
            path.append((trees, at, action))
            below = children[at, action]
            goes_on = (below > 0) & ~is_over[below]
            trees, at = trees[goes_on], below[goes_on]
        children[parents, taken] = len(states) + np.arange(size)
        values = add(
            [
                child(states[parent], action)
                for parent, action in zip(parents.tolist(), taken.tolist(), strict=True)
            ]
        )
        for trees, at, action in path:
            visits[at, action] += 1
            total[at, action] += values[trees] * sign[at]


def rate(
    start: Any, size: int, child: Callable[[Any, int], Any], encode: Callable[[list[Any]], Leaves]
) -> float:
    """Thousands of simulations a second, from the same random openings in either library."""
    chance, roots = random.Random(0), list[Any]()
    while len(roots) < size:
        state = start
        for _ in range(OPENING):
            state = child(state, chance.choice(state.legal_actions())) if state.legal_actions() else state
        roots += [state] if state.legal_actions() else []
    began = time.perf_counter()
    search(roots, child, encode)
    return size * SIMULATIONS / (time.perf_counter() - began) / 1000


def main() -> None:
    ours, theirs = guti.load("oware", "openspiel").start(), pyspiel.load_game("oware").new_initial_state()
    print("| Trees | Guti | OpenSpiel | Ratio |\n|--:|--:|--:|--:|")
    for size in (64, 256, 1024):
        rounds = [
            (
                rate(ours, size, guti.State.play, guti.encode),
                rate(theirs, size, pyspiel.State.child, encode_openspiel),
            )
            for _ in range(ROUNDS)
        ]
        rates = (f"{statistics.median(column):.0f}" for column in zip(*rounds, strict=True))
        ratio = statistics.median(one / other for one, other in rounds)
        print(f"| {size:,} | {' | '.join(rates)} | {ratio:.1f} |")


if __name__ == "__main__":
    main()
