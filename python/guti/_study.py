"""Studies, on this machine's threads or on any executor."""

import functools
import json
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, overload

from guti import _native
from guti._arguments import MOST_32, answer_pairs, of_kind, question, texts, whole, whole_or_none
from guti._executors import Cluster, as_executor
from guti._game import Game, GameName, State, open_game
from guti._players import Agent, Choice, Player, as_player, moved, name_of
from guti.types import Citation, Effect, Run

Names: TypeAlias = str | int | Iterable[str | int] | None
Own: TypeAlias = Sequence[Callable[[State], Choice]]

# The most parcels that are out at one time, which bounds the memory of a study of any size.
MOST_OUT = 1024


class Report(dict[str, Any]):
    """What a study found. As a dict it is what `guti study --json` prints."""

    _page: str

    if TYPE_CHECKING:

        @overload  # type: ignore[override]
        def __getitem__(self, key: Literal["runs"], /) -> list[Run]: ...
        @overload
        def __getitem__(self, key: Literal["effects"], /) -> list[Effect]: ...
        @overload
        def __getitem__(self, key: Literal["findings"], /) -> list[str]: ...
        @overload
        def __getitem__(self, key: Literal["sources"], /) -> list[Citation]: ...
        @overload
        def __getitem__(self, key: Literal["version", "game", "command", "date", "cite"], /) -> str: ...
        @overload
        def __getitem__(
            self, key: Literal["format", "seed", "move_limit", "random_moves", "comparisons"], /
        ) -> int: ...
        @overload
        def __getitem__(self, key: Literal["first_round_only"], /) -> bool: ...
        @overload
        def __getitem__(self, key: Literal["position"], /) -> str | None: ...
        def __getitem__(self, key: str, /) -> Any: ...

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
                shift: Mapping[str, object] = shifts.get(index, {}).get(name, {})
                keys = {"shift": "value", "shift_low": "low", "shift_high": "high", "clear": "clear"}
                shifted = {column: shift.get(key) for column, key in keys.items()}
                records.append(_lead(run) | {"measure": name, **figure} | shifted)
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


def _lead(run: Mapping[str, Any]) -> dict[str, Any]:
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


def _agents(agent: Player | Iterable[Player] | None) -> tuple[list[str], Own, list[str]]:
    """The built-in agents' names; and the caller's own agents, each with a name that no other has."""
    given = (
        []
        if agent is None
        else list(agent)
        if isinstance(agent, Iterable) and not callable(agent) and not isinstance(agent, str)
        else [agent]
    )
    built_in, own, names = [], [], list[str]()
    for each in given:
        if isinstance(each, str | Agent) or not callable(each):
            # A text may list several, so it is left to the study to read.
            built_in.append(each if isinstance(each, str) else str(as_player("agent", each, 0)))
            continue
        stem = re.sub(r"[^\w.-]", "", name_of(each))[:40] or "own"
        taken = {*names, "random", "mcts", "perfect", *"12345"}
        names.append(
            next(
                name
                for name in (stem, *(f"{stem}-{n}" for n in range(2, len(given) + 3)))
                if name not in taken
            )
        )
        own.append(each)
    return built_in, own, names


def study(
    game: Game | GameName,
    /,
    reading: Names = None,
    *,
    answers: Mapping[str, str | int] | None = None,
    vary: Names | Mapping[str, Names] = None,
    agent: Player | Iterable[Player] | None = None,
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

    An agent may be a function, as in `match`. It is called on this thread unless `threads` are given.

    With an `executor`, or a Dask client, the games are played by its workers, which need only this package.
    A study that is stopped goes on from there when it is run again, unless it has agents of your own.
    """
    if not isinstance(game, Game):
        game, reached = open_game(game, None, [])
        if reached and (texts(reading) or answers or position is not None):
            raise ValueError("a saved game has its own reading, answers and position. Leave those out.")
        position = reached or position
    built_in, own, own_names = _agents(agent)
    design = {
        "readings": texts(game._reading if reading is None else reading),
        "answers": [*game._given, *answer_pairs(answers or {})],
        "vary": _varied(vary),
        "agents": built_in,
        "own_agents": own_names,
        "games": whole_or_none("games", games),
        "seed": whole("seed", seed),
        "move_limit": whole("move_limit", move_limit, most=MOST_32),
        "random_moves": whole("random_moves", random_moves, most=MOST_32),
        "position": None if position is None else of_kind("position", position, str),
    }
    native = _native.Study(game._native, json.dumps(design))
    threads = whole_or_none("threads", threads, 1, 1024)
    if executor is not None and threads is not None:
        raise ValueError("an executor has its own workers. Leave out `threads`.")
    if executor is not None:
        found, page = _send_out(native, as_executor(executor), own)
    elif not own:
        found, page = native.run(threads)
    elif threads in (None, 1):
        found, page = _play_here(native, own)
    else:
        with ThreadPoolExecutor(threads) as pool:
            found, page = _send_out(native, pool, own)
    report = Report(json.loads(found))
    report._page = page
    return report


def _play_here(native: _native.Study, own: Own) -> tuple[str, str]:
    collector, end = _native.ShardCollector(native), 0
    while parcel := collector.parcel(end):
        collector.receive(play_parcel(native.order, *parcel, own))
        end = parcel[1]
    return collector.close()


def _send_out(native: _native.Study, executor: Executor, own: Own) -> tuple[str, str]:
    collector, order = _native.ShardCollector(native), native.order
    parcel, out = collector.parcel(0), set[Future[str]]()
    try:
        while parcel or out:
            while parcel and len(out) < MOST_OUT:
                out.add(executor.submit(play_parcel, order, *parcel, own))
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


def play_parcel(order: str, first: int, end: int, own: Own = ()) -> str:
    """What a worker runs. The order holds the rule file and the design."""
    wrap = functools.lru_cache(maxsize=1)(lambda native: Game(native, None, ()))

    def choose(agent: int, game: _native.Game, states: list[_native.State]) -> list[str]:
        return [state.moves[-1] for state in moved(own[agent], [State(wrap(game), each) for each in states])]

    return _ordered(order).play_parcel(first, end, choose if own else None)
