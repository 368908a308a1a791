"""What a tree search needs: encoding, integer actions, single games of a batch, and symmetries."""

import pickle
import random

import numpy as np
import pytest

import guti
from helpers import SAMPLED_GAMES, wander

CHAIN = "c1,c5/b2,b2,e5 h 0"
SHUFFLE = ["c6-c7", "a3-a4", "c7-c6", "a4-a3"] * 2


def assert_same(ours, theirs):
    assert all(np.array_equal(*pair) for pair in zip(ours, theirs, strict=True))


@pytest.mark.parametrize("name", SAMPLED_GAMES)
def test_encode_equals_the_live_batch_all_along(name):
    game, columns = guti.load(name), len(name) % 4 > 0
    batch = guti.Batch(game, 6, move_limit=150, seed=1, repetition_columns=columns)
    step, states = batch.reset(), [game.start()] * 6
    for _ in range(200):
        assert_same(guti.encode(states, repetition_columns=columns)[:3], step[:3])
        assert states[0].legal_actions() == np.flatnonzero(step.action_mask[0]).tolist()
        actions, movers = batch.random_actions(), step.to_move
        step, states = batch.step(actions), list(map(guti.State.play, states, actions))
        ended = np.flatnonzero(step.terminated | step.truncated)
        last = guti.encode([states[index] for index in ended], repetition_columns=columns, game=game)
        assert_same(
            last[:4],
            (step.final_observation, step.final_action_mask, step.final_to_move, step.terminated[ended]),
        )
        assert_same([np.where(last.to_move == movers[ended], last.value, -last.value)], [step.reward[ended]])
        for index in ended:
            assert batch.final_state(index) == states[index]
            states[index] = game.start()
    assert batch.states() == states


def turned(position, game, symmetry):
    """A hunt's position, with each point's name replaced."""
    names = {game.sites[old]: new for new, old in zip(game.sites, symmetry.site, strict=True)}
    pieces, rest = position.split(" ", 1)
    return (
        "/".join(",".join(names.get(point, point) for point in side.split(",")) for side in pieces.split("/"))
        + f" {rest}"
    )


@pytest.mark.parametrize(
    "name", [game["id"] for game in guti.games() if game["family"] == "hunt" and game["built_in"]]
)
def test_a_symmetry_commutes_with_play(name):
    game, chance = guti.load(name), random.Random(1)
    joined = game.adjacency()
    for symmetry in game.symmetries():
        assert np.array_equal(joined[np.ix_(symmetry.site, symmetry.site)], joined)
        line, images = [game.start()], [game.start(turned(game.start().position, game, symmetry))]
        image_of = np.argsort(symmetry.action)
        while len(line) < 80 and (legal := line[-1].legal_actions()):
            action = chance.choice(legal)
            line.append(line[-1].play(action))
            images.append(images[-1].play(image_of[action]))
        seen = guti.encode(line)
        assert_same(
            guti.encode(images), (seen[0][:, symmetry.observation], seen[1][:, symmetry.action], *seen[2:])
        )


def test_the_board_has_its_symmetries_and_lines():
    baghchal, oware = guti.load("baghchal"), guti.load("oware")
    assert [len(game.symmetries()) for game in (baghchal, guti.load("huli-mane-ata"), oware)] == [8, 2, 1]
    assert (len(baghchal.features()), len(baghchal.features(repetition_columns=False))) == (273, 54)
    assert sorted(baghchal.symmetries(repetition_columns=False)[3].observation) == list(range(54))
    degrees = dict(zip(baghchal.sites, baghchal.adjacency().sum(axis=1), strict=True))
    assert (degrees["a1"], degrees["b1"], degrees["c3"], degrees["c2"]) == (3, 3, 8, 4)
    assert np.array(oware.sites)[oware.adjacency()[0]].tolist() == ["b1", "a2"]


