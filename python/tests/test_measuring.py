"""Matches, studies of one's own agents, and samples from tables."""

import threading
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest

import guti
from helpers import first_move


def first_action(state):
    return state.legal_actions()[0]


def test_a_match_swaps_seats_on_each_opening_and_counts_its_games():
    result = guti.match("kalah", 2, guti.Agent("random"), games=21, seed=3)
    assert result == guti.match("kalah", 2, guti.Agent("random"), games=21, seed=3)
    openings = [state.moves[:4] for state in result.states]
    assert openings[0:20:2] == openings[1::2] and len(set(openings)) == 11
    assert result.won == sum(
        state.result.winner == "12"[index % 2] for index, state in enumerate(result.states)
    )
    assert result.won + result.drawn + result.lost == result.distinct == 21
    assert 0.5 < result.low < result.score == (result.won + result.drawn / 2) / 21 <= result.high


def test_the_interval_rests_on_distinct_games():
    few, many = (
        guti.match("oware", first_move, first_move, games=games, random_moves=0) for games in (2, 200)
    )
    assert (many.distinct, many.score) == (2, 0.5)
    assert (many.low, many.high) == (few.low, few.high) == pytest.approx((0.0945, 0.9055), abs=1e-4)
    cut = guti.match("oware", "random", "random", games=4, move_limit=6)
    assert (cut.unfinished, cut.drawn, len(cut.states[0].moves)) == (4, 0, 6)


@pytest.mark.parametrize("name", ["kalah", "bagh-guti"])
def test_a_batched_agent_plays_as_a_plain_one_in_fewer_calls(name):
    sizes = []

    @guti.batched
    def together(states):
        sizes.append(len(states))
        return guti.encode(states).action_mask.argmax(axis=1)

    plain, batched = (
        guti.match(name, agent, "random", games=20, move_limit=60) for agent in (first_action, together)
    )
    assert plain.states == batched.states and max(sizes) >= 10 and batched.first == "together"


@pytest.mark.parametrize(
    "play", [lambda agent: guti.match("oware", agent, 1), lambda agent: guti.study("oware", agent=agent)]
)
def test_an_agents_fault_is_reported(play):
    with pytest.raises(ValueError, match="<lambda> chose 'z9' in "):
        play(lambda state: "z9")
    with pytest.raises(TypeError, match="chose None"):
        play(lambda state: None)
    with pytest.raises(ValueError, match="gave 1 choices for"):
        play(guti.batched(lambda states: [0]))
    with pytest.raises(ZeroDivisionError):
        play(lambda state: 1 / 0)
    with pytest.raises(TypeError, match="`(first|agent)` must be an agent"):
        play(2.5)


def test_an_agents_class_is_refused_and_its_subclass_chooses_for_itself():
    class First(guti.Agent):
        def __call__(self, state):
            return first_move(state)

    with pytest.raises(TypeError, match="`second` is a class"):
        guti.match("kalah", 1, First)
    own, plain = (guti.match("kalah", agent, first_move, games=4) for agent in (First(2), first_move))
    assert own.states == plain.states


def test_a_study_takes_own_agents_here_or_on_workers():
    threads, seen = set(), set()

    def watched(state):
        threads.add(threading.current_thread())
        seen.add(state.game.answers["capture"])
        return first_move(state)

    design = {"vary": {"capture": ["opposite", "beyond"]}, "games": 300, "move_limit": 40}
    here = guti.study("kanji-guti", agent=[watched, "random"], **design)
    assert [run["agent"] for run in here["runs"]] == ["random", "watched"] * 2
    assert here["runs"][1]["against"]["agent"] == "random" and "watched" in here["command"]
    assert (threads, seen) == ({threading.current_thread()}, {"opposite", "beyond"})
    assert here["runs"][0] == guti.study("kanji-guti", **design)["runs"][0]
    with ProcessPoolExecutor(2) as pool:
        away = guti.study("kanji-guti", agent=first_move, executor=pool, **design)
    assert away["runs"][0]["measures"] == here["runs"][1]["measures"]


def test_a_study_plays_an_own_agents_very_moves():
    state = guti.load("kalah").start()
    while not state.result:
        state = state.play(first_move(state))
    runs = guti.study("kalah", agent=[first_move, first_move], games=3, random_moves=0)["runs"]
    assert [run["agent"] for run in runs] == ["first_move", "first_move-2"]
    assert (runs[0]["distinct"], runs[0]["wins"][state.result.winner]) == (1, 3)
    assert runs[0]["measures"]["length"]["value"] == len(state.moves)


@pytest.mark.parametrize("name", ["random", 2])
def test_a_built_in_agent_acts_for_a_whole_batch(name):
    batch, agent = guti.Batch("bagh-guti", 8, move_limit=30, auto_reset=False), guti.Agent(name, seed=1)
    while not (step := batch.step(agent.actions(batch))).truncated.any():
        pass
    states, one, other = [batch.state(index) for index in range(8)], guti.Agent(name), guti.Agent(name)
    states = [state for state in states if not state.result]
    assert step.final_action_mask.any()
    for state, action in zip(states, one.actions(states), strict=True):
        assert other(state).startswith(state.game.actions()[action])


@pytest.mark.parametrize(
    ("name", "options"), [("huli-mane-ata", {}), ("kalah", {"max_pieces": 6, "nodes": 0})]
)
def test_a_sample_has_the_tables_values(name, options):
    table = guti.solve(name, **options)
    states, value, action_values = table.sample(300, seed=2)
    assert states == table.sample(300, seed=2).states != table.sample(300, seed=3).states
    assert len(set(states)) > 250 and len(set(value)) > 1
    assert np.array_equal(~np.isnan(action_values), guti.encode(states).action_mask)
    for state, worth in zip(states, value, strict=True):
        assert worth == {state.to_move: 1, "draw": 0}.get(table.probe(state).winner, -1)
