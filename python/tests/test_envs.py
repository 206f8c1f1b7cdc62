import random
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import gamehall

PACMAN, TACTICS = "gamehall/PacMan-v0", "gamehall/Tactics-v0"
END = 2340
each_env = pytest.mark.parametrize(
    ("name", "options"),
    [
        (PACMAN, {}),
        (PACMAN, {"maze": "tunnels", "observation": "features"}),
        (TACTICS, {"opponent": "random"}),
        (TACTICS, {"opponent": "easy", "seat": 2, "decks": ("tidecall", "nightfall")}),
    ],
)


def play_out(env):
    """Yield each step of an episode of random legal actions."""
    over = False
    while not over:
        step = env.step(env.unwrapped.random_action())
        over = step[2]
        yield step


@each_env
@pytest.mark.filterwarnings("error")
def test_gymnasium_accepts_it(name, options):
    with gymnasium.make(name, **options) as env:
        check_env(env.unwrapped)


@pytest.mark.filterwarnings("ignore::UserWarning")  # it warns of any dict with a mask
def test_pettingzoo_accepts_it():
    api_test(gamehall.tactics_env(render_mode="ansi"), num_cycles=300)
    seed_test(gamehall.tactics_env)


@each_env
def test_an_episode_agrees_with_its_game_and_its_replay(name, options, command):
    seat = options.get("seat", 1)
    with gymnasium.make(name, **options) as env:
        env.reset(seed=5)
        total = 0
        for observation, reward, over, _, info in play_out(env):
            total += reward
            seen, mask = env.unwrapped.game().observe(seat)
            assert observation in env.observation_space
            assert np.array_equal(observation, seen)
            assert over or np.array_equal(info["action_mask"], mask)
            assert np.array_equal(env.unwrapped.action_masks(), info["action_mask"])
            assert not info["illegal"]
        env.unwrapped.save_replay("game.json")
        with pytest.raises(gymnasium.error.ResetNeeded):
            env.step(0)
    end = command("replay", "game.json")
    if name == PACMAN:
        assert total == end["score"] > 0
    else:
        assert total == (1 if end["winner"] == seat else -1)


@each_env
def test_a_vector_plays_what_single_environments_do(name, options):
    size, index = 600, 599  # enough to be shared among cores
    if options.get("opponent") == "easy" or "observation" in options:
        size, index = 130, 129
    envs = gymnasium.make_vec(name, size, **options)
    env = gymnasium.make(name, **options)
    many, infos = envs.reset(seed=10)
    one, info = env.reset(seed=10 + index)
    over, episodes = False, 0
    while episodes < 2:
        assert np.array_equal(many[index], one)
        assert np.array_equal(infos["action_mask"][index], info["action_mask"])
        actions = envs.random_actions()
        assert infos["action_mask"][np.arange(size), actions].all()
        many, rewards, terminated, _, infos = envs.step(actions)
        if over:
            (one, info), reward, over = env.reset(), 0, False
            episodes += 1
        else:
            one, reward, over, _, info = env.step(actions[index])
        assert (rewards[index], terminated[index]) == (reward, over)
    assert many in envs.observation_space
    assert envs.game(index).seed == env.unwrapped.game().seed != 10 + index


def test_a_vector_truncates_copies_renders_and_takes_wrappers(command):
    envs = gymnasium.make_vec(PACMAN, 3, max_episode_steps=4, render_mode="ansi")
    wrapped = gymnasium.wrappers.vector.RecordEpisodeStatistics(envs)
    first, _ = wrapped.reset(seed=[4, 4, None])
    kept = first.copy()
    for _ in range(4):
        _, _, terminated, truncated, info = wrapped.step([1, 1, 3])
    assert truncated.all()
    assert not terminated.any()
    assert list(info["episode"]["l"]) == [4, 4, 4]
    assert np.array_equal(first, kept)
    assert envs.render()[0] == envs.render()[1] != envs.render()[2]
    envs.save_replay(2, "cut.json")
    assert command("replay", "cut.json")["phase"] == "gameover"

    envs = gymnasium.make_vec(PACMAN, 3, copy=False)
    assert envs.reset()[0] is envs.step([1, 1, 1])[0]


def test_environments_with_no_seed_differ():
    envs = gymnasium.make_vec(TACTICS, 2)
    others = gymnasium.make_vec(TACTICS, 2)
    envs.reset()
    others.reset()
    assert len({e.game(i).seed for e in (envs, others) for i in range(2)}) == 4


def test_the_opponent_plays_as_in_sim(command):
    env = gymnasium.make(TACTICS, opponent="normal")
    env.reset(seed=7)
    env.step(END)
    want = command("sim", "tactics", "--seed", 7, "--actions", "end", "--bot", "normal")
    del want["players"][1]["hand"]
    assert env.unwrapped.game().view() == want


def test_an_illegal_action_ends_the_turn():
    env = gymnasium.make(TACTICS, opponent="random")
    env.reset(seed=1)
    after_end = env.step(END)
    env.reset(seed=1)
    after_illegal = env.step(0)
    assert np.array_equal(after_end[0], after_illegal[0])
    assert (after_end[4]["illegal"], after_illegal[4]["illegal"]) == (False, True)


