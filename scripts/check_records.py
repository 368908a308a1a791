"""Opens every game of a PGN file, which checks each total, and compares what Guti writes back with it.

With --growth it also times the file repeated up to 20,000 games, for `docs/performance.md`.

usage: check_records.py PATH/TO/guti FILE.pgn [--growth]
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from common import run, verdict

SIZES = [200, 2000, 20_000]


def games(text: str) -> list[list[str]]:
    """The words of each game, since lines may be broken at other places."""
    return [game.split() for game in text.split("[Event ")[1:]]


def growth(guti: str, text: str) -> None:
    print("| Games | MB | Seconds | Peak MB |\n|--:|--:|--:|--:|")
    for size in SIZES:
        with tempfile.NamedTemporaryFile("w", suffix=".pgn") as file:
            for _ in range(size // len(games(text))):
                print(text, file=file, flush=True)
            started = time.perf_counter()
            process = subprocess.Popen([guti, "records", file.name], stdout=subprocess.DEVNULL)
            _, status, used = os.wait4(process.pid, 0)
            seconds, megabytes = time.perf_counter() - started, os.path.getsize(file.name) / 1e6
            if status:
                sys.exit("some games could not be opened")
            print(f"| {size:,} | {megabytes:.1f} | {seconds:.2f} | {used.ru_maxrss / 1000:.0f} |")


def main() -> int:
    if len(sys.argv) < 3 or sys.argv[3:] not in ([], ["--growth"]):
        sys.exit(__doc__)
    guti, text = sys.argv[1], Path(sys.argv[2]).read_text(encoding="utf-8")
    pairs = list(zip(games(text), games(run(guti, "records", sys.argv[2], "--output", "-")), strict=True))
    if sys.argv[3:]:
        growth(guti, text)
    failures = [
        f"game {number} is written as {ours}"
        for number, (theirs, ours) in enumerate(pairs, 1)
        if ours != theirs
    ]
    return verdict(failures, len(pairs))


if __name__ == "__main__":
    sys.exit(main())
