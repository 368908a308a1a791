"""Studies, on this machine's threads or on any executor."""

import functools
import json
import os
from collections.abc import Iterable, Mapping
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from typing import Any, TypeAlias

from guti import _native
from guti._arguments import MOST_32, answer_pairs, of_kind, question, texts, whole, whole_or_none
from guti._executors import Cluster, as_executor
from guti._game import Game, GameName, open_game

Names: TypeAlias = str | int | Iterable[str | int] | None

# The most parcels that are out at one time, which bounds the memory of a study of any size.
MOST_OUT = 1024


class Report(dict[str, Any]):
    """What a study found. As a dict it is what `guti study --json` prints."""

    _page: str

    def records(self) -> list[dict[str, Any]]:
        """A flat record for each run: what was played, who won, and the value of every measure."""
        return [
            _lead(run)
            | {f"won.{side}": games for side, games in run["wins"].items()}
            | {"drawn": run["draws"], "cut_off": run["unfinished"]}
            | {name: figure["value"] for name, figure in run["measures"].items()}
            for run in self["runs"]
        ]

    def measures(self) -> list[dict[str, Any]]:
        """A flat record for each measure of each run: its 95% interval, and any shift from the base."""
        shifts = {effect["runs"][1]: effect["shifts"] for effect in self["effects"]}
        records = []
        for index, run in enumerate(self["runs"]):
            for name, figure in run["measures"].items():
                shift = shifts.get(index, {}).get(name, {})
                keys = {"shift": "value", "shift_low": "low", "shift_high": "high", "clear": "clear"}
                shifted = {column: shift.get(key) for column, key in keys.items()}
                records.append(_lead(run) | {"measure": name} | figure | shifted)
        return records

    def rank_by_wear(self, sheet: str | os.PathLike[str]) -> dict[str, Any]:
        """Ranks the runs against the wear on a found board, given as a CSV file, as `guti wear --json`."""
        with open(sheet, "rb") as file:
            # Just over the limit, so that a larger file is refused without all being read.
            contents = file.read(1_100_000)
        return dict(json.loads(_native.rank_by_wear(json.dumps(self), os.fspath(sheet), contents)))

    def html(self) -> str:
        """A page with plots and heat maps, as `guti study --html` writes."""
        return self._page

    def __repr__(self) -> str:
        return "\n".join([f"<guti.Report of {self['command']}>", *(f"- {line}" for line in self["findings"])])


def _lead(run: dict[str, Any]) -> dict[str, Any]:
    answers = {f"answer.{asked}": answer for asked, answer in run["answers"].items()}
    rest = {key: run[key] for key in ("fingerprint", "agent", "games", "distinct", "exact")}
    return {"label": run["label"], "reading": run["reading"]} | answers | rest


def _varied(vary: Names | Mapping[str, Names]) -> list[str]:
    if not isinstance(vary, Mapping):
        return [question(text) for text in texts(vary)]
    return [
        question(asked) + ("" if listed is None else f"={','.join(texts(listed))}")
        for asked, listed in vary.items()
    ]


def study(
    game: Game | GameName,
    /,
    reading: Names = None,
    *,
    answers: Mapping[str, str | int] | None = None,
    vary: Names | Mapping[str, Names] = None,
    agent: Names = None,
    games: int | None = None,
    seed: int = 0,
    move_limit: int = 2500,
    random_moves: int = 4,
    position: str | None = None,
    threads: int | None = None,
    executor: Executor | Cluster | None = None,
) -> Report:
    """Plays many games under each set of answers, as `guti study` does, and with the very same result.

    `reading`, `vary` and `agent` each take one value or a list; `vary` also takes a dict of questions and
    their answers. `answers` is the command's `--set`. A loaded game brings its own reading and answers.

    With an `executor`, or a Dask client, the games are played by its workers, which need only this package.
    A study that is stopped goes on from there when it is run again.
    """
    if not isinstance(game, Game):
        game, reached = open_game(game, None, [])
        if reached and (texts(reading) or answers or position is not None):
            raise ValueError("a saved game has its own reading, answers and position. Leave those out.")
        position = reached or position
    design = {
        "readings": texts(game._reading if reading is None else reading),
        "answers": [*game._given, *answer_pairs(answers or {})],
        "vary": _varied(vary),
        "agents": texts(agent),
        "games": whole_or_none("games", games),
        "seed": whole("seed", seed),
        "move_limit": whole("move_limit", move_limit, most=MOST_32),
        "random_moves": whole("random_moves", random_moves, most=MOST_32),
        "position": None if position is None else of_kind("position", position, str),
    }
    native = _native.Study(game._native, json.dumps(design))
    if executor is None:
        found, page = native.run(whole_or_none("threads", threads, 1, 1024))
    elif threads is not None:
        raise ValueError("an executor has its own workers. Leave out `threads`.")
    else:
        found, page = _send_out(native, as_executor(executor))
    report = Report(json.loads(found))
    report._page = page
    return report


def _send_out(native: _native.Study, executor: Executor) -> tuple[str, str]:
    collector, order = _native.ShardCollector(native), native.order
    parcel, out = collector.parcel(0), set[Future[str]]()
    try:
        while parcel or out:
            while parcel and len(out) < MOST_OUT:
                out.add(executor.submit(play_parcel, order, *parcel))
                parcel = collector.parcel(parcel[1])
            # On Windows, only a wait that times out lets Ctrl-C through.
            done, out = wait(out, timeout=0.5, return_when=FIRST_COMPLETED)
            for future in sorted(done, key=lambda future: future.exception() is not None):
                collector.receive(future.result())
    except BaseException:
        for future in out:
            future.cancel()
        collector.save()
        raise
    return collector.close()


@functools.lru_cache(maxsize=2)
def _ordered(order: str) -> _native.Study:
    return _native.Study.from_order(order)


def play_parcel(order: str, first: int, end: int) -> str:
    """What a worker runs. The order holds the rule file and the design."""
    return _ordered(order).play_parcel(first, end)
