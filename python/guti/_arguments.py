"""Checks on arguments, so that a wrong one is refused by its name."""

import operator
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")

MOST_32 = 2**32 - 1
MOST_64 = 2**64 - 1


def whole(name: str, value: Any, least: int = 0, most: int = MOST_64) -> int:
    """A whole number within its limits."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"`{name}` must be a whole number, not {type(value).__name__}.")
    number = operator.index(value)
    if not least <= number <= most:
        raise ValueError(f"`{name}` must be from {least:,} to {most:,}.")
    return number


def whole_or_none(name: str, value: Any, least: int = 0, most: int = MOST_64) -> int | None:
    return None if value is None else whole(name, value, least, most)


def of_kind(name: str, value: Any, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"`{name}` must be a {kind.__name__}, not {type(value).__name__}.")
    return value


def text_or_none(name: str, value: Any) -> str | None:
    return None if value is None else of_kind(name, value, str)


def flag(name: str, value: Any) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise TypeError(f"`{name}` must be True or False, not {type(value).__name__}.")
    return bool(value)


def wholes(name: str, values: Any) -> NDArray[np.int64]:
    """Whole numbers, as the native module takes them."""
    given = np.asarray(values)
    if given.dtype.kind not in "iu" and given.size:
        raise TypeError(f"{name} must be whole numbers, not {given.dtype}.")
    return np.require(given, np.int64, ["C", "A"])


def texts(value: object) -> list[str]:
    """One value or several, each as text."""
    if value is None:
        return []
    if isinstance(value, Iterable) and not isinstance(value, str | bytes):
        return [str(each) for each in value]
    return [str(value)]


def question(name: str) -> str:
    """A question's id, which as a keyword has underscores for its hyphens."""
    return str(name).replace("_", "-")


def answer_pairs(answers: Mapping[str, object]) -> list[tuple[str, str]]:
    if not isinstance(answers, Mapping):
        raise TypeError(f"`answers` must be a dict of questions and answers, not {type(answers).__name__}.")
    return [(question(asked), str(answer)) for asked, answer in answers.items()]
