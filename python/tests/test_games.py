import copy
import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import pytest

import guti
from helpers import GAMES, LITTLE, wander


def test_the_list_and_the_rules_are_the_command_lines(cli):
    assert guti.games() == cli.json("list")
    game = guti.load("orissa-one-tiger", "ludii", tigers_win=3, **{"stuck-goats": "lose"})
    typed = "rules orissa-one-tiger --reading ludii --set tigers-win=3 --set stuck-goats=lose"
    assert game.rules() == cli.json(*typed.split())
    assert (game.sides, game.answers["tigers-win"]) == (("h", "p"), "3")


@pytest.mark.parametrize("name", GAMES)
def test_every_game_plays_pickles_and_is_drawn(name, cli):
    line = wander(guti.load(name).start(), 60)
    seen = [
        {
            "position": state.position,
            "to_move": state.to_move,
            "legal": state.legal_moves(),
            "result": state.result,
        }
        for state in line
    ]
    assert seen == cli.lines("replay", name, *line[-1].moves)
    copied = pickle.loads(pickle.dumps(line[-1]))
    assert (copied, hash(copied), copied.position) == (line[-1], hash(line[-1]), line[-1].position)
    assert copied.previous == line[-2] != copied
    picture = ElementTree.fromstring(copied._repr_svg_())
    assert line[-1].game.title in picture.find("{*}title").text
    assert picture.tag.endswith("svg") and copied.svg() != line[0].svg()


def test_a_state_never_changes_whatever_is_played_from_it():
    chance, states = random.Random(1), [guti.load("oware").start()]
    positions = {states[0]: states[0].position}
    for _ in range(3000):
        state = chance.choice(states)
        if state.result is None:
            states.append(state.play(chance.choice(state.legal_moves())))
            assert positions.setdefault(states[-1], states[-1].position) == states[-1].position
    chance.shuffle(states)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda state: state.position, states)) == [positions[state] for state in states]
    with pytest.raises(AttributeError):
        states[0].position = "x"
    assert copy.deepcopy(states[0]) == states[0]


def test_history_is_part_of_a_state_and_of_its_pickle():
    start = state = guti.load("orissa-one-tiger").start()
    for move in ["c6-c7", "a3-a4", "c7-c6", "a4-a3"] * 2:
        assert state.result is None
        state = pickle.loads(pickle.dumps(state)).play(move.upper())
    assert state.position == start.position and state != start
    assert (state.result.winner, state.result["reason"], state.legal_moves()) == ("draw", "repetition", [])
    assert "third time" in state.explain()
    assert start != guti.load("orissa-one-tiger", hops="chain").start()
    assert start == guti.load("orissa-one-tiger").start(start.position)


def test_a_very_long_game_pickles_and_is_freed():
    state = guti.load("orissa-one-tiger", repetition="none").start()
    for move in ["c6-c7", "a3-a4", "c7-c6", "a4-a3"] * 50_000:
        state = state.play(move)
    assert pickle.loads(pickle.dumps(state)) == state
    del state


def test_a_rule_file_travels_in_a_pickle_and_its_name_stays_text(tmp_path):
    Path("little.toml").write_text(LITTLE)
    state = guti.load(Path("little.toml")).start().play("a1")
    Path("little.toml").unlink()
    reader = "import pickle, sys; print(pickle.load(sys.stdin.buffer).position)"
    read = subprocess.run([sys.executable, "-c", reader], input=pickle.dumps(state), capture_output=True)
    assert read.stdout.decode().strip() == state.position
    assert "<Little> & Co" in ElementTree.fromstring(state.svg()).find("{*}title").text


def test_pickles_of_format_1_still_open():
    state, own, batch, agent = pickle.loads((Path(__file__).parent / "released/format-1.pickle").read_bytes())
    assert (state.moves, state.game.answers["seeds"]) == (("d1", "a1"), "3")
    assert own.position == "2,2,2/0,3,3 2 0-0 1"
    assert (len(batch.state(1).moves), agent(state) in state.legal_moves()) == (5, True)


