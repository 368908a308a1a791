"""Plays level 5 against OpenSpiel's C++ MCTS at Kalah and Oware, with the same time a move.

usage: match_openspiel.py PATH/TO/guti [GAMES] [MILLISECONDS]
"""

import subprocess
import sys
import time
from typing import Any

import pyspiel

from check_openspiel import GAMES, move_name


def best_move(engine: "subprocess.Popen[str]", moves: list[str], milliseconds: int) -> str:
    """Asks Guti over UGI."""
    assert engine.stdin and engine.stdout
    print(
        f"position startpos moves {' '.join(moves)}\ngo movetime {milliseconds}",
        file=engine.stdin,
        flush=True,
    )
    word, move = next(line for line in engine.stdout if not line.startswith("info depth")).split(maxsplit=1)
    if word != "bestmove":
        raise RuntimeError(f"Guti answered: {word} {move}")
    return move.strip()


def mcts(game: Any, seed: int, milliseconds: int) -> Any:
    """UCT with random rollouts and its solver on, limited by time alone."""
    return pyspiel.MCTSBot(
        game,
        pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=seed),
        uct_c=2,
        max_simulations=10**9,
        max_memory_mb=1000,
        solve=True,
        seed=seed,
        verbose=False,
        max_wall_clock_time=milliseconds / 1000,
    )


def play_match(guti: str, name: str, games: int, milliseconds: int) -> None:
    """Prints one row. OpenSpiel is the referee."""
    game, results, played = pyspiel.load_game(GAMES[name]), [], set()
    seconds: dict[bool, list[float]] = {True: [], False: []}
    command = [guti, "engine", name, "--reading", "openspiel"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as engine:
        for number in range(games):
            state, rival, seat = game.new_initial_state(), mcts(game, number, milliseconds), number % 2
            moves: list[str] = []
            while not state.is_terminal():
                actions = {move_name(name, state, action): action for action in state.legal_actions()}
                is_ours, started = state.current_player() == seat, time.perf_counter()
                action = actions[best_move(engine, moves, milliseconds)] if is_ours else rival.step(state)
                seconds[is_ours].append(time.perf_counter() - started)
                moves.append(move_name(name, state, action))
                state.apply_action(action)
            results.append(state.returns()[seat])
            played.add(tuple(moves))
    won, drawn, lost = (results.count(result) for result in (1, 0, -1))
    ours, theirs = (1000 * sum(each) / len(each) for each in seconds.values())
    score = (won + drawn / 2) / games
    print(f"| {name} | {won} | {drawn} | {lost} | {score:.1%} | {len(played)} | {ours:.1f} | {theirs:.1f} |")


def main(guti: str, games: str = "100", milliseconds: str = "20") -> None:
    """Prints a table."""
    print("| Game | Won | Drawn | Lost | Score | Distinct games | Guti's ms | MCTS's ms |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    for name in GAMES:
        play_match(guti, name, int(games), int(milliseconds))


if __name__ == "__main__":
    main(*sys.argv[1:])
