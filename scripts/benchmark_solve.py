"""Times a whole solve on two threads, in turn with a baseline, and prints a row of docs/solving.md.

The baseline is a command that solves the same game. The table is left in $GUTI_HOME, which must not
have it yet.

usage: benchmark_solve.py PATH/TO/guti GAME BASELINE [ARGUMENT]...
"""

import json
import os
import subprocess
import sys
import time

from common import run


def measure(*command: str) -> tuple[float, float]:
    """The seconds and the peak megabytes of a command that must succeed."""
    started = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    if status != 0:
        sys.exit(f"{command[0]} failed")
    return time.perf_counter() - started, usage.ru_maxrss * 1024 / 1e6


def main() -> None:
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    guti, game, *baseline = sys.argv[1:]
    if any(table["game"] == game for table in json.loads(run(guti, "tables", "--json"))):
        sys.exit(f"The table is there already. First run: guti tables remove {game}")
    theirs, _ = measure(*baseline)
    ours, memory = measure(guti, "solve", game, "--threads", "2")
    _, probing = measure(guti, "solve", game, "--verify")
    [disk] = [table["bytes"] for table in json.loads(run(guti, "tables", "--json")) if table["game"] == game]
    sizes = f"{memory / 1e3:.1f} GB | {disk / 1e6:.0f} MB | {probing:.0f} MB"
    print(f"| {game} | {ours:.0f} s | {theirs:.0f} s | {ours / theirs:.2f} | {sizes} |")


if __name__ == "__main__":
    main()
