/**
 * A command from a back end that may have been written by anyone, so nothing is known of its fields.
 * @typedef {{messagetype: string} & Record<string, any>} Command
 * @typedef {(type: string, fields?: object) => void} Send reports an event
 */

const OBJECTS = ["tile", "targetTile", "unit", "player", "card", "effect"];

/**
 * Reads a command in either of the forms that the brief can be taken to mean.
 * @param {string} text
 * @returns {Command}
 */
export function readCommand(text) {
  const command = JSON.parse(text);
  // The brief puts each object in "as a string".
  for (const key of OBJECTS) {
    if (typeof command[key] === "string") command[key] = JSON.parse(command[key]);
  }
  // Its example of an effect has no type.
  command.messagetype ??= command.messageType ?? (command.effect ? "playEffectAnimation" : "A command with no type");
  return command;
}

/**
 * Returns a command in a few words, for the page's log.
 * @param {Command} command
 */
export function summarise({ messagetype, unit, tile, position }) {
  if (messagetype === "drawTile") return messagetype;
  const parts = [messagetype, unit && `#${unit.id}`, tile && `(${tile.tilex}, ${tile.tiley})`, position];
  return parts.filter(Boolean).join(" ");
}
