"""Data with a drawing of it."""

import json
from typing import Any


class Figure(dict[str, Any]):
    """A map or a tree. As a dict it is the data, and a notebook shows the drawing."""

    def __init__(self, data: str, svg: str, csv: str) -> None:
        super().__init__(json.loads(data))
        self._svg, self._csv = svg, csv

    def svg(self) -> str:
        """The drawing, as the text of an SVG file."""
        return self._svg

    def csv(self) -> str:
        """What is drawn, as the text of a CSV file."""
        return self._csv

    def _repr_svg_(self) -> str:
        return self._svg
