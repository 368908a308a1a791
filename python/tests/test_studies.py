import json
import multiprocessing
import os
import signal
import subprocess
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import pytest

import guti
from helpers import LITTLE

DESIGN = {"vary": "capture", "agent": ["random", "2:300"], "games": 1500, "seed": 7}
TYPED = ["study", "kanji-guti", "--vary", "capture", "--agent", "random", "--agent", "2:300"]
TYPED += ["--games", 1500, "--seed", 7]


def test_a_study_is_the_command_lines_on_threads_and_on_executors(cli):
    expected = cli.json(*TYPED)
    assert len(expected["runs"]) == 4
    assert guti.study("kanji-guti", **DESIGN, threads=2) == expected
    with ThreadPoolExecutor(3) as pool:
        assert guti.study("kanji-guti", **DESIGN, executor=pool) == expected
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert guti.study("kanji-guti", **DESIGN, executor=pool) == expected


def test_a_loaded_game_brings_its_reading_and_answers(cli):
    game = guti.load("baghchal", "ludii", stuck_goats="pass")
    typed = "study baghchal --reading ludii --set stuck-goats=pass --vary tigers-win=1,2 --games 50"
    assert guti.study(game, vary={"tigers_win": [1, 2]}, games=50) == cli.json(*typed.split())


def test_a_saved_game_is_studied_from_where_it_stands(cli):
    position = "1,0,0,0,0,1/0,0,3,3,3,3 1 24-10 20"
    play = [cli.path, "play", "oware", "--position", position, "--as", "both", "--save", "ours.guti"]
    subprocess.run(play, input="", capture_output=True, timeout=60)
    report = guti.study("ours.guti", games=50)
    assert report == cli.json("study", "ours.guti", "--games", 50) != guti.study("oware", games=50)
    for choice in [{"reading": "all"}, {"answers": {"repetition": "none"}}, {"position": position}]:
        with pytest.raises(ValueError, match="a saved game has its own"):
            guti.study("ours.guti", **choice)


def test_a_study_takes_an_agent_and_names_a_wrong_argument():
    assert guti.study("kalah", agent=guti.Agent(1), games=4) == guti.study("kalah", agent=1, games=4)
    with pytest.raises(TypeError, match="`answers` must be a dict"):
        guti.study("kalah", answers=["seeds=3"])
    with pytest.raises(TypeError, match="is a class"):
        guti.study("kalah", executor=ThreadPoolExecutor)


def test_a_study_on_dask_is_the_command_lines_and_its_rules_travel(client, cli):
    assert guti.study("kanji-guti", **DESIGN, executor=client.get_executor()) == cli.json(*TYPED)
    Path("little.toml").write_text(LITTLE)
    game, expected = guti.load("little.toml"), cli.json("study", "little.toml", "--games", 5000)
    Path("little.toml").unlink()
    assert guti.study(game, games=5000, executor=client) == expected


def test_a_study_on_dask_survives_the_death_of_a_worker(client, cli):
    executor, sent, left_at_death = client.get_executor(), [], []
    victim = next(iter(client.run(os.getpid).values()))

    def kill_midway(_):
        if not left_at_death and sum(future.done() for future in sent) >= 20:
            os.kill(victim, signal.SIGKILL)
            left_at_death.append(sum(not future.done() for future in sent))

    class Watched:
        def submit(self, *call):
            sent.append(executor.submit(*call))
            sent[-1].add_done_callback(kill_midway)
            return sent[-1]

    assert guti.study("kanji-guti", **DESIGN, executor=Watched()) == cli.json(*TYPED)
    assert left_at_death[0] > 20 and victim not in client.run(os.getpid).values()


class Here:
    """An executor that does the work at once, and can fail or meddle."""

    def __init__(self, fails_after=None, meddle=lambda order: order):
        self.calls, self.fails_after, self.meddle = 0, fails_after, meddle

    def submit(self, work, order, *shards):
        future = Future()
        self.calls += 1
        if self.fails_after is not None and self.calls > self.fails_after:
            future.set_exception(ConnectionError("the cluster has gone"))
        else:
            future.set_result(work(self.meddle(order), *shards))
        return future


