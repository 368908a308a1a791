"""Turns the package's own SVG, which has only four kinds of shape, into pixels."""

import functools
import re
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from guti._svg import WOOD

# It is drawn larger and then shrunk, since Pillow's shapes have jagged edges.
SCALE = 2
# Pillow's own font lacks these.
PLAIN = str.maketrans({"→": ">", "←": "<", "↔": "<>", "×": "x"})

_font = functools.cache(ImageFont.load_default)


def _draw(pen: ImageDraw.ImageDraw, shape: ElementTree.Element, left: float) -> None:
    def size(name: str) -> float:
        return SCALE * float(shape.get(name, 0))

    fill, edge = (None if shape.get(name) == "none" else shape.get(name) for name in ("fill", "stroke"))
    x, y, thickness = (
        left + size("x") + size("cx"),
        size("y") + size("cy"),
        round(size("stroke-width")) or SCALE,
    )
    match shape.tag.rpartition("}")[2]:
        case "svg" | "g":
            moved = re.search(r"[\d.]+", shape.get("transform", ""))
            for part in shape:
                _draw(pen, part, SCALE * float(moved[0]) if moved else left)
        case "rect" if shape.get("width") != "100%":
            pen.rounded_rectangle(
                (x, y, x + size("width"), y + size("height")), size("rx"), fill, edge, thickness
            )
        case "circle":
            pen.circle((x, y), size("r"), fill, edge, thickness)
        case "polyline":
            ends = [end.split(",") for end in shape.get("points", "").split()]
            pen.line([(left + SCALE * float(x), SCALE * float(y)) for x, y in ends], edge, thickness)
        case "text":
            anchor = "ms" if shape.get("text-anchor") == "middle" else "ls"
            pen.text((x, y), (shape.text or "").translate(PLAIN), fill, _font(size("font-size")), anchor)


def pixels(svg: str) -> NDArray[np.uint8]:
    """(height, width, 3)."""
    root = ElementTree.fromstring(svg)
    image = Image.new("RGB", (SCALE * int(root.attrib["width"]), SCALE * int(root.attrib["height"])), WOOD)
    _draw(ImageDraw.Draw(image), root, 0)
    return np.array(image.reduce(SCALE))
