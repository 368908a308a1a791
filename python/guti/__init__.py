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
from guti._batch import Batch, Step
from guti._game import Game, Result, State, Table, Value, games, load, solve
from guti._native import VERSION
from guti._players import Agent, analyse
from guti._proof import prove
from guti._study import Report, study

if TYPE_CHECKING:
    from guti import pettingzoo

__version__ = VERSION
__all__ = [
    "Agent",
    "Batch",
    "Game",
    "Report",
    "Result",
    "State",
    "Step",
    "Table",
    "Value",
    "analyse",
    "atlas",
    "evidence",
    "games",
    "load",
    "pettingzoo",
    "prove",
    "records",
    "solve",
    "study",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> ModuleType:
        # PettingZoo is slow to import, and a study's workers never need it.
        if name == "pettingzoo":
            return importlib.import_module("guti.pettingzoo")
        raise AttributeError(f"module 'guti' has no attribute {name!r}")
