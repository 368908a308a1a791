"""Draws a board as SVG, from the layout that the engine gives. It holds no rules."""

import itertools
import math
from collections.abc import Mapping
from html import escape
from typing import Any

WOOD, HOLE, INK, PAPER = "#e3c999", "#f6ecd6", "#3b2a1a", "#fffaf0"
COLOURS = {"1": "#8a3b12", "2": "#1d5561", "h": "#8a3b12", "p": "#1d5561"}
CELL, LABEL, CAPTION = 56, 22, 44
LEAST_WIDTH, MOST_SIDE = 400, 520

Board = dict[str, Any]
Drawing = tuple[list[str], float, float]


def _text(
    x: float, y: float, words: object, size: int = 14, colour: str = INK, anchor: str = "middle"
) -> str:
    style = f'font-size="{size}" fill="{colour}" text-anchor="{anchor}"'
    return f'<text x="{x:.1f}" y="{y + size * 0.35:.1f}" {style}>{escape(str(words))}</text>'


def _disc(x: float, y: float, radius: float, fill: str, edge: str = "none") -> str:
    style = f'fill="{fill}" stroke="{edge}" stroke-width="2"'
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" {style}/>'


def _sowing(board: Board) -> Drawing:
    """Each hole shows its count, ringed in its owner's colour. A claimed one is filled with its claimer's."""
    holes = [hole for row in board["rows"] for hole in row]
    right, top = (max(hole[axis] for hole in holes) for axis in "xy")
    # Two rows have their labels outside. On any other board each hole needs room for one below it.
    is_pair = top == 1 and len(board["rows"]) > 1
    across, down = (CELL, CELL) if is_pair else (CELL + 20 * (len(board["rows"]) == 1), CELL + 20)
    rim, head = 12 + CELL * board["stores"], LABEL if is_pair else 8
    width, height, parts = 2 * rim + CELL + across * right, head + CELL + down * top + LABEL, []
    for hole in holes:
        x, y = rim + CELL / 2 + across * hole["x"], head + CELL / 2 + down * (top - hole["y"])
        claimer = hole["claimed"]
        runs_right = hole["clockwise"] == hole["clockwise_runs_right"]
        way = "↔" if hole["clockwise"] is None else "→" if runs_right else "←"
        label = f"{hole['name']} " + (f"P{claimer}" if claimer else "house" if hole["house"] else way)
        fill = COLOURS[claimer] if claimer else WOOD if hole["closed"] else HOLE
        count = "×" if hole["closed"] and not hole["counters"] else hole["counters"]
        parts += [
            _disc(x, y, 28 if hole["large"] else 24, fill, COLOURS.get(hole["owner"], WOOD)),
            _text(x, y, count, 19, PAPER if claimer else INK),
            _text(x, y + (-38 if is_pair and hole["y"] == top else 38), label, 11),
        ]
    for store in sorted(board["store_places"], key=lambda store: store["x"]):
        side, x = store["owner"], round(rim + CELL * (store["x"] + 0.5))
        box = f'x="{x - 22}" y="{LABEL + 4}" width="44" height="{height - 2 * LABEL - 8}" rx="22"'
        parts.append(f'<rect {box} fill="{HOLE}" stroke="{COLOURS[side]}" stroke-width="2"/>')
        parts += [_text(x, height / 2, board["captured"][int(side) - 1], 19), _text(x, 12, f"P{side}", 11)]
    return parts, width, height


def _hunt(board: Board) -> Drawing:
    """Hunters are squares and prey are discs. A goal is ringed in its side's colour, and a trap in black."""
    places = [(point["x"], -point["y"]) for point in board["points"]]
    (left, right), (top, bottom) = ((min(axis), max(axis)) for axis in zip(*places, strict=True))
    nearest = min(math.dist(*pair) for pair in itertools.combinations(places, 2))
    scale = min(CELL / nearest, MOST_SIDE / max(right - left, bottom - top))
    spots = [(36 + (x - left) * scale, 32 + (y - top) * scale) for x, y in places]
    radius, parts = max(4.0, 0.3 * nearest * scale), []
    for x, y in spots if board["squares"] else ():
        box = f'x="{x - scale / 2:.1f}" y="{y - scale / 2:.1f}" width="{scale:.1f}" height="{scale:.1f}"'
        parts.append(f'<rect {box} fill="#cfae74" stroke="#8d6f45"/>')
    for line in () if board["squares"] else board["lines"]:
        along = " ".join(f"{spots[index][0]:.1f},{spots[index][1]:.1f}" for index in line)
        parts.append(f'<polyline points="{along}" fill="none" stroke="#8d6f45" stroke-width="1.5"/>')
    for point, (x, y) in zip(board["points"], spots, strict=True):
        parts += [_disc(x, y, radius + 4, "none", COLOURS[side]) for side in point["goal"]]
        parts += [_disc(x, y, radius + 4, "none", INK)] * point["trap"]
        if point["piece"] == "h":
            across = f"{2 * radius:.1f}"
            box = f'x="{x - radius:.1f}" y="{y - radius:.1f}" width="{across}" height="{across}"'
            parts.append(f'<rect {box} rx="4" fill="{COLOURS["h"]}"/>')
        else:
            parts.append(
                _disc(x, y, radius if point["piece"] else 0.7 * radius, COLOURS.get(point["piece"], HOLE))
            )
        label = f"×{point['height']}" if point["height"] > 1 else point["name"]
        parts.append(_text(x, y, label, 13 if point["height"] > 1 else 11, PAPER if point["piece"] else INK))
    return parts, 72 + (right - left) * scale, 64 + (bottom - top) * scale


def _tally(board: Board, names: Mapping[str, str]) -> str:
    if board["family"] == "sowing":
        stock = "reserve {} to {}".format(*board["reserve"]) if any(board["reserve"] or ()) else ""
        stage = f"round {board['round']}" if board["round"] else ""
        return ", ".join(filter(None, [stage, "captured {} to {}".format(*board["captured"]), stock]))
    parts = [
        (board["hunters_in_hand"], f"{names['h']} in hand"),
        (board["in_hand"], f"{names['p']} in hand"),
        (board["captured"], "captured"),
        (board["moves_left"], "moves left"),
    ]
    return ", ".join(f"{words}: {number}" for number, words in parts if number)


def standing(names: Mapping[str, str], to_move: str, result: Mapping[str, str] | None) -> str:
    if result is None:
        return f"To move: {names[to_move]}"
    return f"Won by {names[result['winner']]}" if result["winner"] in names else "Drawn"


def draw(
    board: Board, title: str, names: Mapping[str, str], to_move: str, result: Mapping[str, str] | None
) -> str:
    """A whole picture, with the game's title and how it stands. `names` gives each side's name by its id."""
    parts, width, height = _sowing(board) if board["family"] == "sowing" else _hunt(board)
    caption = "; ".join(filter(None, [standing(names, to_move, result), _tally(board, names)]))
    wide, high = round(max(width, LEAST_WIDTH)), round(height + CAPTION)
    size = f'width="{wide}" height="{high}" viewBox="0 0 {wide} {high}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" role="img">'
        f"<title>{escape(title)}. {escape(caption)}.</title>"
        f'<rect width="100%" height="100%" rx="12" fill="{WOOD}"/>'
        f'<g transform="translate({(wide - width) / 2:.1f} 0)">{"".join(parts)}</g>'
        f"{_text(14, height + 10, title, 14, anchor='start')}"
        f"{_text(14, height + 29, caption, 12, anchor='start')}"
        "</svg>"
    )
