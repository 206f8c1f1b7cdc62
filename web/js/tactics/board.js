/** @import { Forecast, Position, Unit } from "./types.js" */
import { byId, draw, dress, view } from "../dom.js";
import { forecastFor, match, mySeat, page, tileName, whose } from "./match.js";
import { pieceAt, pieces, placeOf } from "./units.js";

const COLUMNS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const ROWS = [1, 2, 3, 4, 5];

/** @type {Map<string, Position>} by name */
export const TILES = new Map(
  ROWS.flatMap((tiley) => COLUMNS.map((tilex) => [tileName({ tilex, tiley }), { tilex, tiley }])),
);

/** Focuses the tile so far from the cursor, stopping at the board's edge. */
export function moveCursor(columns = 0, rows = 0) {
  const { cursor } = match();
  const tilex = Math.min(Math.max(cursor.tilex + columns, 1), COLUMNS.length);
  const tiley = Math.min(Math.max(cursor.tiley + rows, 1), ROWS.length);
  byId(`tile-${tileName({ tilex, tiley })}`).focus();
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
    outcome("Yours", match().selected, forecast.attackerHealth),
  ];
}

/** @param {Unit} unit */
const artifactName = ({ artifact = "" }) => match().cards.get(artifact)?.name ?? "Artifact";

/** @param {number} owner */
function sideOf(owner) {
  if (mySeat() === 0) return whose(owner);
  return owner === match().seat ? "your" : "enemy";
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
    parts.push(`${sideOf(unit.owner)} ${unit.name}`, `${unit.attack} attack`, `${unit.health} health`);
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
 * The tag that shows how a unit would come out of an attack.
 * @param {string} tile
 * @param {number} after its health
 */
function outcomeTag(tile, after) {
  const piece = pieceAt(tile);
  if (!piece || piece.unit.health <= after) return undefined;
  const text = after === 0 ? "Dies" : `−${piece.unit.health - after}`;
  const attributes = {
    key: `outcome ${tile}`,
    class: ["outcome", after === 0 && "lethal"],
    style: placeOf(piece.position),
  };
  return view("div", attributes, view("span", {}, text));
}

/** A mark above each unit that stands on a lit tile, because the unit hides the tile. */
function targetMarks() {
  return [...pieces.values()].map(({ tile, position }) => {
    const mode = match().lights[tile] ?? "plain";
    return (
      mode !== "plain" && view("div", { key: tile, class: "target-mark", "data-mode": mode, style: placeOf(position) })
    );
  });
}

/** @param {Position} position */
function tileView(position) {
  const { lights, selected, cursor, pointed } = match();
  const name = tileName(position);
  const aimed = forecastFor(pointed.tile);
  const isApproach = aimed && tileName(aimed.from) === name && name !== selected;
  return view("button", {
    id: `tile-${name}`,
    type: "button",
    role: "gridcell",
    class: ["tile", pieceAt(name)?.options.length && "ready", isApproach && "approach"],
    tabindex: name === tileName(cursor) ? 0 : -1,
    "data-tile": name,
    "data-mode": lights[name] ?? "plain",
    "aria-label": describeTile(name, lights[name]),
    "aria-selected": name === selected,
    onfocus: () => page.change({ cursor: position }),
  });
}

export function drawBoard() {
  const { pointed, forecasts, selected, busy, clicking } = match();
  const aimed = forecastFor(pointed.tile);
  const rows = ROWS.map((tiley) =>
    view(
      "div",
      { role: "row" },
      COLUMNS.map((tilex) => tileView({ tilex, tiley })),
    ),
  );
  draw("tiles", rows);
  dress("tiles", { "aria-busy": busy || clicking });
  for (const piece of pieces.values()) piece.showReadiness();
  // Every target shows its outcome without a hover, which a touch screen lacks.
  const outcomes = forecasts.map((forecast) => outcomeTag(tileName(forecast.tile), forecast.defenderHealth));
  draw("outcomes", targetMarks(), outcomes, aimed && outcomeTag(selected, aimed.attackerHealth));
}
