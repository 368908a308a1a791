"""Compares `guti solve --position` with a JSON list of proven positions, and verifies each strategy.

An entry has a `game`, `reading`, `position` and `winner`, and the `nodes` that its first proof took.
Without --full only the quick ones are tried. The tables go in a folder of their own.

usage: check_proofs.py PATH/TO/guti POSITIONS.json [--full]
"""

import json
import os
import sys
import tempfile
from pathlib import Path

from common import json_lines, verdict

MOST_QUICK_NODES = 100_000


def main() -> int:
    if len(sys.argv) < 3 or sys.argv[3:] not in ([], ["--full"]):
        sys.exit(__doc__)
    proven = json.loads(Path(sys.argv[2]).read_text())
    proven = [entry for entry in proven if sys.argv[3:] or entry["nodes"] <= MOST_QUICK_NODES]
    failures = []
    with tempfile.TemporaryDirectory() as home:
        os.environ["GUTI_HOME"] = home
        for entry in proven:
            game = [entry["game"], "--reading", entry["reading"], "--position", entry["position"]]
            budget = [] if sys.argv[3:] else ["--nodes", "3000000"]
            [found] = json_lines(sys.argv[1], "solve", *game, *budget, "--max-pieces", "2", "--verify")
            if found["start"] != entry["winner"] or not found["walked"]:
                failures.append(f"{entry}: got {found['start']}, and walked {found['walked']} positions")
    return verdict(failures, len(proven))


if __name__ == "__main__":
    sys.exit(main())
