"""The catalogue of evidence, which the command line and the app share."""

import inspect
import json
import os
from collections.abc import Iterable
from typing import Any, Literal, TypeAlias

from guti import _native
from guti._arguments import MOST_32, texts, whole, whole_or_none
from guti._figure import Figure
from guti._game import Game
from guti.types import Evidence

__all__ = ["import_files", "map", "search"]


Values: TypeAlias = str | Iterable[str] | None


def _query(words: str, filters: dict[str, Any]) -> _native.EvidenceQuery:
    if filters.get("sort") not in (None, "date"):
        raise ValueError('`sort` must be "date" or None.')
    game, near, area = filters.get("game"), filters.get("near"), filters.get("area")
    given: dict[str, object] = {**filters, "game": game.rules()["name"] if isinstance(game, Game) else game}
    every = ("game", "region", "type", "age", "space", "gender", "social_status", "file")
    choices = [[(facet, value)] for facet in every for value in texts(given.get(facet))]
    choices += [
        [(facet, value) for value in texts(given.get(facet))]
        for facet in ("country", "part", "family", "mechanism")
    ]
    return _native.EvidenceQuery(
        [words, filters.get("match") or ""],
        choices,
        [None if year is None else str(year) for year in (filters.get("year_from"), filters.get("year_to"))],
        None
        if near is None
        else (",".join(texts(near)), whole("within", filters.get("within", 100), most=MOST_32)),
        None if area is None else ",".join(texts(area)),
        whole_or_none("min_confidence", filters.get("min_confidence"), most=100),
        filters.get("sort") == "date",
    )


def search(
    words: str = "",
    *,
    match: str | None = None,
    game: Game | str | None = None,
    region: str | None = None,
    type: str | None = None,
    country: Values = None,
    part: Values = None,
    family: Values = None,
    mechanism: Values = None,
    year_from: int | str | None = None,
    year_to: int | str | None = None,
    near: str | tuple[float, float] | None = None,
    within: int = 100,
    area: tuple[float, float, float, float] | None = None,
    min_confidence: int | None = None,
    age: Values = None,
    space: Values = None,
    gender: Values = None,
    social_status: Values = None,
    file: str | None = None,
    sort: Literal["date"] | None = None,
    limit: int | None = None,
) -> list[Evidence]:
    """The records that have all these words and pass every filter, as `guti evidence search --json`.

    `match` takes `"whole phrases"`, `one OR other` and `stem*`. Of several countries, parts of the world,
    families or mechanisms, any one will do. A year before Christ is negative, or written like `"300BC"`.
    `near` is a latitude and a longitude, or a region, and `within` is in kilometres. `area` is south, west,
    north and east.
    """
    return list(json.loads(_query(words, locals()).records(whole_or_none("limit", limit, most=MOST_32))))


def map(words: str = "", *, colour: str | None = None, **filters: Any) -> Figure:
    """The `games` and `records` that the filters of `search` select, as `guti evidence map`."""
    known = [name for name in inspect.signature(search).parameters if name not in ("words", "limit")]
    for unknown in filters.keys() - known:
        raise TypeError(f"there is no filter `{unknown}`. Choose from {', '.join(known)}.")
    return Figure(*_query(words, filters).map(colour))


def import_files(*files: str | os.PathLike[str]) -> dict[str, Any]:
    """Adds all these files' records to the catalogue, or none. Reports as `guti evidence import --json`."""
    report: dict[str, Any] = json.loads(_native.import_evidence(files))
    return report
