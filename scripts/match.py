"""Plays two engines against each other with the same time a move, and prints a row of the table in
`docs/opponent.md`. Each pair of games shares four random first moves, and swaps the seats.

RIVAL is a command: another build's `guti engine GAME`, or with --aalina that program's service.
The processor time is read from /proc, so this runs on Linux.
"""

import argparse
import math
import os
import shlex
import subprocess
from pathlib import Path

RANDOM_MOVES = 4
HOLES = [f"{column}1" for column in "abcdef"] + [f"{column}2" for column in "fedcba"]
AALINA_MOVES = dict(zip(HOLES, "ABCDEFabcdef", strict=True))


class Engine:
    """A program that speaks UGI."""

    new_game = "uginewgame"

    def __init__(self, command: list[str]) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.moves = 0

    def ask(self, lines: str, answer: str) -> str:
        """The word after the first word of the answer."""
        assert self.process.stdin and self.process.stdout
        print(lines, file=self.process.stdin, flush=True)
        for line in self.process.stdout:
            if line.startswith(answer):
                return [*line.split(), ""][1]
        raise RuntimeError(f"{self.process.args!r} ended without an answer to: {lines}")

    def position(self, moves: list[str]) -> str:
        return f"position startpos moves {' '.join(moves)}"

    def choose(self, moves: list[str], limit: str) -> str:
        self.ask(f"{self.position(moves)}\nisready", "readyok")
        move = self.ask(f"go {limit}", "bestmove")
        self.moves += 1
        return move

    def query(self, moves: list[str], question: str) -> str:
        return self.ask(f"{self.position(moves)}\nquery {question}", "response")

    def seconds(self) -> float:
        """The processor time of all its threads."""
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rsplit(")", 1)[1].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


class Aalina(Engine):
    """It speaks UCI, with a letter for each move."""

    new_game = "ucinewgame"

    def position(self, moves: list[str]) -> str:
        return f"position startpos moves {''.join(AALINA_MOVES[move] for move in moves)}"

    def choose(self, moves: list[str], limit: str) -> str:
        letter = super().choose(moves, limit)
        return next(move for move, each in AALINA_MOVES.items() if each == letter)


def openings(referee: Engine, count: int) -> list[list[str]]:
    """Level 1 plays almost at random. No two are the same, unless the game has too few."""
    found: dict[tuple[str, ...], None] = {}
    for seed in range(50 * count):
        moves: list[str] = []
        referee.ask(f"setoption name seed value {seed}\nisready", "readyok")
        while len(moves) < RANDOM_MOVES and referee.query(moves, "gameover") == "false":
            moves.append(referee.choose(moves, "nodes 1000"))
        found[tuple(moves)] = None
        if len(found) == count:
            break
    return [list(moves) for moves in (list(found) * count)[:count]]


def play(referee: Engine, seats: list[tuple[Engine, str]], moves: list[str], most_moves: int) -> float:
    """The first seat's score. An unfinished game counts as a draw."""
    for engine, _ in seats:
        engine.ask(f"{engine.new_game}\nisready", "readyok")
    while len(moves) < most_moves and referee.query(moves, "gameover") == "false":
        engine, limit = seats[referee.query(moves, "p1turn") == "false"]
        moves = [*moves, engine.choose(moves, limit)]
    return {"p1win": 1.0, "p2win": 0.0}.get(referee.query(moves, "result"), 0.5)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("guti")
    parser.add_argument("game", help="with any options, in one argument")
    parser.add_argument("rival")
    parser.add_argument("--aalina", action="store_true")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--ms", type=int, default=20)
    parser.add_argument("--rival-go", help="its own limit, such as `nodes 40000`, to even out the time")
    parser.add_argument("--most-moves", type=int, default=300)
    options = parser.parse_args()
    command = [options.guti, "engine", *shlex.split(options.game)]
    referee, own = Engine([*command, "--level", "1"]), Engine(command)
    rival = (Aalina if options.aalina else Engine)(shlex.split(options.rival))
    seats = [(own, f"movetime {options.ms}"), (rival, options.rival_go or f"movetime {options.ms}")]
    starts = openings(referee, options.games // 2)

    # A game that does not count lets Java compile itself.
    play(referee, seats, starts[0], options.most_moves)
    before = [(engine.seconds(), engine.moves) for engine in (own, rival)]
    pairs = [
        (
            play(referee, seats, start, options.most_moves),
            1 - play(referee, seats[::-1], start, options.most_moves),
        )
        for start in starts
    ]
    used = [
        1000 * (engine.seconds() - seconds) / (engine.moves - moves)
        for engine, (seconds, moves) in zip((own, rival), before, strict=True)
    ]
    for engine in (referee, own, rival):
        engine.process.kill()

    # The two games of a pair are not independent, so the interval rests on pairs.
    means, scores = [sum(pair) / 2 for pair in pairs], [score for pair in pairs for score in pair]
    mean = sum(means) / len(means)
    margin = 1.96 * math.sqrt(sum((each - mean) ** 2 for each in means) / (len(means) - 1) / len(means))
    results = " | ".join(str(scores.count(score)) for score in (1, 0.5, 0))
    score = f"{100 * mean:.0f}% ± {100 * margin:.0f}"
    print(f"| {options.game} | {used[0]:.1f}, {used[1]:.1f} | {results} | {score} |")


if __name__ == "__main__":
    main()
