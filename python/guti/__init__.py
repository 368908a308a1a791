"""Traditional board games, played from rule files in which every rule is sourced.

>>> import guti
>>> state = guti.load("kalah").start().play("c1")
>>> state.position
'4,4,4,4,4,4/4,4,0,5,5,5 1 1-0 1'
"""

import importlib
from types import ModuleType
from typing import TYPE_CHECKING

from guti import atlas, evidence, records
from guti import types as types
from guti._batch import Batch, Step
from guti._encoding import Encoded, encode
from guti._game import Game, Result, Sample, State, Symmetry, Table, Value, games, load, solve
from guti._match import Match, match
from guti._native import VERSION
from guti._players import Agent, analyse, batched
from guti._proof import prove
from guti._study import Report, study

if TYPE_CHECKING:
    from guti import gymnasium, pettingzoo

__version__ = VERSION
__all__ = [
    "Agent",
    "Batch",
    "Encoded",
    "Game",
    "Match",
    "Report",
    "Result",
    "Sample",
    "State",
    "Step",
    "Symmetry",
    "Table",
    "Value",
    "analyse",
    "atlas",
    "batched",
    "encode",
    "evidence",
    "games",
    "gymnasium",
    "load",
    "match",
    "pettingzoo",
    "prove",
    "records",
    "solve",
    "study",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> ModuleType:
        # These are slow to import, and a study's workers never need them.
        if name in ("gymnasium", "pettingzoo"):
            return importlib.import_module(f"guti.{name}")
        raise AttributeError(f"module 'guti' has no attribute {name!r}")
