"""Every game as a Gymnasium environment, against a chosen opponent.

`gymnasium.make("guti.gymnasium:Guti-v1", game="oware")` and `make_vec` work too.
"""

import dataclasses
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from guti._arguments import whole, whole_or_none
from guti._batch import MOVE_LIMIT, Games, Places, one_action_each
from guti._environments import begin, observation_box
from guti._game import Game, GameName, State, as_game
from guti._players import Agent, Player, as_player, moved
from guti._rendering import FRAMES_A_SECOND, MODES, checked_mode, rendered

__all__ = ["Env", "VectorEnv", "env", "vector_env"]

ID = "Guti-v1"

Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]


class VectorEnv(gymnasium.vector.VectorEnv[Any, Any, Any]):
    """Many games in one native batch. A step is the learner's action, and all the opponent's that follow.

    `side` is the learner's, as an index into `game.sides`; None draws it for each game. An action that the
    mask lacks loses the game. A game that has ended begins again at the next step, which ignores its action.
    """

    metadata = {
        "render_modes": MODES,
        "render_fps": FRAMES_A_SECOND,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        game: Game | GameName,
        num_envs: int,
        opponent: Player = "random",
        *,
        side: int | None = 0,
        reading: str | None = None,
        move_limit: int = MOVE_LIMIT,
        position: str | None = None,
        render_mode: str | None = None,
        repetition_columns: bool = True,
        **answers: str | int,
    ) -> None:
        self.game, self.render_mode = as_game(game, reading, **answers), checked_mode(render_mode)
        self.num_envs, self._side = whole("num_envs", num_envs, 1, 2**20), whole_or_none("side", side, 0, 1)
        self._games = Games(self.game, self.num_envs, move_limit, position, False, repetition_columns)
        self._opponent = as_player("opponent", opponent, 0)
        self.features = [name for name, _ in self._games.features]
        self.single_observation_space = observation_box(self._games)
        self.single_action_space = spaces.Discrete(len(self._games.actions[0]))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._sides, self._rewards = np.zeros(self.num_envs, np.int8), np.zeros(self.num_envs, np.float32)
        self._masks = np.zeros((self.num_envs, len(self._games.actions[0])), np.bool_)
        # None until the first reset.
        self._has_ended: Flags | None = None

    @property
    def game_states(self) -> list[State]:
        """Each game as it stands."""
        return self._games.states()

    def action_masks(self) -> Flags:
        """(N, actions): the learner's legal actions."""
        return self._masks.copy()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Floats, dict[str, Any]]:
        """The seed is for the opponent and the sides. The options are `position` and `reset_mask`."""
        super().reset(seed=whole_or_none("seed", seed))
        options = dict(options or {})
        places = self._games.places(options.pop("reset_mask", None), "reset_mask")
        if type(self._opponent) is Agent:
            self._opponent = Agent(str(self._opponent), self._seed())
        if self._has_ended is None:
            self._has_ended, places = np.zeros(self.num_envs, np.bool_), None
        self._begin(options, places)
        self._has_ended[slice(None) if places is None else places] = False
        self._answer()
        return self._look(np.zeros(self.num_envs, np.bool_))

    def step(self, actions: ArrayLike) -> tuple[Floats, Floats, Flags, Flags, dict[str, Any]]:
        """The reward is 1 for a win, -1 for a loss and otherwise 0."""
        if self._has_ended is None:
            raise gymnasium.error.ResetNeeded("call `reset` before `step`.")
        given, is_new, count = one_action_each(actions, self.num_envs), self._has_ended, self._masks.shape[1]
        # The opponent may have ended a game before the learner's first turn.
        acting = np.flatnonzero(~is_new & self._masks.any(axis=1))
        for action in given[acting][(given[acting] < 0) | (given[acting] >= count)]:
            raise ValueError(f"there is no action {action}. The actions are 0 to {count - 1}.")
        is_illegal = np.zeros(self.num_envs, np.bool_)
        is_illegal[acting] = ~self._masks[acting, given[acting]]
        acting = acting[~is_illegal[acting]]
        (rewards, _, _), _ = self._games.act(given[acting], acting)
        self._rewards[acting] = rewards
        self._rewards[is_illegal] = -1
        self._begin(None, np.flatnonzero(is_new))
        terminated, truncated = self._answer()
        terminated, truncated = (terminated | is_illegal) & ~is_new, truncated & ~is_new
        self._has_ended = terminated | truncated
        observation, info = self._look(is_illegal)
        return (
            observation,
            np.where(self._has_ended, self._rewards, np.float32(0)),
            terminated,
            truncated,
            info,
        )

    def render(self) -> tuple[Any, ...] | None:
        """Each game's frame."""
        frames = tuple(rendered(state, self.render_mode) for state in self.game_states)
        return None if self.render_mode in (None, "human") else frames

    def _seed(self) -> int:
        return int(self.np_random.integers(2**63))

    def _begin(self, options: dict[str, Any] | None, places: Places) -> None:
        begin(self._games, options, places)
        chosen, count = slice(None) if places is None else places, self._games.count(places)
        self._sides[chosen] = self.np_random.integers(2, size=count) if self._side is None else self._side
        self._rewards[chosen] = 0

    def _answer(self) -> tuple[Flags, Flags]:
        """The opponent moves until it is the learner's turn everywhere. Gives the games that are over."""
        games, opponent = self._games, self._opponent
        while True:
            now = games.step(None)
            turns = np.flatnonzero((now.to_move != self._sides) & ~now.terminated & ~now.truncated)
            if not len(turns):
                return now.terminated, now.truncated
            if type(opponent) is Agent and opponent._native.is_random():
                (rewards, _, _), _ = games.act(games.draw(self._seed(), 0, turns), turns)
                self._rewards[turns] = 0 - rewards
                continue
            states = moved(opponent, games.states(turns))
            games.advance(states, turns)
            for place, result in zip(turns, (state.result for state in states), strict=True):
                if result and result.winner != "draw":
                    self._rewards[place] = 1 if result.winner == self.game.sides[self._sides[place]] else -1

    def _look(self, is_illegal: Flags) -> tuple[Floats, dict[str, Any]]:
        observation, self._masks, to_move = self._games.observe()
        for side in (0, 1):
            # A game may end on the opponent's turn, but the learner still sees it from its own seat.
            places = np.flatnonzero((self._sides == side) & (to_move != side))
            observation[places] = self._games.observe(side, places)[0]
        self._masks[is_illegal] = False
        if self.render_mode == "human":
            self.render()
        info = {
            "action_mask": self._masks.astype(np.int8),
            "side": self._sides.copy(),
            "illegal_action": is_illegal,
        }
        return observation, info | {f"_{key}": np.ones(self.num_envs, np.bool_) for key in info}


