import os
import signal
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import pytest

import guti

NARROW = Path(__file__).parents[2] / "crates/guti-solve/tests/narrow-tapata.toml"
ENDING = "0,1,0,5,1,1,0,1,2,0,0,0/0,0,0,1,0,0,0,1,1,1,1,1 1 15-16 52"


def test_a_proof_is_the_command_lines(cli):
    found = guti.prove(guti.load("tapata").start(ENDING), threads=1)
    assert found["winner"] == "1"
    assert found | {"table_counters": None} == cli.json("prove", "tapata", "--position", ENDING)


def test_six_columns_are_proven_on_a_dask_cluster_that_loses_a_worker(client):
    executor, sent, killed = client.get_executor(), [], []
    victim = next(iter(client.run(os.getpid).values()))

    class Watched:
        def submit(self, *call):
            sent.append(executor.submit(*call))
            if len(sent) == 3:
                os.kill(victim, signal.SIGKILL)
                killed.append(sum(not future.done() for future in sent))
            return sent[-1]

    found = guti.prove(NARROW, executor=Watched(), jobs=2, verify=True, memory_mb=200)
    assert (found["winner"], found["open"]) == ("2", False) and found["walked"] > 10_000
    assert killed[0] > 0 and len(sent) > 5 and victim not in client.run(os.getpid).values()


class Flaky:
    """Does the work at once, but for the jobs that it loses."""

    def __init__(self, loses):
        self.calls, self.loses = 0, loses

    def submit(self, work, *arguments):
        self.calls, future = self.calls + 1, Future()
        if self.loses(self.calls):
            future.set_exception(ConnectionError("the worker has gone"))
        else:
            future.set_result(work(*arguments))
        return future


def test_a_failed_job_goes_out_again_but_not_for_ever():
    state = guti.load("tapata").start(ENDING)
    with pytest.raises(ConnectionError):
        guti.prove(state, executor=Flaky(lambda call: True))
    found = guti.prove(state, executor=Flaky(lambda call: call % 2), verify=True)
    assert found["winner"] == "1" and found["walked"] > 100


def test_a_proof_on_an_executor_goes_on_from_its_checkpoint():
    with ThreadPoolExecutor(2) as executor:
        assert [guti.prove("tapata", nodes=50_000, executor=executor)["nodes"] for _ in range(2)] == [
            50_000,
            100_000,
        ]


def test_a_wrong_argument_is_named():
    with pytest.raises(ValueError, match="`jobs` is for an executor"):
        guti.prove("tapata", jobs=2)
    with pytest.raises(ValueError, match="Leave out `threads`"):
        guti.prove("tapata", threads=2, executor=Flaky(None))
    with pytest.raises(TypeError, match="`nodes` must be a whole number"):
        guti.prove("tapata", nodes="many")


def test_a_saved_game_is_proven_from_where_it_stands(tmp_path, cli):
    saved = tmp_path / "ending.guti"
    cli.run("play", "tapata", "--position", ENDING, "--as", "none", "--move-limit", "0", "--save", saved)
    assert guti.prove(saved, nodes=1_000_000)["winner"] == "1"