def test_your_own_games_and_saved_games_load(home, cli):
    (home / "games").mkdir(parents=True)
    (home / "games/little.toml").write_text(LITTLE)
    (home / "games/broken.toml").write_text("format = 1")
    with pytest.warns(UserWarning, match="broken.toml"):
        own = [game["id"] for game in guti.games() if not game["built_in"]]
    assert own == [guti.load("little").id] == ["little"]
    cli.run("play", "kalah", "--set", "seeds=2", "--as", "none", "--level", "1", "--save", "ours.guti")
    assert guti.load("ours.guti") == guti.load("kalah", seeds=2) != guti.load("kalah")


@pytest.mark.parametrize(
    ("call", "kind", "typed"),
    [
        (lambda: guti.load("tapatta"), ValueError, ["rules", "tapatta"]),
        (lambda: guti.load("tapata", "ludi"), ValueError, ["rules", "tapata", "--reading", "ludi"]),
        (lambda: guti.load("kalah", seeds=9), ValueError, ["rules", "kalah", "--set", "seeds=9"]),
        (lambda: guti.load("kalah", sseds=1), ValueError, ["rules", "kalah", "--set", "sseds=1"]),
        (lambda: guti.load("gone.toml"), FileNotFoundError, ["rules", "gone.toml"]),
        (lambda: guti.load("bad.toml"), ValueError, ["rules", "bad.toml"]),
        (lambda: guti.load("kalah").start("1/1"), ValueError, ["replay", "kalah", "--position", "1/1"]),
        (lambda: guti.load("kalah").start().play("a2"), ValueError, ["replay", "kalah", "a2"]),
        (lambda: guti.study("kalah", vary="sees"), ValueError, ["study", "kalah", "--vary", "sees"]),
        (lambda: guti.study("kalah", games=0), ValueError, ["study", "kalah", "--games", "0"]),
        (lambda: guti.Agent("6"), ValueError, ["study", "kalah", "--agent", "6"]),
        (lambda: guti.solve("toguz-kumalak"), ValueError, ["solve", "toguz-kumalak"]),
    ],
)
def test_bad_input_has_the_command_lines_message(call, kind, typed, cli):
    Path("bad.toml").write_text(LITTLE.replace("columns", "colums"))
    with pytest.raises(kind) as caught:
        call()
    assert len(str(caught.value)) > 20 and str(caught.value).replace("`guti.", "`guti ") in cli.error(*typed)


def test_arguments_of_the_wrong_kind_or_size_raise_ordinary_exceptions():
    game = guti.load("kalah")
    state = game.start()
    odd = [None, -1, 2**80, 1.5, "", "\0", "\ud800", "x" * 100_000, b"c1", [], object()]
    calls = [
        guti.load,
        guti.analyse,
        state.play,
        guti.Agent(1),
        lambda value: guti.load("kalah", seeds=value),
        lambda value: guti.Batch(game, value),
        lambda value: guti.Batch(game, 2, move_limit=value),
        lambda value: guti.Batch(game, 2).step(value),
        lambda value: guti.Batch(game, 2).step([0, value]),
        lambda value: guti.Agent(1, seed=value),
        lambda value: guti.study(game, games=1, seed=value),
    ]
    for call in calls:
        for value in odd:
            with pytest.raises((TypeError, ValueError, OSError)):
                call(value)
    with pytest.raises(MemoryError, match="With max_pieces="):
        guti.solve("asalto")


def test_a_rule_says_whose_word_it_is():
    def capture(reading):
        rules = guti.load("kanji-guti", reading).rules()
        kinds = [rule["source_kind"] for rule in rules["rules"] if rule["id"] == "after-lap.capture"]
        return rules["reading_title"], *kinds

    assert capture(None) == ("Summary and report together", "summary")
    assert capture("witness") == ("As the witness tells it", "report")
