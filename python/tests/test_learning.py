"""The batch and PettingZoo, with the faults that others' environments have had."""

import copy
import pickle
import sys
import threading

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import guti
from helpers import SAMPLED_GAMES


@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
@pytest.mark.parametrize("name", SAMPLED_GAMES)
def test_pettingzoos_own_tests_pass(name):
    """Plays the sample of games, or all of them with GUTI_TEST_ALL=1."""
    api_test(guti.pettingzoo.env(name), num_cycles=200)
    seed_test(lambda: guti.pettingzoo.env(name), num_cycles=100)


@pytest.mark.parametrize("name", SAMPLED_GAMES)
def test_shapes_rewards_and_final_states_are_as_documented(name):
    """Plays the sample of games, or all of them with GUTI_TEST_ALL=1."""
    game, size = guti.load(name), 16
    batch, ends = guti.Batch(game, size, move_limit=120, seed=3), 0
    first = before = batch.reset()
    features, actions = len(batch.features), len(batch.actions())
    assert batch.final_state(0) is None
    for _ in range(150):
        step = batch.step(batch.random_actions())
        ended = np.flatnonzero(step.terminated | step.truncated)
        assert [(array.shape, array.dtype) for array in step] == [
            ((size, features), np.float32),
            ((size, actions), np.bool_),
            ((size,), np.int8),
            ((size,), np.float32),
            ((size,), np.bool_),
            ((size,), np.bool_),
            ((len(ended), features), np.float32),
        ]
        assert step.action_mask.any(axis=1).all() and not step.reward[~step.terminated].any()
        assert (step.observation[ended] == first.observation[ended]).all()
        for index, final in zip(ended, step.final_observation, strict=True):
            state, mover = batch.final_state(index), game.sides[before.to_move[index]]
            assert (step.terminated[index], step.truncated[index]) == (bool(state.result), not state.result)
            if state.result:
                assert step.reward[index] == {mover: 1, "draw": 0}.get(state.result.winner, -1)
            else:
                assert len(state.moves) == 120
                assert (
                    final[:4] == guti.Batch(game, 1, position=state.position).reset().observation[0, :4]
                ).all()
        before, ends = step, ends + len(ended)
    assert ends >= size


@pytest.mark.parametrize("name", SAMPLED_GAMES)
def test_equal_observations_play_alike(name):
    """So no state that affects play is left out. Without a repetition rule, that is exact.

    Plays the sample of games, or all of them with GUTI_TEST_ALL=1.
    """
    batch, seen = guti.Batch(guti.load(name, repetition="none"), 300), {}
    step, repeats = batch.reset(), 0
    for _ in range(60):
        actions = batch.random_actions()
        after = batch.step(actions)
        for index, action in enumerate(actions):
            key = step.observation[index].tobytes(), action
            led_to = (
                step.action_mask[index].tobytes(),
                after.observation[index].tobytes(),
                after.reward[index],
            )
            repeats += key in seen
            assert seen.setdefault(key, led_to) == led_to
        step = after
    assert repeats > 100


def observed(name, position, **answers):
    batch = guti.Batch(guti.load(name, **answers), 1, position=position)
    return dict(zip(batch.features, batch.reset().observation[0].tolist(), strict=True))


@pytest.mark.parametrize(
    ("name", "one", "other"),
    [
        ("tapata", "3,3,0,3,3,0,3,3,0,3,3,0/0,3,3,0,3,3,0,3,3,0,3,3 1 0-0 0", " 0-0 0| 0-0 2"),
        ("kalah", "4,4,4,4,4,4/4,4,4,4,4,0 1 4-0 9", "4-0|0-4"),
        ("qelat-beni-amir-mensa", "4,4,4,4,4,4/4,4,4,4,4,4 1 0-0 9 1:a2", "1:a2|2:a2"),
        ("baghchal", "a1,e1,a5,e5/c3 p 19", "19|18"),
        ("bagh-guti", "c1,c5/b2,b2,d4 h 0", "b2,b2|b2,b2,b2"),
        ("asalto", "c7/c1,d1,e1,c2,d2 h 0 h:1", " h:1|"),
    ],
)
def test_what_the_board_does_not_show_is_observed(name, one, other):
    assert observed(name, one) != observed(name, one.replace(*other.split("|")))


def test_each_side_sees_the_board_from_its_own_side():
    one, two = (
        observed("kalah", "1,2,3,4,5,6/0,0,7,0,0,8 1 9-3 9"),
        observed("kalah", "8,0,0,7,0,0/6,5,4,3,2,1 2 3-9 9"),
    )
    assert [feature for feature in one if one[feature] != two[feature]] == ["second side"]
    assert (one["near 3 counters"], one["far 1 counters"], one["own captures"]) == (7, 6, 9)
    assert guti.Batch("kalah", 1).actions(1) == ["f2", "e2", "d2", "c2", "b2", "a2", "pass"]
    assert observed("baghchal", "a1,e1,a5,e5/c3 p 19")["c3 own pieces"] == 1
    assert observed("baghchal", "a1,e1,a5,e5/c3 h 19")["c3 opponent's pieces"] == 1


def test_a_move_that_would_end_the_game_by_repetition_is_observed():
    batch = guti.Batch("orissa-one-tiger", 1)
    for move in (["c6-c7", "a3-a4", "c7-c6", "a4-a3"] * 2)[:-1]:
        step = batch.step([batch.actions().index(move)])
    marked = [
        name
        for name, value in zip(batch.features, step.observation[0], strict=True)
        if value and "rep" in name
    ]
    back = batch.actions().index("a4-a3")
    assert marked == [f"action {back} ends by repetition"]
    assert batch.step([back]).terminated[0] and batch.final_state(0).result.reason == "repetition"