class Env(gymnasium.Env[Floats, Any]):
    """One game, with the options of `VectorEnv`. Its mask is `info["action_mask"]`, and `action_masks()`."""

    metadata = {"render_modes": MODES, "render_fps": FRAMES_A_SECOND}

    def __init__(self, game: Game | GameName, opponent: Player = "random", **options: Any) -> None:
        self._one = VectorEnv(game, 1, opponent, **options)
        self.game, self.features, self.render_mode = self._one.game, self._one.features, self._one.render_mode
        self.observation_space, self.action_space = (
            self._one.single_observation_space,
            self._one.single_action_space,
        )

    @property
    def game_state(self) -> State:
        """The game as it stands."""
        return self._one.game_states[0]

    def action_masks(self) -> Flags:
        """The learner's legal actions."""
        mask: Flags = self._one.action_masks()[0]
        return mask

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Floats, dict[str, Any]]:
        """`options={"position": ...}` begins from notation or a state."""
        super().reset(seed=seed)
        self._one.np_random = self.np_random
        observation, info = self._one.reset(options=options)
        return observation[0], _first(info)

    def step(self, action: Any) -> tuple[Floats, float, bool, bool, dict[str, Any]]:
        """An action that the mask lacks loses the game, and `info["illegal_action"]` says so."""
        if self._one._has_ended is not None and self._one._has_ended[0]:
            raise gymnasium.error.ResetNeeded("the game has ended. Call `reset` for another.")
        observation, reward, terminated, truncated, info = self._one.step(np.asarray(action).reshape(-1))
        return observation[0], float(reward[0]), bool(terminated[0]), bool(truncated[0]), _first(info)

    def render(self) -> Any:
        """The board as text for `ansi`, and a picture for `svg` or `rgb_array`. `human` prints it."""
        return rendered(self.game_state, self.render_mode)


def _first(info: dict[str, Any]) -> dict[str, Any]:
    return {
        "action_mask": info["action_mask"][0],
        "side": int(info["side"][0]),
        "illegal_action": bool(info["illegal_action"][0]),
    }


def env(game: Game | GameName, /, opponent: Player = "random", **options: Any) -> Env:
    """An `Env`. The opponent is any agent that `guti.match` takes."""
    made = Env(game, opponent, **options)
    # With a spec, Gymnasium's checks and wrappers can make another like it.
    made.spec = dataclasses.replace(
        gymnasium.spec(ID), kwargs={"game": game, "opponent": opponent, **options}
    )
    return made


def vector_env(game: Game | GameName, n: int, /, opponent: Player = "random", **options: Any) -> VectorEnv:
    """A `VectorEnv` of `n` games, which see for the options."""
    return VectorEnv(game, whole("n", n, 1, 2**20), opponent, **options)


gymnasium.register(ID, "guti.gymnasium:Env", vector_entry_point="guti.gymnasium:VectorEnv")
