"""Thirty players at once on one server, each against the strongest level.

Usage: benchmark_classroom.py GUTI [SECONDS]

Times the requests that need no search, first with nobody searching and then with everybody.
"""

import gzip
import http.client
import json
import random
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

PLAYERS = 30
GAMES = ["tapata", "kanji-guti", "orissa-four-tigers", "orissa-one-tiger"]
# Far quicker than any person.
MOST_PAUSE = 0.5


@dataclass
class Player:
    """One browser: its connection, and how long each kind of request took."""

    connection: http.client.HTTPConnection
    seconds: dict[str, list[float]] = field(default_factory=lambda: {"view": [], "move": []})

    def call(self, name: str, request: dict[str, Any]) -> dict[str, Any]:
        """The answer. Any refusal ends the benchmark."""
        started = time.perf_counter()
        self.connection.request("POST", f"/api/{name}", json.dumps(request), {"Accept-Encoding": "gzip"})
        response = self.connection.getresponse()
        body = response.read()
        self.seconds[name].append(time.perf_counter() - started)
        body = gzip.decompress(body) if response.getheader("Content-Encoding") else body
        if response.status != 200:
            raise RuntimeError(f"{name} failed with {response.status}: {body.decode()}")
        answer: dict[str, Any] = json.loads(body)
        return answer


def play(port: int, number: int, opponent: str, until: float) -> Player:
    """Plays random moves against the opponent, game after game."""
    player, dice = Player(http.client.HTTPConnection("127.0.0.1", port, timeout=60)), random.Random(number)
    sides = ["1", "2"] if number % len(GAMES) < 2 else ["h", "p"]
    notes = {f"side-{sides[0]}": "person", f"side-{sides[1]}": opponent, "seed": str(number)}
    while time.monotonic() < until:
        view = player.call("view", {"saved": {"game": GAMES[number % len(GAMES)], "notes": notes}})
        while view["legal"] and time.monotonic() < until:
            if notes[f"side-{view['to_move']}"] == "person":
                time.sleep(dice.uniform(0, MOST_PAUSE))
                move = dice.choice(view["legal"])["move"]
            else:
                move = player.call("move", view["saved"])["move"]
            view = player.call("view", {"saved": view["saved"], "play": move})
    return player


def report(label: str, seconds: list[float]) -> float:
    """Prints a row, and returns its median."""
    cuts = statistics.quantiles(seconds, n=100, method="inclusive")
    figures = " | ".join(f"{1000 * each:.1f}" for each in [cuts[49], cuts[98], max(seconds)])
    print(f"| {label} | {len(seconds):,} | {figures} |")
    return cuts[49]


def main(guti: str, seconds: str = "60") -> None:
    """Runs both rounds and prints a table."""
    command = [guti, "serve", "--no-open", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            port = int(server.stdout.readline().strip().rstrip("/").rsplit(":", 1)[1])
            print("| Request | Count | Median ms | 99th percentile | Slowest |\n|---|--:|--:|--:|--:|")
            medians = []
            for opponent, label in [("person", "nobody searching"), ("level 5", "everybody searching")]:
                until = time.monotonic() + float(seconds)
                with ThreadPoolExecutor(PLAYERS) as pool:
                    jobs = [pool.submit(play, port, number, opponent, until) for number in range(PLAYERS)]
                players = [job.result() for job in jobs]
                moves = [each for player in players for each in player.seconds["view"]]
                medians.append(report(f"a move, {label}", moves))
            report("level 5's reply", [each for player in players for each in player.seconds["move"]])
            print(f"No request failed. Median move, searching over not: {medians[1] / medians[0]:.2f}.")
        finally:
            server.terminate()


if __name__ == "__main__":
    main(*sys.argv[1:])
