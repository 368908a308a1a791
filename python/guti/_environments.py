"""What the PettingZoo and Gymnasium environments share."""

import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces

from guti._arguments import of_kind
from guti._batch import Games, Places
from guti._game import State


def observation_box(games: Games) -> spaces.Box:
    most = np.array([most for _, most in games.features], np.float32)
    return spaces.Box(np.zeros_like(most), most, dtype=np.float32)


def begin(games: Games, options: Mapping[str, Any] | None, places: Places = None) -> None:
    """Begins games again: from `options["position"]`, which is notation or a state, if that is given."""
    given = {} if options is None else of_kind("options", options, Mapping)  # type: ignore[type-abstract]
    for unknown in given.keys() - {"position"}:
        # PettingZoo's own tests pass an option that nobody knows, so this cannot be an error.
        warnings.warn(f"`reset` has no option {unknown!r}. Its one option is 'position'.", stacklevel=3)
    start = given.get("position")
    if start is None:
        games.native.reset(places)
    else:
        games.restart(
            [start if isinstance(start, State) else games.start.game.start(start)] * games.count(places),
            places,
        )
