"""Plays an episode of each game. .ci/release runs it on each kind of install."""

import subprocess

import gymnasium

import gamehall

for name in ("gamehall/PacMan-v0", "gamehall/Tactics-v0"):
    with gymnasium.make(name) as env:
        env.reset(seed=1)
        over, rewards = False, 0
        while not over:
            _, reward, over, _, _ = env.step(env.unwrapped.random_action())
            rewards += reward
        env.unwrapped.save_replay("episode.json")
    assert rewards != 0
    subprocess.check_output(["gamehall", "replay", "episode.json"])
    print(f"{name} gave {rewards}, from {gamehall.__file__}")
