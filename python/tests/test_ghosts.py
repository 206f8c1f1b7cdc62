"""Python takes turns for the ghosts too."""

import pickle
import random
import shlex
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import gamehall

each_maze = pytest.mark.parametrize("maze", ["hall", "tunnels"])


@each_maze
def test_ghosts_that_choose_as_the_rules_do_give_the_plain_game(maze, command):
    plain = gamehall.PacMan(1, maze=maze)
    game = gamehall.PacMan(1, maze=maze, ghosts=True)
    asked = set()
    while not plain.over:
        assert (game.turn, game.ghost, game.view()) == (1, None, plain.view())
        assert game != plain
        action = plain.ask("random")
        plain.apply(action)
        game.apply(action)
        while game.turn == 2:
            view = game.view()
            assert (game.ghost, game.legal()) == (view["ghost"], view["legal"])
            assert (game.score, len(game.food)) == (view["score"], view["pellets"])
            asked.add(game.ghost)
            game.apply(game.ask("rules"))
    assert asked == set(range(len(game.ghosts)))
    game.save_replay("game.json")
    assert command("replay", "game.json")["score"] == game.score == plain.score


def test_a_ghost_may_not_turn_back():
    game = gamehall.PacMan(1, ghosts=True)
    while game.turn == 1:
        game.apply("left")
    closed = next(
        way for way in ("up", "down", "left", "right") if way not in game.legal()
    )
    with pytest.raises(gamehall.InputError, match="legal ways of ghost"):
        game.apply(closed)


@each_maze
def test_a_ghosts_view_gives_its_turn_and_following_keeps_the_timers(maze):
    game, choose = gamehall.PacMan(1, maze=maze, ghosts=True), random.Random(1).choice
    follower, lives = gamehall.PacMan(maze=maze), game.lives
    while game.lives == lives and "frightened" not in game.modes:
        if game.turn == 2:
            view = game.view()
            follower.follow(view)
            for rebuilt in (gamehall.PacMan.from_view(view), follower):
                assert (rebuilt.view(), rebuilt.ghost) == (view, game.ghost)
                assert pickle.loads(pickle.dumps(rebuilt)) == rebuilt
            # The last number is how long the ghosts' mode has left.
            assert follower.observe()[0][-1] == game.observe()[0][-1]
            way = choose(game.legal())
            after = follower.clone()
            after.apply(way)
            assert after.view()["pacman"]["dir"] == view["pacman"]["dir"]
        game.apply(way if game.turn == 2 else game.ask("autopilot"))
        if game.view()["frame"] > 1500:
            break


def test_a_policy_plays_the_ghosts_in_the_arena_under_its_rules(own_files, command):
    Path("map.txt").write_text(
        "#########\n#7000000#\n#0#g#0#0#\n#000000p#\n#########\n"
    )
    Path("bot.py").write_text("""
import gamehall

def policy(game):
    assert game.turn == 2 and game.children()
    return game.ask("hunter")

gamehall.run_bot(policy)
""")
    bot = "exec:" + shlex.join([sys.executable, "bot.py"])
    flags = ["--config=config.json", "--games=1", "--bot-timeout=1m", "--replays=."]
    report = command("arena", "ghosts", "--bot", bot, *flags, "--json")
    assert report["bots"][0]["forfeits"] == 0
    (replay,) = Path().glob("*.replay.json")
    assert "ghost 0" in replay.read_text()


@pytest.mark.filterwarnings("ignore::UserWarning")  # it warns of any dict with a mask
def test_pettingzoo_has_both_sides():
    api_test(gamehall.pacman_env(render_mode="rgb_array"), num_cycles=300)
    seed_test(gamehall.pacman_env)
    env = gamehall.pacman_env(maze="tunnels")
    env.reset(seed=1)
    totals = {"pacman": 0, "ghosts": 0}
    for agent in env.agent_iter():
        seen, reward, terminated, truncated, _ = env.last()
        over = terminated or truncated
        totals[agent] += reward
        game = env.game()
        if agent == "ghosts" and not over:
            assert tuple(seen["ghost"]) == game.ghosts[game.ghost]
            assert seen["action_mask"].sum() == len(game.legal())
        env.step(None if over else 1)  # for a ghost this is often illegal
    assert totals["pacman"] == -totals["ghosts"] == game.score > 0


def test_pettingzoo_truncates_an_endless_game(own_files):
    Path("map.txt").write_text("#####\n#p07#\n#####\n")
    env = gamehall.pacman_env(config="config.json")
    env.reset(seed=1)
    for _ in range(2000):
        assert not any(env.truncations.values())
        env.step(0)
    assert all(env.truncations.values())


def by_the_rules(game):
    return game.ask("rules")


@pytest.mark.parametrize("opponent", ["rules", by_the_rules])
def test_an_opponent_steers_an_environments_ghosts(opponent):
    plain = gymnasium.make("gamehall/PacMan-v0")
    steered = gymnasium.make("gamehall/PacMan-v0", opponent=opponent)
    hunted = gymnasium.make("gamehall/PacMan-v0", opponent="hunter")
    for env in (plain, steered, hunted):
        env.reset(seed=1)
    for _ in range(40):
        action = plain.unwrapped.random_action()
        want, got = plain.step(action), steered.step(action)
        assert np.array_equal(got[0], want[0])
        assert got[1:4] == want[1:4]
        hunted.step(action)
    assert hunted.unwrapped.game().ghosts != plain.unwrapped.game().ghosts
