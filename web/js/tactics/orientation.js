// On an upright screen the board is turned a quarter, with column a at the bottom. upright.css does the turning.

export const upright = () => matchMedia("(orientation: portrait)");

/**
 * Returns a step on the board as tiles to the right and down on the screen.
 * @param {number} columns
 * @param {number} rows
 * @returns {[number, number]}
 */
export const onScreen = (columns, rows) => (upright().matches ? [rows, -columns] : [columns, rows]);

/**
 * Returns a step on the screen as columns and rows of the board.
 * @param {number} right
 * @param {number} down
 * @returns {[number, number]}
 */
export const onBoard = (right, down) => (upright().matches ? [-down, right] : [right, down]);
