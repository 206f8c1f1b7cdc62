import { CreateGameReducer, InitializeGame } from "boardgame.io/dist/cjs/internal.js";
import { legalActions } from "./game.js";

/** @typedef {{type: string, args: number[], playerID: string}} Move */

/**
 * Returns a function that plays one game at random, and tells of each move and how many there were to choose from.
 * @param {import("boardgame.io").Game} game
 * @returns {(onMove: (move: Move, choices: number) => void) => void}
 */
export function randomPlayer(game) {
  const reducer = CreateGameReducer({ game });
  return (onMove) => {
    let state = InitializeGame({ game, numPlayers: 2 });
    while (!state.ctx.gameover) {
      const legal = legalActions(state.G, state.ctx);
      const { move, args } = legal[Math.floor(Math.random() * legal.length)];
      const payload = { type: move, args, playerID: state.ctx.currentPlayer };
      state = reducer(state, { type: "MAKE_MOVE", payload });
      if ("transients" in state) throw new Error(`${move} ${args} was refused: ${JSON.stringify(state.transients)}`);
      onMove(payload, legal.length);
    }
  };
}
