"""Gymnasium's and PettingZoo's conventions."""

import gymnasium
import numpy as np
import pytest
from gymnasium import wrappers
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import render_test

import guti
from helpers import KINDS, first_move

kinds = pytest.mark.parametrize(("name", "answers"), KINDS)


def legal(info, chance):
    return (chance.random(info["action_mask"].shape) + info["action_mask"]).argmax(axis=-1)


@kinds
@pytest.mark.filterwarnings("error")
def test_gymnasiums_own_check_and_wrappers_pass(name, answers):
    check_env(guti.gymnasium.env(name, opponent=1, side=None, **answers))
    env = gymnasium.make(
        "guti.gymnasium:Guti-v1", game=name, max_episode_steps=40, render_mode="rgb_array", **answers
    )
    for wrap in [
        wrappers.RecordEpisodeStatistics,
        wrappers.FlattenObservation,
        wrappers.NormalizeObservation,
        wrappers.NormalizeReward,
        wrappers.Autoreset,
    ]:
        env = wrap(env)
    env, chance, ends = wrappers.FrameStackObservation(env, 2), np.random.default_rng(0), 0
    _, info = env.reset(seed=1)
    for _ in range(100):
        *_, info = env.step(legal(info, chance))
        assert not info["illegal_action"]
        ends += "episode" in info
    assert ends >= 2 and len(np.unique(env.render().reshape(-1, 3), axis=0)) > 5


@kinds
@pytest.mark.parametrize("opponent", ["random", first_move])
def test_the_vector_environment_rewards_the_learners_own_result(name, answers, opponent):
    made = guti.gymnasium.vector_env(name, 8, opponent, side=None, move_limit=70, **answers)
    env, chance, ends = wrappers.vector.RecordEpisodeStatistics(made), np.random.default_rng(0), 0
    _, info = env.reset(seed=1)
    for _ in range(90):
        observation, reward, terminated, truncated, info = env.step(legal(info, chance))
        assert observation in env.observation_space and not info["illegal_action"].any()
        for index, state in enumerate(made.game_states):
            side = made.game.sides[info["side"][index]]
            assert (terminated[index], truncated[index]) == (
                bool(state.result),
                not state.result and len(state.moves) == 70,
            )
            assert reward[index] == ({side: 1, "draw": 0}.get(state.result.winner, -1) if state.result else 0)
            assert observation[index, made.features.index("second side")] == info["side"][index]
            assert terminated[index] or truncated[index] or state.to_move == side
        ends += (terminated | truncated).sum()
    assert ends >= 8


def test_an_illegal_action_loses_and_the_wrong_order_is_refused():
    env = guti.gymnasium.env("kalah")
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    env.reset()
    with pytest.raises(ValueError, match="no action 7"):
        env.step(7)
    _, reward, terminated, _, info = env.step(6)
    assert (reward, terminated, info["illegal_action"]) == (-1, True, True)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    assert isinstance(gymnasium.make_vec("guti.gymnasium:Guti-v1", 3, game="kalah"), guti.gymnasium.VectorEnv)


def test_an_opponent_that_wins_at_once_is_still_reported():
    env = guti.gymnasium.env("kalah", side=1, position="0,0,0,0,0,1/0,0,0,0,0,1 1 30-16 9")
    assert not env.reset()[1]["action_mask"].any()
    assert env.step(0)[1:3] == (-1, True)


@kinds
def test_pettingzoos_render_test_passes_and_it_has_a_state(name, answers, capsys):
    render_test(
        lambda render_mode=None: guti.pettingzoo.env(name, render_mode=render_mode, **answers),
        {"svg": lambda text: text.startswith("<svg")},
    )
    assert "To move" in capsys.readouterr().out
    env = guti.pettingzoo.env(name, **answers)
    env.reset()
    before = env.state()
    env.step(env.last()[0]["action_mask"].argmax())
    assert env.state() in env.state_space and not np.array_equal(env.state(), before)


@pytest.mark.parametrize("make", [guti.pettingzoo.env, guti.gymnasium.env])
def test_reset_takes_a_position(make):
    env, state = make("kalah"), guti.load("kalah").start().play("c1")
    for given in (state.position, state):
        env.reset(options={"position": given})
        assert env.game_state.position == state.position
    with pytest.warns(UserWarning, match="no option 'postion'"):
        env.reset(options={"postion": state.position})
    assert env.game_state == state.game.start()
    with pytest.raises(ValueError, match="already over"):
        env.reset(options={"position": "0,0,0,0,0,0/0,0,0,0,0,0 1 24-24 9"})
