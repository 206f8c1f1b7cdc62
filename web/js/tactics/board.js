/** @import { Forecast, Position, Unit } from "./types.js" */
import { byId, element } from "../dom.js";
import { forecastFor, match, mySeat, playerName, tileName } from "./match.js";
import { pieceAt, pieces, placeOn } from "./units.js";

const COLUMNS = 9;
const ROWS = 5;
const MODES = ["plain", "open", "target"];

/** @type {Map<string, {position: Position, button: HTMLButtonElement}>} */
export const tiles = new Map();

/** The one tile that Tab stops on, and that the arrow keys move from. */
let cursor = { tilex: 2, tiley: 3 };

export function buildBoard() {
  for (let tiley = 1; tiley <= ROWS; tiley++) {
    const row = element("div", { role: "row" });
    for (let tilex = 1; tilex <= COLUMNS; tilex++) {
      const position = { tilex, tiley };
      const name = tileName(position);
      const button = element("button", { id: `tile-${name}`, class: "tile", type: "button", role: "gridcell" });
      button.dataset.tile = name;
      button.tabIndex = -1;
      button.addEventListener("focus", () => setCursor(position));
      tiles.set(name, { position, button });
      row.append(button);
    }
    byId("tiles").append(row);
  }
  setCursor(cursor);
}

/** @param {Position} position */
const buttonAt = (position) => byId(`tile-${tileName(position)}`);

/** @param {Position} position */
export function setCursor(position) {
  buttonAt(cursor).tabIndex = -1;
  cursor = position;
  buttonAt(cursor).tabIndex = 0;
}

/** Focuses the tile so far from the cursor, stopping at the board's edge. */
export function moveCursor(columns = 0, rows = 0) {
  const tilex = Math.min(Math.max(cursor.tilex + columns, 1), COLUMNS);
  const tiley = Math.min(Math.max(cursor.tiley + rows, 1), ROWS);
  buttonAt({ tilex, tiley }).focus();
}

/**
 * @param {Position} position
 * @param {number} mode
 */
export function lightTile(position, mode) {
  buttonAt(position).dataset.mode = MODES[mode];
}

export function clearBoard() {
  for (const piece of pieces.values()) piece.remove();
  for (const { position } of tiles.values()) lightTile(position, 0);
}

/**
 * Says in words what an attack would do.
 * @param {Forecast} forecast
 */
export function describeForecast(forecast) {
  const outcome = (/** @type {string} */ who, /** @type {string} */ tile, /** @type {number} */ after) => {
    const before = pieceAt(tile)?.unit.health ?? after;
    if (after === 0) return `${who} dies.`;
    if (after === before) return `${who} is unhurt.`;
    return `${who} is left with ${after}.`;
  };
  return [
    outcome("Enemy", tileName(forecast.tile), forecast.defenderHealth),
    outcome("Yours", match.selected, forecast.attackerHealth),
  ];
}

/** @param {Unit} unit */
const artifactName = ({ artifact = "" }) => match.cards.get(artifact)?.name ?? "Artifact";

/** @param {number} owner */
function whose(owner) {
  if (mySeat() === 0) return `${playerName(owner)}'s`;
  return owner === match.seat ? "your" : "enemy";
}

/**
 * @param {string} name
 * @param {string} [mode]
 */
function describeTile(name, mode) {
  const piece = pieceAt(name);
  const parts = [name];
  if (piece) {
    const { unit, terms, options } = piece;
    parts.push(`${whose(unit.owner)} ${unit.name}`, `${unit.attack} attack`, `${unit.health} health`);
    parts.push(
      ...terms.map((term) => (term.id === "charges" ? `${artifactName(unit)}, ${unit.charges} charges` : term.name)),
    );
    if (options.length > 0) parts.push(`can ${options.join(" and ")}`);
  } else {
    parts.push("empty");
  }
  if (mode === "open") parts.push("available");
  if (mode === "target") parts.push("target");
  const forecast = forecastFor(name);
  if (forecast) parts.push(describeForecast(forecast).join(" "));
  return parts.join(", ");
}

/**
 * Builds the tag that shows how a unit would come out of an attack.
 * @param {string} tile
 * @param {number} after its health
 */
function outcomeTags(tile, after) {
  const piece = pieceAt(tile);
  if (!piece || piece.unit.health <= after) return [];
  const text = after === 0 ? "Dies" : `−${piece.unit.health - after}`;
  const tag = element("div", { class: after === 0 ? "outcome lethal" : "outcome" }, element("span", {}, text));
  placeOn(tag, piece.position);
  return [tag];
}

/** Builds a mark above each unit that stands on a lit tile, because the unit hides the tile. */
function targetMarks() {
  return [...pieces.values()].flatMap((piece) => {
    const mode = tiles.get(piece.tile)?.button.dataset.mode ?? "plain";
    if (mode === "plain") return [];
    const mark = element("div", { class: "target-mark", "data-mode": mode });
    placeOn(mark, piece.position);
    return [mark];
  });
}

/** @param {string} pointedAt the name of the tile under the pointer or the focus, or "" */
export function refreshBoard(pointedAt) {
  const aimed = forecastFor(pointedAt);
  const approach = aimed ? tileName(aimed.from) : "";
  for (const piece of pieces.values()) piece.showReadiness();
  for (const [name, { button }] of tiles) {
    button.ariaLabel = describeTile(name, button.dataset.mode);
    button.ariaSelected = String(name === match.selected);
    button.classList.toggle("ready", (pieceAt(name)?.options.length ?? 0) > 0);
    button.classList.toggle("approach", name === approach && name !== match.selected);
  }
  // Every target shows its outcome without a hover, which a touch screen lacks.
  byId("outcomes").replaceChildren(
    ...targetMarks(),
    ...match.forecasts.flatMap((forecast) => outcomeTags(tileName(forecast.tile), forecast.defenderHealth)),
    ...(aimed ? outcomeTags(match.selected, aimed.attackerHealth) : []),
  );
}
