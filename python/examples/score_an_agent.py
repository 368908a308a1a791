"""How often does an agent throw away the value of its position? Huli-Mane Ata is solved in a moment."""

import numpy as np

import guti

game = guti.load("huli-mane-ata")
table = guti.solve(game)
print("With best play the winner is:", table.solution()["start"])

states, best, values = table.sample(1000, seed=1)
# Only a position in which some move is worse than another can tell agents apart.
telling = np.nanmin(values, axis=1) < best

for name in ["random", "1", "3", "perfect"]:
    actions = guti.Agent(name).actions(states)
    mistakes = (values[np.arange(len(states)), actions] < best).sum()
    print(f"{name}: {mistakes} mistakes in {telling.sum()} positions")
