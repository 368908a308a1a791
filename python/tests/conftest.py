import json
import os
import subprocess
from pathlib import Path

import pytest
from dask.distributed import Client, LocalCluster

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("GUTI_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


class Command:
    """The command line, which Python must agree with."""

    def __init__(self):
        built = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "debug" / "guti"
        self.path = os.environ.get("GUTI", built)
        if self.path is built:
            # Naming a test gives dependencies the features of `cargo test`, so that its build is reused.
            subprocess.run(["cargo", "build", "--locked", "--quiet", "--test", "cli"], cwd=ROOT, check=True)

    def run(self, *arguments):
        return subprocess.run([self.path, *map(str, arguments)], capture_output=True, text=True, timeout=300)

    def lines(self, *arguments):
        return [json.loads(line) for line in self.run(*arguments, "--json").stdout.splitlines()]

    def json(self, *arguments):
        return json.loads(self.run(*arguments, "--json").stdout)

    def error(self, *arguments):
        return self.run(*arguments).stderr.removeprefix("error: ").strip()


@pytest.fixture(scope="session")
def cli():
    return Command()


@pytest.fixture
def client(tmp_path):
    settings = {"n_workers": 2, "threads_per_worker": 1, "processes": True, "local_directory": tmp_path}
    quiet = {
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    }
    with LocalCluster(host="127.0.0.1", **settings, **quiet) as cluster, Client(cluster) as client:
        yield client