def test_the_grid_is_as_documented(own_files):
    env = gymnasium.make(PACMAN, config="config.json", render_mode="ansi")
    observation, info = env.reset(seed=1)
    row, column, facing, lives, level, mode, tenths = observation[1008:].tolist()
    grid = observation[:1008].reshape(36, 28)
    left = 1 << 6
    want = [1, 2, 2, 2, 2, 2, 8 + left, 1, 16 + left, 1]
    assert grid[row, column - 6 : column + 4].tolist() == want
    assert (facing, lives, level, mode, tenths) == (1, 1, 1, 0, 49)
    assert info["action_mask"].tolist() == [0, 1, 0, 0]
    assert "#.....P#G#" in env.render()
    assert sum(env.step(1)[1] for _ in range(5)) == 500
    assert env.unwrapped.game().view()["phase"] == "won"


def test_the_card_observation_is_as_documented(own_files):
    files = {"cards": Path("cards.json"), "decks": ["newts", "sunguard"]}
    env = gymnasium.make(TACTICS, render_mode="ansi", **files)
    env.reset(seed=1)
    observation, *_ = env.step(45 * 45 + 20)  # play 1 c3
    newt = env.observation_space.high[3]
    board = observation[:540].reshape(5, 9, 12)
    hand = observation[540:576].reshape(6, 6)
    assert board[2, 2].tolist() == [1, 0, 0, newt, 7, 4, 4, 0, 0, 0, 0, 0]
    assert board[2, 7, [0, 1, 2, 4, 5, 7, 8]].tolist() == [0, 1, 1, 2, 20, 1, 1]
    assert hand.tolist() == [[newt, 0, 1, 7, 4, 0]] * 2 + [[0] * 6] * 4
    assert observation[576:].tolist() == [20, 1, 2, 9, 20, 0, 3, 17, 0, 1, 1, 0, 0]
    assert "1:newt 7/4" in env.render()


def test_a_picture_shows_pac_man_where_he_is():
    env = gymnasium.make(PACMAN, render_mode="rgb_array")
    env.reset(seed=1)
    where = env.unwrapped.game().view()["pacman"]
    picture = env.render()
    red, green, blue = picture[where["y"] - 5, where["x"] + 3]
    assert picture.shape == (576, 448, 3)
    assert min(red, green) > 180 > blue


def test_a_duel_rewards_the_winner_and_masks_the_seat_that_waits(command):
    duel = gamehall.tactics_env()
    duel.reset(seed=3)
    assert duel.game().view() == gamehall.Tactics(seed=3).view()
    assert not duel.observe("player_2")["action_mask"].any()
    choose = random.Random(1).choice
    rewards = {}
    for agent in duel.agent_iter():
        seen, rewards[agent], over, _, _ = duel.last()
        duel.step(None if over else choose(np.flatnonzero(seen["action_mask"])))
    duel.save_replay("duel.json")
    winner = command("replay", "duel.json")["winner"]
    assert rewards == {f"player_{winner}": 1, f"player_{3 - winner}": -1}


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        (PACMAN, {"maze": "moon"}, 'no built-in maze "moon"'),
        (PACMAN, {"maze": 3}, "maze cannot be this number"),
        (PACMAN, {"maze": {"hall"}}, "cannot be {'hall'}"),
        (PACMAN, {"config": "none.json"}, "none.json:1:1: cannot read"),
        (PACMAN, {"config": "map.txt"}, "map.txt:1:1"),
        (PACMAN, {"config": 3}, "config must be the path"),
        (PACMAN, {"config": "config.json", "maze": "hall"}, "not both"),
        (PACMAN, {"observation": "ram"}, "grid, features"),
        (TACTICS, {"opponent": "genius"}, 'no bot "genius"'),
        (TACTICS, {"opponent": None}, "tactics_env"),
        (TACTICS, {"seat": 3}, "1 or 2"),
        (TACTICS, {"decks": ["sunguard"]}, "two decks"),
        (TACTICS, {"decks": ["sunguard", "newts"]}, 'no deck "newts"'),
        (TACTICS, {"cards": "map.txt"}, "map.txt:1:1"),
        (TACTICS, {"position": "cards.json"}, "units"),
    ],
)
def test_a_wrong_option_names_its_cause(name, options, cause, own_files):
    for make in (gymnasium.make, gymnasium.make_vec):
        with pytest.raises(gamehall.InputError, match=cause):
            make(name, **options)


def test_a_wrong_call_names_its_cause_and_changes_nothing():
    envs = gymnasium.make_vec(PACMAN, 2)
    env = gymnasium.make(PACMAN).unwrapped
    with pytest.raises(gamehall.InputError, match="reset"):
        envs.step([0, 0])
    envs.reset(seed=1)
    env.reset(seed=1)
    for cause, call in {
        "from 0 to 3, not 4": lambda: envs.step([1, 4]),
        "not float64": lambda: envs.step([1.0, 1.5]),
        r"shape \(3,\)": lambda: envs.step([1, 1, 1]),
        "1 seeds for 2": lambda: envs.reset(seed=[1]),
        "from 0 to 1, not 2": lambda: envs.game(2),
        "not -1": lambda: env.step(-1),
        "whole number, not 'up'": lambda: env.step("up"),
        "no action": lambda: env.step(2**70),
        "a seed must be": lambda: env.reset(seed=-1),
        "num_envs must be": lambda: gymnasium.make_vec(PACMAN, 10**9),
        "render_mode": lambda: gamehall.tactics_env(render_mode="human"),
    }.items():
        with pytest.raises(gamehall.InputError, match=cause):
            call()
    assert envs.game(0).view() == env.game().view() == gamehall.PacMan(1).view()
