"""Learns Huli-Mane Ata by self-play with NumPy alone, and measures the result. It takes a few seconds."""

import numpy as np
from numpy.typing import NDArray

import guti

GAMES, STEPS, HIDDEN, RATE, EXPLORING = 512, 4000, 96, 0.01, 0.7
Floats = NDArray[np.float32]

game, chance = guti.load("huli-mane-ata"), np.random.default_rng(0)
batch = guti.Batch(game, GAMES, move_limit=60, repetition_columns=False)
shapes = (len(batch.features), HIDDEN), (HIDDEN, len(game.actions()))
weights = [chance.normal(0, 0.1, shape).astype(np.float32) for shape in shapes]
squares = [np.zeros_like(each) for each in weights]


def network(observation: Floats, mask: NDArray[np.bool_]) -> tuple[Floats, Floats]:
    """The hidden layer, and what each legal action is worth to the side that takes it."""
    hidden = np.maximum(observation @ weights[0], 0)
    return hidden, np.where(mask, hidden @ weights[1], np.float32(-9))


# Q-learning: an action is worth its reward, or else what the best reply leaves.
now, rows = batch.reset(), np.arange(GAMES)
for step in range(STEPS):
    hidden, worth = network(now.observation, now.action_mask)
    actions = np.where(chance.random(GAMES) < EXPLORING, batch.random_actions(), worth.argmax(axis=1))
    after = batch.step(actions)
    best = network(after.observation, after.action_mask)[1].max(axis=1).clip(-1, 1)
    target = np.where(
        after.terminated, after.reward, np.where(after.to_move == now.to_move, best, -best) * 0.99
    )
    error = np.zeros_like(worth)
    error[rows, actions] = np.where(after.truncated, 0, worth[rows, actions] - target)
    gradients = now.observation.T @ (error @ weights[1].T * (hidden > 0)), hidden.T @ error
    for weight, square, gradient in zip(weights, squares, gradients, strict=True):
        square += 0.05 * (gradient**2 - square)
        weight -= RATE * (1 - step / STEPS) * gradient / np.sqrt(square + 1e-8)
    now = after


@guti.batched
def learner(states: list[guti.State]) -> NDArray[np.int64]:
    seen = guti.encode(states, repetition_columns=False)
    return np.asarray(network(seen.observation, seen.action_mask)[1].argmax(axis=1))


print(guti.match(game, learner, "random", games=400))

sample = guti.solve(game).sample(5000)
# Only a position in which some move is worse than another can show a mistake.
telling = np.nanmin(sample.action_values, axis=1) < sample.value
for name, chosen in (
    ("learner", learner.choose(sample.states)),
    ("random", guti.Agent("random").actions(sample.states)),
):
    is_optimal = sample.action_values[np.arange(len(telling)), np.asarray(chosen)] == sample.value
    print(f"{name}: {is_optimal[telling].mean():.1%} optimal moves in {telling.sum():,} positions")
