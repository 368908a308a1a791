"""The declared keys are the real ones, and a type checker holds users to them."""

import types
import typing
from pathlib import Path

import mypy.api

import guti
from conftest import ROOT

USER = """import guti
state = guti.load("oware").start()
report = guti.study("oware", agent=[guti.Agent(2), lambda state: 0])
guti.study("oware", agent=guti.Agent(2))["runs"][0]["measures"]["length"]["value"]
guti.analyse(state)["bset"]  # wrong
report["fndings"]  # wrong
report["runs"][0]["win"]  # wrong
guti.solve("oware").solution()["strat"]  # wrong
guti.games()[0]["titel"]  # wrong
state.result and state.result["winer"]  # wrong
guti.match("oware", guti.Agent(2), 1).scroe  # wrong
"""


def test_mypy_catches_each_misspelt_key_and_nothing_else(monkeypatch):
    monkeypatch.setenv("MYPYPATH", str(ROOT / "python"))
    Path("user.py").write_text(USER)
    printed = mypy.api.run(["--follow-imports=silent", f"--cache-dir={ROOT / 'target/mypy'}", "user.py"])[0]
    faulty = {int(line.split(":")[1]) for line in printed.splitlines() if ": error:" in line}
    assert faulty == {number for number, line in enumerate(USER.splitlines(), 1) if "# wrong" in line}, (
        printed
    )


def check(value, kind, path):
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    if origin in (types.UnionType, typing.Union):
        return value is None or check(value, parts[0], path)
    if typing.is_typeddict(kind):
        hints = typing.get_type_hints(kind)
        assert kind.__required_keys__ <= value.keys() <= hints.keys(), path
        inner = [(each, hints[key], f"{path}.{key}") for key, each in value.items()]
    else:
        assert kind is typing.Any or isinstance(value, origin or kind), path
        inner = [
            (each, parts[-1], path)
            for each in (value.values() if origin is dict else value if origin else ())
        ]
    for each in inner:
        check(*each)


def test_results_have_the_declared_keys_and_types():
    shapes, game = guti.types, guti.load("huli-mane-ata")
    report = guti.study(game, vary="all", agent=["random", 1], games=10)
    for value, kind in [
        (guti.games(), list[shapes.Heading]),
        ([guti.load(name).rules() for name in ("oware", "tapata", "baghchal", "mweso")], list[shapes.Rules]),
        (guti.analyse(game.start(), nodes=100), shapes.Analysis),
        (guti.prove("tapata", nodes=0, memory_mb=100), shapes.Proof),
        (
            [guti.solve(game).solution(), guti.solve("kalah", max_pieces=4, nodes=0).solution()],
            list[shapes.Solution],
        ),
        (report["runs"], list[shapes.Run]),
        (report["effects"], list[shapes.Effect]),
        (report["sources"], list[shapes.Citation]),
        (guti.atlas.compare("oware", "kalah"), shapes.Comparison),
        (guti.atlas.relatives("oware", 100), list[shapes.Relative]),
        (guti.atlas.links("tapata"), list[shapes.Link]),
        (guti.atlas.advice("tapata"), list[shapes.Advice]),
        (guti.atlas.advice_score(), shapes.AdviceScore),
        (guti.evidence.search(), list[shapes.Evidence]),
    ]:
        assert value
        check(value, kind, str(kind))