def test_history_is_encoded_and_goes_with_a_game_that_is_set_or_copied():
    state = guti.load("orissa-one-tiger").start()
    for move in SHUFFLE[:-1]:
        state = state.play(move)
    game, back = state.game, state.game.actions().index(SHUFFLE[-1])
    seen = guti.encode([state, game.start(state.position)]).observation
    assert seen[:, game.features().index(f"action {back} ends by repetition")].tolist() == [1, 0]
    batch = guti.Batch(game, 4, auto_reset=False)
    batch.set(state, 1)
    batch.copy([1, 0], [3, 1])
    assert batch.states() == [game.start(), game.start(), game.start(), state]
    assert batch.step(back, -1).terminated.tolist() == [True]
    # It stays as it ended, while the others play on.
    step = batch.step(batch.random_actions())
    assert (
        step.terminated.tolist() == [False] * 3 + [True]
        and not step.action_mask[3].any()
        and not step.reward.any()
    )
    copied = pickle.loads(pickle.dumps(batch))
    assert copied.states() == batch.states() and copied.final_state(3).result.reason == "repetition"
    assert batch.reset(step.terminated).observation.shape[0] == 1
    assert [len(each.moves) for each in batch.states()] == [1, 1, 1, 0]


@pytest.mark.parametrize("games", [[0, 0, 2], [2, 1, 0], [1], [1, 1, 1, 1]])
def test_chosen_games_are_observed_in_their_own_rows(games):
    batch = guti.Batch("oware", 3)
    batch.step([0, 1, 2])
    batch.step([3, 4, 5])
    whole, chosen = batch.step([1, 2, 3]), batch.observe(games)
    assert len(np.unique(whole.action_mask, axis=0)) == 3
    assert (chosen.action_mask == whole.action_mask[games]).all()
    assert (chosen.observation == whole.observation[games]).all()


def test_a_chain_is_played_hop_by_hop():
    start = guti.load("bagh-guti").start(CHAIN)
    names = start.game.actions()
    midway = start.play(names.index("c1xa3"))
    assert (midway.hops, midway.moves, midway.position) == (
        ("c1xa3",),
        (),
        start.position,
    ) and midway != start
    assert pickle.loads(pickle.dumps(midway)) == midway and "after c1xa3" in str(midway)
    assert midway.play(names.index("a3xc1")) == start.play("c1xa3xc1")
    for agent in ("random", 2, "mcts:50"):
        assert guti.Agent(agent).actions([midway])[0] in midway.legal_actions()
    batch = guti.Batch(start.game, 1)
    batch.set(midway)
    assert (batch.states(), batch.state(0)) == ([midway], start)


def test_a_state_prints_as_its_board():
    state = wander(guti.load("oware").start(), 3)[-1]
    assert str(state).count("\n") > 3 and "\x1b" not in str(state) and str(state).endswith(state.position)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda game, batch: guti.encode(game.start()), TypeError, "`states` must be a list"),
        (lambda game, batch: guti.encode([]), ValueError, "Give `game`"),
        (lambda game, batch: guti.encode(["a1"]), TypeError, "must be a State"),
        (
            lambda game, batch: guti.encode([game.start(), guti.load("oware").start()]),
            ValueError,
            "state 1.*other rules",
        ),
        (lambda game, batch: game.start().play(6), ValueError, "may not pass"),
        (lambda game, batch: game.start().play(-1), ValueError, "0 to 6"),
        (lambda game, batch: game.start().play(1.0), TypeError, "`move`"),
        (lambda game, batch: game.start(3), TypeError, "`position`"),
        (lambda game, batch: guti.load(None), TypeError, "`game`"),
        (lambda game, batch: guti.load("kalah", 3), TypeError, "`reading`"),
        (lambda game, batch: guti.Batch(game, 2, auto_reset="no"), TypeError, "`auto_reset`"),
        (lambda game, batch: batch.step([0, 0], [1, -2]), ValueError, "game 1 is named twice"),
        (lambda game, batch: batch.step([0], [3]), IndexError, "no game 3"),
        (lambda game, batch: batch.reset([True]), ValueError, "`games` has the shape"),
        (lambda game, batch: batch.set([game.start()], [0, 1]), ValueError, "1 states for 2 games"),
        (lambda game, batch: batch.set(wander(game.start(), 999)[-1]), ValueError, "already over"),
        (lambda game, batch: batch.copy([0, 1], [2]), ValueError, "2 sources for 1 games"),
        (lambda game, batch: guti.solve("baghchal", max_pieces=1), ValueError, "Give max_pieces="),
        (lambda game, batch: guti.study(game, agent="perfect"), ValueError, "`guti.solve`"),
    ],
)
def test_a_wrong_argument_is_named(call, error, words):
    game = guti.load("kalah")
    with pytest.raises(error, match=words):
        call(game, guti.Batch(game, 3))
