"""Learn to beat random play with REINFORCE and three weights. Needs the rl extra."""

import numpy as np

from pasa.envs import ludo_v0

env = ludo_v0.gym_env("modern", opponents=["random"])
rng = np.random.default_rng(1)
weights = np.zeros(3)


def features(observation: np.ndarray, actions: np.ndarray) -> np.ndarray:
    """For each action: does it land on the opponent, does it enter, how far along is the coin?"""
    coins = observation[:472].reshape(4, 2, 59)[:, 0]
    score, _, rank, _, _ = np.unravel_index(actions, (6, 2, 4, 4, 2))
    step = np.repeat(np.arange(59), coins[0])[::-1][rank]
    opponents = np.roll(coins[2, :52] * (np.arange(52) > 0), 26)  # they start half a lap away
    hits = (step > 0) & (step + score < 51) & (opponents[(step + score + 1) % 52] > 0)
    return np.stack([3 * hits, step == 0, step / 40], axis=1)


def lead(observation: np.ndarray) -> float:
    """How far ahead we are. A coin that is out counts for ten steps more."""
    coins = observation[:472].reshape(4, 2, 59)[:, 0]
    return (coins[0] - coins[2]) @ (np.arange(59) + 10 * (np.arange(59) > 0))


def play(seed: int, learning_rate: float) -> bool:
    seen, _ = env.reset(seed=seed)
    trace, over = np.zeros_like(weights), False
    while not over:
        before = seen["observation"]
        legal = np.flatnonzero(seen["action_mask"])
        facts = features(before, legal)
        odds = np.exp(facts @ weights)
        odds /= odds.sum()
        choice = rng.choice(len(legal), p=odds)
        seen, reward, ended, cut_off, _ = env.step(legal[choice])
        over = ended or cut_off
        # The win comes too late to say much of one move, so recent moves share each gain in lead.
        trace = 0.9 * trace + facts[choice] - odds @ facts
        weights[:] += learning_rate * (lead(seen["observation"]) - lead(before)) * trace
    return reward > 0


for seed in range(200):
    play(seed, learning_rate=0.001)
wins = sum(play(seed, learning_rate=0) for seed in range(1000, 1200))
print(f"Won {wins} of 200 games against random play, with weights {weights.round(1)}")
