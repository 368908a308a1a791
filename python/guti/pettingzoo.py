"""Every game as a PettingZoo AEC environment."""

import functools
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers.order_enforcing import OrderEnforcingWrapper

from guti._batch import MOVE_LIMIT, Games
from guti._environments import begin, observation_box
from guti._game import Game, GameName, State, as_game
from guti._rendering import FRAMES_A_SECOND, MODES, checked_mode, rendered

__all__ = ["env", "raw_env"]

Observation: TypeAlias = dict[str, NDArray[Any]]


class raw_env(AECEnv[str, Any, Any]):
    """`player_0` and `player_1` hold the game's two sides, in order. An agent can act twice running."""

    metadata: dict[str, Any] = {
        "name": "guti_v1",
        "render_modes": MODES,
        "render_fps": FRAMES_A_SECOND,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        game: Game | GameName,
        /,
        reading: str | None = None,
        *,
        move_limit: int = MOVE_LIMIT,
        position: str | None = None,
        render_mode: str | None = None,
        repetition_columns: bool = True,
        **answers: str | int,
    ) -> None:
        self.game, self.render_mode = as_game(game, reading, **answers), checked_mode(render_mode)
        self._games = Games(self.game, 1, move_limit, position, False, repetition_columns)
        self.possible_agents = ["player_0", "player_1"]
        self.features = [name for name, _ in self._games.features]
        actions = len(self._games.actions[0])
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=observation_box(self._games),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def actions(self, agent: str) -> list[str]:
        """What each of an agent's actions is, in notation."""
        return list(self._games.actions[self._side(agent)])

    @property
    def game_state(self) -> State:
        """The game so far, less any unfinished chain of hops. It can still be read after the end."""
        return self._games.state(0)

    def exact_action_values(self) -> NDArray[np.float32]:
        """As `Batch.exact_action_values`, for the agent to act."""
        values: NDArray[np.float32] = self._games.action_values()[0]
        return values

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """`options={"position": ...}` begins from notation or a state. The seed changes nothing."""
        begin(self._games, options)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._select()

    def observe(self, agent: str) -> Observation:
        observation, mask, _ = self._games.observe(self._side(agent))
        return {"observation": observation[0], "action_mask": mask[0].astype(np.int8)}

    @functools.cached_property
    def state_space(self) -> spaces.Box:
        return observation_box(self._games)

    def state(self) -> NDArray[np.float32]:
        """The whole game, which is what `player_0` observes."""
        observation: NDArray[np.float32] = self._games.observe(0)[0][0]
        return observation

    def step(self, action: int | None) -> None:
        """An illegal action raises ValueError, with the reason, and changes nothing."""
        mover = self.agent_selection
        if self.terminations[mover] or self.truncations[mover]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"the game goes on, so {mover} must act. None is only for after its end.")
        (reward, terminated, truncated), _ = self._games.act(np.asarray(action).reshape(-1))
        self._cumulative_rewards[mover] = 0.0
        self.rewards = {agent: float(reward[0] if agent == mover else 0 - reward[0]) for agent in self.agents}
        self.terminations = dict.fromkeys(self.agents, bool(terminated[0]))
        self.truncations = dict.fromkeys(self.agents, bool(truncated[0]))
        self._accumulate_rewards()
        self._select()

    def render(self) -> str | NDArray[np.uint8] | None:
        """The position for `ansi`, and a picture for `svg` or `rgb_array`. `human` prints the board."""
        return (
            self.game_state.position
            if self.render_mode == "ansi"
            else rendered(self.game_state, self.render_mode)
        )

    def close(self) -> None:
        """There is nothing to release."""

    def _select(self) -> None:
        self.agent_selection = self.possible_agents[self._games.observe()[2][0]]
        if self.render_mode == "human":
            self.render()

    def _side(self, agent: str) -> int:
        if agent not in self.possible_agents:
            raise ValueError(f"there is no agent {agent!r}. Choose 'player_0' or 'player_1'.")
        return self.possible_agents.index(agent)


def env(game: Game | GameName, /, reading: str | None = None, **options: Any) -> AECEnv[str, Any, Any]:
    """A `raw_env`, which see for the options, in the wrapper that refuses a step before a reset."""
    return OrderEnforcingWrapper(raw_env(game, reading, **options))
