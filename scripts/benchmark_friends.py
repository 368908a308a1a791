"""A hundred games between two devices at once, on one server over loopback.

Usage: benchmark_friends.py GUTI [SECONDS]

Before each move its player shows the same move by the stateless API, which is the ordinary request.
Each move is also sent a second time, as a doubled tap would be.
It fails if a move is lost or played twice.
"""

import asyncio
import json
import os
import random
import secrets
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from typing import Any

from benchmark_classroom import report

GAMES = 100
KINDS = [
    ("tapata", "1"),
    ("oware", "1"),
    ("toguz-kumalak", "2"),
    ("baghchal", "h"),
    ("orissa-four-tigers", "p"),
]
# Far quicker than any person.
MOST_PAUSE = 1.0

Json = dict[str, Any]


@dataclass
class Device:
    """One connection, which stays open as a browser's does."""

    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter
    answered: float = 0

    async def call(self, route: str, request: Json, status: int = 200) -> Json:
        body = json.dumps(request).encode()
        head = f"POST /api/{route} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n\r\n"
        self.writer.write(head.encode() + body)
        head = (await self.reader.readuntil(b"\r\n\r\n")).decode()
        text = await self.reader.readexactly(int(head.split("content-length: ")[1].split()[0]))
        self.answered = time.perf_counter()
        if int(head[9:12]) != status:
            raise RuntimeError(f"{route} gave {head[9:12]}: {text.decode()}")
        answer: Json = json.loads(text)
        return answer


@dataclass
class Times:
    ordinary: list[float] = field(default_factory=list)
    delivered: list[float] = field(default_factory=list)


async def play(port: int, number: int, until: float, times: Times) -> None:
    """Plays random moves, game after game."""
    dice, (game, side) = random.Random(number), KINDS[number % len(KINDS)]
    await asyncio.sleep(dice.uniform(0, MOST_PAUSE))
    mover, waiter = [Device(*await asyncio.open_connection("127.0.0.1", port)) for _ in range(2)]
    first, second = secrets.token_hex(16), secrets.token_hex(16)
    key = (await mover.call("friend/begin", {"rules": {"game": game}, "side": side, "secret": first}))["id"]
    news = await waiter.call("friend/join", {"id": key, "secret": second})
    holder, played = second, list[str]()
    while time.monotonic() < until:
        view = news["view"]
        own, other = (
            (first, second) if (view["to_move"] == news["you"]) == (holder == first) else (second, first)
        )
        call = {"id": key, "secret": own, "turn": news["turn"]}
        if view["result"]:
            await mover.call("friend/act", call | {"action": {"propose": "again"}})
            news = await waiter.call("friend/act", call | {"secret": other, "action": {"propose": "again"}})
            holder, played = other, []
            continue
        waiting = asyncio.create_task(
            waiter.call("friend/news", {"id": key, "secret": other, "seen": news["version"]})
        )
        played.append(dice.choice(view["legal"])["move"])
        await asyncio.sleep(dice.uniform(0, MOST_PAUSE / 2))
        started = time.perf_counter()
        await mover.call("view", {"saved": view["saved"], "play": played[-1], "path": []})
        times.ordinary.append(mover.answered - started)
        await asyncio.sleep(dice.uniform(0, MOST_PAUSE / 2))
        started = time.perf_counter()
        await mover.call("friend/act", call | {"action": {"play": played[-1]}})
        news, holder = await waiting, other
        times.delivered.append(waiter.answered - started)
        await mover.call("friend/act", call | {"action": {"play": played[-1]}}, status=409)
        if news["view"]["saved"]["moves"] != played:
            raise RuntimeError(f"game {number} has {news['view']['saved']['moves']}, and not {played}")


async def play_all(port: int, seconds: float) -> Times:
    times, until = Times(), time.monotonic() + seconds
    await asyncio.gather(*(play(port, number, until, times) for number in range(GAMES)))
    return times


def main(guti: str, seconds: str = "40") -> None:
    command = [guti, "serve", "--no-open", "--port", "0"]
    with (
        tempfile.TemporaryDirectory() as home,
        subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, env=os.environ | {"GUTI_HOME": home}
        ) as server,
    ):
        try:
            assert server.stdout
            port = int(server.stdout.readline().strip().rstrip("/").rsplit(":", 1)[1])
            times = asyncio.run(play_all(port, float(seconds)))
        finally:
            server.terminate()
    print("| What | Count | Median ms | 99th percentile | Slowest |\n|---|--:|--:|--:|--:|")
    ordinary = report("an ordinary request", times.ordinary)
    delivered = report("a move, until the other player has it", times.delivered)
    print(f"No move was lost or played twice. The medians' ratio is {delivered / ordinary:.2f}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
