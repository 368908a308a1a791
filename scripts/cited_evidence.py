"""Writes the facts of the evidence records that the built-in games cite, and none of their prose.
It also writes which of the database's games are sowing games, and which are hunts.

usage: cited_evidence.py PATH/TO/guti DUMP [--check]

DUMP is the Digital Ludeme Project's database, as SQL.
With --check it writes nothing, and fails if the file is out of date.
"""

import json
import os
import re
import sys
import tempfile
import tomllib
from pathlib import Path

from common import ROOT, RULE_FILES, renew, run

DATA = ROOT / "crates" / "guti-evidence" / "data"
# Each key of the file, with the key of an exported record that gives it.
FACTS = {
    "id": "id",
    "type": "type",
    "game": "game",
    "location": "location_text",
    "date": "date_text",
    "confidence": "confidence",
    "ages": "ages",
    "social_status": "social_status",
    "spaces": "spaces",
    "genders": "genders",
    "sources": "sources",
}


def citations() -> dict[str, str]:
    """How the rule files cite each record's own source."""
    cites: dict[str, str] = {}
    for path in sorted(RULE_FILES.glob("*.toml")):
        sources = tomllib.loads(path.read_text(encoding="utf-8"))["sources"].values()
        for source in sources:
            if "evidence" in source:
                cites.setdefault(source["evidence"], source["cite"].removeprefix("DLP summary of "))
    return cites


def rows(dump: str, table: str, columns: str) -> list[tuple[str, str]]:
    """Two columns of a table's rows, by a pattern with a group for each."""
    inserts = re.findall(rf"^INSERT INTO `{table}` .*?\);$", dump, re.M | re.S)
    return re.findall(rf"^\({columns}", "\n".join(inserts), re.M)


def families(dump: str) -> str:
    """By a game's category or, since few have one, by what its description calls it."""
    text = r"'((?:[^'\\]|\\.|'')*)'"
    found = {}
    for game, description in rows(dump, "Games", rf"\d+, {text}, (?:NULL|'[^']*'), {text}"):
        if re.search(r"(is an?|is one of the) [^.]*mancala", description, re.I):
            found[game] = "sowing"
        elif re.search(r"is an? [^.]*hunt game", description, re.I):
            found[game] = "hunt"
    games, categories = (dict(rows(dump, table, rf"(\d+), {text}")) for table in ("Games", "Categories"))
    for game, category in rows(dump, "GameCategories", r"\d+, (\d+), (\d+)"):
        if family := {"sow": "sowing", "hunt": "hunt"}.get(categories[category]):
            found[games[game]] = family
    return "".join(game.replace("''", "'") + f"\t{family}\n" for game, family in sorted(found.items()))


def main() -> int:
    if len(sys.argv) < 3 or sys.argv[3:] not in ([], ["--check"]):
        sys.exit(__doc__)
    guti, dump = sys.argv[1:3]
    with tempfile.TemporaryDirectory() as home:
        os.environ["GUTI_HOME"] = home
        run(guti, "evidence", "import", dump, "--json")
        records = json.loads(run(guti, "evidence", "search", "--format", "json"))
    by_hand = json.loads((DATA / "built-in.json").read_text(encoding="utf-8"))
    cites = citations()
    wanted = set(cites) - {record["id"] for record in by_hand}
    found = [record for record in records if record["id"] in wanted and record["file"] == Path(dump).name]
    if missing := wanted - {record["id"] for record in found}:
        sys.exit(f"{dump} lacks {', '.join(sorted(missing))}. Put their facts in built-in.json.")
    found.sort(key=lambda record: int(record["id"].split(".")[-1]))
    # Some records give their citation only within their prose.
    found = [{**record, "sources": record["sources"] or [cites[record["id"]]]} for record in found]
    facts = ({key: record[given] for key, given in FACTS.items() if record[given]} for record in found)
    cited = renew(
        DATA / "cited.jsonl", "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in facts)
    )
    return cited | renew(DATA / "families.tsv", families(Path(dump).read_text(encoding="utf-8")))


if __name__ == "__main__":
    sys.exit(main())
