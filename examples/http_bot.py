"""Plays tactics_bot.py's strategy against the computer, on a running server.

python3 examples/http_bot.py http://127.0.0.1:9000
"""

import argparse
import json
import sys
import time
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from tactics_bot import choose

SEAT = 1  # whoever makes a match goes first


def call(url: str, token: str = "", body: dict[str, Any] | None = None) -> Any:
    """POST the body, or GET if there is none, and return the reply."""
    request = Request(url)
    if token:
        request.add_header("Authorization", f"Bearer {token}")
    if body is not None:
        request.add_header("Content-Type", "application/json")
        request.data = json.dumps(body).encode()
    with urlopen(request, timeout=60) as response:
        return json.load(response)


def play(server: str, opponent: str, pause: float) -> None:
    options = {"game": "tactics", "opponent": opponent, "name": "http_bot"}
    match = call(f"{server}/api/matches", body=options)
    print(f"Watch at {server}/game?match={match['id']}", flush=True)

    url, token = f"{server}/api/matches/{match['id']}", match["token"]
    state = call(url, token)
    while (view := state["view"])["status"] == "playing":
        if view["legal"]:
            time.sleep(pause)
            action = {"seq": state["seq"], "action": choose(SEAT, view)}
            state = call(f"{url}/actions", token, action)
        else:  # the server answers this once the opponent has acted
            state = call(f"{url}?after={state['seq']}", token)
    result = "Won" if view["winner"] == SEAT else "Lost"
    print(f"{result} in round {view['round']} ({view['ending']})")


def main() -> None:
    parser = argparse.ArgumentParser(description="Play a card game on a server.")
    parser.add_argument("server", help="its URL, such as http://127.0.0.1:9000")
    parser.add_argument("--opponent", default="normal", help="a built-in bot")
    parser.add_argument(
        "--pause", type=float, default=1, help="seconds before each action"
    )
    args = parser.parse_args()
    try:
        play(args.server.rstrip("/"), args.opponent, args.pause)
    except HTTPError as error:
        sys.exit(f"The server answered {error.code}: {error.read().decode().strip()}")
    except (OSError, ValueError) as error:
        sys.exit(f"Cannot play at {args.server}: {error}")


if __name__ == "__main__":
    main()