def test_an_illegal_action_is_explained_and_nothing_is_played():
    batch = guti.Batch("kalah", 3)
    batch.step([2, 2, 2])
    for action, words in [(2, "c1 is empty"), (6, "may not pass"), (7, "0 to 6"), (-1, "0 to 6")]:
        with pytest.raises(ValueError, match=f"game 1.*{words}"):
            batch.step([0, action, 0])
    assert [batch.state(index).moves for index in range(3)] == [("c1",)] * 3
    assert batch.step(np.zeros((3, 2), np.uint8)[:, 0]).observation.shape[0] == 3
    chain = guti.Batch("bagh-guti", 1, position="c1,c5/b2,b2,e5 h 0")
    chain.step([chain.actions().index("c1xa3")])
    with pytest.raises(ValueError, match="Hop on, or stop"):
        chain.step([chain.actions().index("c5-b5")])
    with pytest.raises(ValueError, match="already over"):
        guti.Batch("baghchal", 1, position="a1,e1,a5,e5/- h 0")


@pytest.mark.parametrize("name", ["oware", "sher-bakar"])
def test_a_batch_pickles_in_mid_game(name):
    batch = guti.Batch(name, 20, move_limit=25, seed=5)
    for _ in range(40):
        batch.step(batch.random_actions())
    copied = pickle.loads(pickle.dumps(batch))
    assert copied.final_state(3) == batch.final_state(3) is not None
    for _ in range(40):
        steps = [each.step(each.random_actions()) for each in (batch, copied)]
        assert all(np.array_equal(*pair) for pair in zip(*steps, strict=True))


def test_a_step_costs_the_same_python_calls_for_any_number_of_games():
    def calls(size):
        batch, made = guti.Batch("oware", size), []
        actions = batch.random_actions()
        sys.setprofile(lambda *event: made.append(event))
        batch.step(actions)
        sys.setprofile(None)
        return len(made)

    assert 0 < calls(5000) == calls(1)


def test_other_threads_run_during_a_step():
    batch, is_stepping, ran, done = guti.Batch("motiq", 50_000), [False], threading.Event(), threading.Event()

    def watch():
        while not done.wait(0.0005):
            if is_stepping[0]:
                ran.set()

    games, actions, interval = batch._games, batch.random_actions(), sys.getswitchinterval()
    arrays = np.zeros(50_000, np.float32), np.zeros(50_000, np.bool_), np.zeros(50_000, np.bool_)
    # With so long an interval, the other thread runs only while the GIL is given up.
    sys.setswitchinterval(1000)
    try:
        threading.Thread(target=watch).start()
        is_stepping[0] = True
        games.native.step(None, actions, *arrays)
        is_stepping[0] = False
    finally:
        done.set()
        sys.setswitchinterval(interval)
    assert ran.is_set()


def play_out(environment):
    """Each agent's last reward, termination and truncation."""
    ends = {}
    environment.reset()
    for agent in environment.agent_iter():
        observation, reward, terminated, truncated, _ = environment.last()
        if terminated or truncated:
            ends[agent] = reward, terminated, truncated
            assert (
                environment.observation_space(agent).contains(observation)
                and not observation["action_mask"].any()
            )
        environment.step(None if terminated or truncated else observation["action_mask"].argmax())
    return ends


def test_an_environment_keeps_termination_and_truncation_apart_and_its_final_state():
    environment = guti.pettingzoo.env("kalah", seeds=3, render_mode="ansi")
    ends = play_out(environment)
    assert environment.game_state.result.winner == "2"
    assert ends == {"player_0": (-1, True, False), "player_1": (1, True, False)}
    assert environment.render() == environment.game_state.position
    assert play_out(environment) == ends
    cut = guti.pettingzoo.env("tapata", "ludii", move_limit=3)
    assert play_out(cut) == dict.fromkeys(["player_0", "player_1"], (0, False, True))
    assert cut.game_state.result is None


def test_an_environment_gives_extra_moves_refuses_illegal_ones_and_is_copied():
    environment = guti.pettingzoo.env("kalah")
    environment.reset()
    environment.step(2)
    assert (
        environment.agent_selection == "player_0" and not environment.observe("player_1")["action_mask"].any()
    )
    with pytest.raises(ValueError, match="c1 is empty"):
        environment.step(2)
    for copied in [copy.deepcopy(environment), pickle.loads(pickle.dumps(environment))]:
        copied.step(0)
        assert (copied.game_state.moves, environment.game_state.moves) == (("c1", "a1"), ("c1",))


def test_labels_come_from_the_latest_table():
    guti.solve("kalah", max_pieces=6, nodes=0)
    batch = guti.Batch("kalah", 1, position="0,0,0,2,2,1/0,0,0,1,1,1 1 20-20 20")
    assert np.isnan(batch.exact_values()).all()
    guti.solve("kalah", max_pieces=8, nodes=0)
    assert batch.exact_values().tolist() == [0]
    assert batch.game.table() is batch.game.table()


def test_a_copy_of_a_batch_or_an_agent_goes_its_own_way():
    batch = guti.Batch("oware", 8)
    before = batch.step(batch.random_actions())
    twin = copy.copy(batch)
    after = batch.step(batch.random_actions())
    assert np.array_equal(twin.observe().observation, before.observation)
    assert np.array_equal(twin.step(twin.random_actions()).observation, after.observation)
    agent, start = guti.Agent("random"), guti.load("baghchal").start()
    other = copy.copy(agent)
    assert [agent(start) for _ in range(9)] == [other(start) for _ in range(9)]


def test_a_live_agent_must_act():
    env = guti.pettingzoo.env("oware")
    env.reset()
    with pytest.raises(ValueError, match="player_0 must act"):
        env.step(None)
