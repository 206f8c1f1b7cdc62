// How a game of Nim stands, in words.

/** @typedef {{stones: number, turn: number, winner: number, stopped?: string, seq: number}} Heap */

/**
 * @param {Heap} heap
 * @param {number} mySeat or 0 for someone who is watching
 */
export function statusOf({ turn, winner, stopped }, mySeat) {
  const who = winner === mySeat ? "You" : `Player ${winner}`;
  if (stopped === "called-off") return "The game was called off.";
  if (stopped && winner === 0) return "Both players forfeited, so neither won.";
  if (stopped) return `${who} won by forfeit.`;
  if (winner !== 0) return `${who} won.`;
  return turn === mySeat ? "It is your turn." : `It is player ${turn}'s turn.`;
}
