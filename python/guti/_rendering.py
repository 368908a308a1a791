"""The render modes of the environments."""

import numpy as np
from numpy.typing import NDArray

from guti._game import State
from guti._pixels import pixels

MODES = ["ansi", "human", "rgb_array", "svg"]
FRAMES_A_SECOND = 2


def checked_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in MODES:
        raise ValueError(f"there is no render mode {mode!r}. Choose from {', '.join(map(repr, MODES))}.")
    return mode


def rendered(state: State, mode: str | None) -> str | NDArray[np.uint8] | None:
    """`human` prints the board, so that it needs no screen."""
    match mode:
        case "human":
            print(state, end="\n\n")
        case "ansi":
            return str(state)
        case "svg":
            return state.svg()
        case "rgb_array":
            return pixels(state.svg())
    return None
