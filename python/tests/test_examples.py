"""The examples, and the code in the docs."""

import doctest
import re
import runpy
from pathlib import Path

import pytest

import guti

ROOT = Path(__file__).parents[2]


def test_comparing_readings_draws_its_plot(monkeypatch):
    monkeypatch.setenv("MPLBACKEND", "agg")
    shares = runpy.run_path(ROOT / "python/examples/compare_readings.py")["value"]
    assert shares.loc["ludii", "draws"] == 100 and shares.loc["evidence", "draws"] < 10
    assert Path("readings.png").read_bytes().startswith(b"\x89PNG")


def test_scoring_an_agent_ranks_the_agents(capsys):
    runpy.run_path(ROOT / "python/examples/score_an_agent.py")
    mistakes = dict(re.findall(r"(\w+): (\d+) mistakes", capsys.readouterr().out))
    assert int(mistakes["random"]) > int(mistakes["3"]) > int(mistakes["perfect"]) == 0


def test_self_play_learns_to_beat_chance(capsys):
    runpy.run_path(ROOT / "python/examples/learn_by_self_play.py")
    printed = capsys.readouterr().out
    optimal = {name: float(share) for name, share in re.findall(r"(\w+): ([\d.]+)% optimal", printed)}
    assert float(re.search(r"learner scored ([\d.]+)%", printed)[1]) > 65
    assert optimal["learner"] > optimal["random"] + 20


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_code_in_the_docs_runs(page):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.S)
    runnable, names = [block for block in blocks if "dask" not in block], {}
    for block in runnable:
        exec(block, names)
    assert runnable and "state" in names


def test_the_packages_own_example_runs():
    assert doctest.testmod(guti) == (0, 3)
