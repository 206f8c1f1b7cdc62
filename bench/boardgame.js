// boardgame.io's side of the load benchmark.
//
//   node boardgame.js           serves the card game from memory, on a free port of loopback, and prints its URL
//   node boardgame.js scripts   prints random games for the clients to play, so the server need not list legal moves

import { Server } from "boardgame.io/dist/cjs/server.js";
import { Tactics } from "./game.js";
import { randomPlayer } from "./random.js";

const SCRIPTS = 100;

/** @type {typeof Tactics} */
const game = {
  ...Tactics,
  seed: 1, // so that every script fits every match
  // Like gamehall, it hides both decks and the other hand.
  playerView: ({ G, playerID }) => ({
    board: G.board,
    players: Object.fromEntries(
      Object.entries(G.players).map(([id, { hand, deck, ...shown }]) => [
        id,
        { ...shown, hand: id === playerID ? hand : hand.length, deck: deck.length },
      ]),
    ),
  }),
};

if (process.argv[2] === "scripts") {
  const play = randomPlayer(game);
  const scripts = Array.from({ length: SCRIPTS }, () => {
    /** @type {import("./random.js").Move[]} */
    const moves = [];
    play((move) => moves.push(move));
    return moves;
  });
  console.log(JSON.stringify(scripts));
} else {
  // run() hands its port to listen(), which also takes an address this way.
  const port = /** @type {any} */ ({ host: "127.0.0.1", port: 0 });
  const { appServer } = await Server({ games: [game], origins: [] }).run({ port });
  console.log(`http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (appServer.address()).port}`);
}