def test_a_study_whose_executor_fails_goes_on_from_there(home):
    with pytest.raises(ConnectionError):
        guti.study("tapata", games=10_240, executor=Here(fails_after=6))
    rest = Here()
    assert guti.study("tapata", games=10_240, executor=rest) == guti.study("tapata", games=10_240)
    assert rest.calls == 4 and not list((home / "studies").iterdir())


def test_a_worker_that_plays_another_study_is_not_believed():
    with pytest.raises(RuntimeError, match="another study"):
        guti.study(
            "tapata", games=10, executor=Here(meddle=lambda order: order.replace('"seed":0', '"seed":1'))
        )


def test_records_go_straight_into_pandas(cli):
    report = guti.study("kanji-guti", vary="capture", games=300)
    runs, measures = pd.DataFrame(report.records()), pd.DataFrame(report.measures())
    assert runs["answer.capture"].tolist() == ["opposite", "beyond"]
    assert (runs["won.1"] + runs["won.2"] + runs["drawn"] + runs["cut_off"] == 300).all()
    cli.run("study", "kanji-guti", "--vary", "capture", "--games", 300, "--csv", "all.csv")
    written = pd.read_csv("all.csv")
    assert set(written.columns) < set(measures.columns)
    for column in ["measure", "value", "low", "high", "shift", "shift_low", "shift_high"]:
        pd.testing.assert_series_equal(measures[column], written[column], check_dtype=False)
    assert json.loads(json.dumps(report)) == report and "Kanji Guti" in report.html()


def test_evidence_is_the_command_lines(cli):
    Path("finds.csv").write_text("Game;Date;Place\nPóleis;300 BC;37,97 23,72\n")
    assert len(guti.evidence.import_files(Path("finds.csv"))["added"]) == 1
    assert guti.evidence.search() == cli.json("evidence", "search")
    found = pd.DataFrame(guti.evidence.search("poleis", year_to=-100, near=(38, 23.7), within=50))
    assert found[["game", "year_from", "file"]].values.tolist() == [["Póleis", -300, "finds.csv"]]
    assert [record["id"] for record in guti.evidence.search(game="kanji-guti")] == ["DLP.Evidence.742"]
    assert guti.evidence.search(game=guti.load("kanji-guti")) == guti.evidence.search(game="kanji-guti")
    with pytest.warns(UserWarning, match="Did you mean: Kanji Guti"):
        assert guti.evidence.search(game="kanji-gut") == []
    with pytest.raises(FileNotFoundError, match="gone.csv"):
        guti.evidence.import_files("gone.csv")
    Path("empty.csv").write_text("nothing")
    with pytest.raises(ValueError) as caught:
        guti.evidence.import_files("empty.csv")
    assert str(caught.value) == cli.error("evidence", "import", "empty.csv")


@pytest.mark.parametrize(
    "call",
    [
        lambda: guti.study("oware", games=10**10),
        lambda: guti.study("oware", agent="5:1000000000", games=2),
        lambda: guti.analyse(guti.load("oware").start(), nodes=10**15),
        lambda: guti.Agent("mcts:1000000000")(guti.load("oware").start()),
        lambda: guti.solve("kalah", max_pieces=6, nodes=10**10),
        lambda: guti.study(
            "oware", games=10**10, executor=type("Idle", (), {"submit": lambda *_: Future()})()
        ),
    ],
)
def test_ctrl_c_stops_a_call_that_would_take_hours(call):
    before = signal.signal(signal.SIGALRM, lambda *_: signal.raise_signal(signal.SIGINT))
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.5)
    try:
        with pytest.raises(KeyboardInterrupt):
            call()
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)
    assert guti.load("kalah").start().legal_moves()
