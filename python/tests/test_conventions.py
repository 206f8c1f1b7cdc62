"""The environments do what Gymnasium's own do."""

from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from moviepy import VideoFileClip

import gamehall

PACMAN, TACTICS = "gamehall/PacMan-v0", "gamehall/Tactics-v0"
END = 2340


def first_play(game):
    plays = [action for action in game.legal() if not action.startswith("move")]
    return plays[0]


@pytest.mark.parametrize("mode", list(AutoresetMode))
@pytest.mark.parametrize(
    ("name", "options"),
    [
        (PACMAN, {"config": "config.json", "max_episode_steps": 9}),
        (TACTICS, {"opponent": first_play, "seat": 2, "max_episode_steps": 60}),
    ],
)
def test_each_autoreset_mode_is_as_in_gymnasiums_vector(name, options, mode, own_files):
    ours = gymnasium.make_vec(name, 3, autoreset_mode=mode.value, **options)
    theirs = gymnasium.make_vec(name, 3, "sync", {"autoreset_mode": mode}, **options)
    assert ours.metadata["autoreset_mode"] is mode
    assert data_equivalence(ours.reset(seed=4), theirs.reset(seed=4), exact=True)
    episodes = 0
    while episodes < 8:
        actions = ours.random_actions()
        step = ours.step(actions)
        want = theirs.step(actions)
        assert data_equivalence(step, want, exact=True)
        ended = step[2] | step[3]
        episodes += ended.sum()
        if ended.any() and mode is AutoresetMode.DISABLED:
            with pytest.raises(gymnasium.error.ResetNeeded):
                ours.step(actions)
            got = ours.reset(options={"reset_mask": ended})
            assert np.array_equal(
                got[0], theirs.reset(options={"reset_mask": ended})[0]
            )


def test_a_generator_that_is_set_draws_the_next_seeds():
    env, envs = gymnasium.make(TACTICS).unwrapped, gymnasium.make_vec(TACTICS, 2)
    for made, seed_of in (
        (env, lambda: env.game().seed),
        (envs, lambda: envs.game(1).seed),
    ):
        seeds = []
        for number in (7, 8, 7):
            made.np_random = np.random.default_rng(number)
            made.reset()
            seeds.append(seed_of())
        assert seeds[0] == seeds[2] != seeds[1]


def test_seeds_and_actions_may_be_numpys():
    envs = gymnasium.make_vec(PACMAN, 2)
    envs.reset(seed=np.array([5, 9]))
    assert [envs.game(0), envs.game(1)] == [gamehall.PacMan(5), gamehall.PacMan(9)]
    envs.reset(seed=np.int64(3))
    assert envs.game(1).seed == 4
    game, other = gamehall.Tactics(1), gamehall.Tactics(1)
    game.apply(np.int64(END))
    other.apply("end")
    assert game == other


def test_a_wrong_option_of_reset_is_refused_by_name():
    envs = gymnasium.make_vec(PACMAN, 2)
    for env in (gymnasium.make(PACMAN), envs, gamehall.tactics_env()):
        with pytest.raises(gamehall.InputError, match="no option 'maze'"):
            env.reset(options={"maze": "tunnels"})
    with pytest.raises(gamehall.InputError, match="call reset"):
        envs.reset(options={"reset_mask": np.array([True, False])})
    with pytest.raises(gamehall.InputError, match="2 booleans"):
        envs.reset(options={"reset_mask": [0, 1]})
    with pytest.raises(gamehall.InputError, match="no autoreset_mode 'never'"):
        gymnasium.make_vec(PACMAN, 2, autoreset_mode="never")


def test_an_endless_episode_is_truncated_where_the_arena_stops_it(own_files):
    Path("map.txt").write_text("#####\n#p07#\n#####\n")
    env = gymnasium.make(PACMAN, config="config.json")
    env.reset(seed=1)
    ends = [env.step(0)[2:4] for _ in range(2000)]
    assert ends == [(False, False)] * 1999 + [(False, True)]
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_a_function_plays_the_other_seat_and_sees_no_secret(command):
    hands = []

    def opponent(game):
        hands.append(game.view(1)["players"][0]["hand"])
        action = game.ask("easy")
        game.finish()  # its game is its own
        return action

    env = gymnasium.make(TACTICS, opponent=opponent)
    env.reset(seed=1)
    over = False
    true_guesses = 0
    while not over:
        _, reward, over, _, _ = env.step(END)
        true_guesses += hands[-1] == env.unwrapped.game().view(1)["players"][0]["hand"]
    env.unwrapped.save_replay("game.json")
    assert (reward, command("replay", "game.json")["winner"]) == (-1, 2)
    assert true_guesses == 0


def test_a_functions_wrong_answer_is_named_and_the_episode_needs_a_reset():
    answers = iter(["fly", END, END])
    env = gymnasium.make(TACTICS, opponent=lambda game: next(answers))
    env.reset(seed=1)
    with pytest.raises(gamehall.InputError, match='opponent\'s action "fly"'):
        env.step(END)
    with pytest.raises(gymnasium.error.ResetNeeded, match="cut short"):
        env.step(END)
    assert env.unwrapped.game().view()["round"] == 1
    env.reset(seed=1)
    env.step(END)
    assert env.unwrapped.game().view()["round"] == 2


@pytest.mark.parametrize("name", [PACMAN, TACTICS])
def test_a_video_is_recorded(name):
    env = gymnasium.make(name, render_mode="rgb_array")
    with gymnasium.wrappers.RecordVideo(env, "videos") as filmed:
        filmed.reset(seed=1)
        for _ in range(3):
            filmed.step(env.unwrapped.random_action())
        last = env.render()
    (file,) = Path("videos").glob("*.mp4")
    with VideoFileClip(file) as video:
        frames = list(video.iter_frames())
    assert frames[-1].shape == last.shape
    assert np.abs(frames[-1].astype(int) - last).mean() < 6  # a video is not exact
