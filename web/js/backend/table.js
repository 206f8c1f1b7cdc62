// Draws the page from its state.

import { draw, view } from "../dom.js";
import { picture } from "../parts.js";
import { badge, describeCard, largeCard, smallCard } from "../tactics/card-face.js";
import { COLUMNS, HAND_SIZE, nameOf, ROWS } from "./screen.js";

/** @import { Send } from "./messages.js" */
/** @import { Screen, Tile, Unit } from "./screen.js" */

/**
 * @typedef {{key: number, text: string, kind: "event" | "command" | "wrong", times: number}} Line
 * @typedef {Screen & {lines: Line[], previewed: number, connection: string, notice: string, error: string}} State
 */

const MODES = ["plain", "open", "target"];

/** @param {number} count */
const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);

/** @param {Tile} tile */
export const placed = ({ tilex, tiley }) => ({ "--column": tilex, "--row": tiley });

/**
 * @param {State} state
 * @param {Send} send
 * @param {(position: number) => void} preview
 */
export function drawTable(state, send, preview) {
  for (const [index, { health, mana }] of state.players.entries()) {
    draw(
      `player-${index + 1}`,
      view("span", { class: "name" }, `Player ${index + 1}`),
      view("span", { class: "life", title: "Health" }, badge("health", Number(health))),
      view("b", { class: "mana" }, `${mana} mana`),
    );
  }
  const row = (/** @type {number} */ tiley) => upTo(COLUMNS).map((tilex) => tileView(state, { tilex, tiley }, send));
  const rows = upTo(ROWS).map((tiley) => view("div", {}, row(tiley)));
  draw("tiles", rows);
  draw("units", state.units.map(unitView));
  const slots = upTo(HAND_SIZE).map((position) => slotView(state, position, send, preview));
  draw("hand", slots);
  const previewed = state.hand[state.previewed]?.card;
  draw("inspector", previewed?.cardname && largeCard(faceOf(previewed)));
  draw("log", state.lines.map(lineView));
  draw("connection", state.connection);
  draw("prompt", state.notice);
  draw("refusal", state.error);
}

/**
 * @param {State} state
 * @param {Tile} tile
 * @param {Send} send
 */
function tileView({ modes, units }, tile, send) {
  const name = nameOf(tile);
  const place = `${tile.tilex}, ${tile.tiley}`;
  const mode = name in modes ? (MODES[modes[name]] ?? "plain") : undefined;
  const here = units.filter((unit) => nameOf(unit.tile) === name);
  const words = here.map((unit) => `${unit.name}, ${unit.attack} attack, ${unit.health} health`);
  return view("button", {
    id: `tile-${name}`,
    class: "tile",
    type: "button",
    "data-tile": place,
    "data-mode": mode,
    "aria-label": [`Tile ${place}`, mode, ...words].join(", "),
    onclick: () => send("tileClicked", tile),
  });
}

/** @param {Unit} unit */
function unitView({ id, tile, frames, frame, reflected, attack, health }) {
  // A unit of the brief has no owner, but player 2's face left.
  const side = { class: ["unit", reflected && "reflected"], "data-seat": reflected ? 2 : 1 };
  return view(
    "div",
    { id: `unit-${id}`, style: placed(tile), ...side },
    view("span", { class: "base" }),
    view("span", { class: "body" }, picture(frames[frame] ?? "static/art/figures/creature.svg", "figure")),
    badge("attack", Number(attack)),
    badge("health", Number(health)),
  );
}

/**
 * Returns a card in the form that the card game's pages draw.
 * @param {Record<string, any>} sent
 */
function faceOf({ id, cardname, manacost, cardTextures, miniCard, bigCard }) {
  const isUnit = bigCard?.attack >= 0;
  return {
    id: String(id),
    name: String(cardname),
    kind: isUnit ? "creature" : "spell",
    cost: Number(manacost ?? 0),
    text: [bigCard?.rulesTextRows].flat().join(" "),
    image: miniCard?.animationFrames?.[0] ?? cardTextures?.[0] ?? "static/art/figures/spell.svg",
    ...(isUnit ? { attack: Number(bigCard.attack), health: Number(bigCard.health) } : {}),
  };
}

/**
 * @param {State} state
 * @param {number} position
 * @param {Send} send
 * @param {(position: number) => void} preview
 */
function slotView({ hand }, position, send, preview) {
  const slot = { id: `card-${position}`, class: "slot", type: "button", "data-slot": position };
  const held = hand[position];
  if (!held) return view("button", { ...slot, disabled: true, "aria-label": `Card ${position}: empty` });
  const face = faceOf(held.card);
  const behaviour = {
    "aria-label": held.card.cardname ? describeCard(face) : `Card ${position}`,
    "aria-pressed": held.mode === 1,
    onclick: () => send("cardClicked", { position }),
    onfocus: () => preview(position),
    onpointerenter: () => preview(position),
  };
  // A card of the brief has no name, only a picture for each mode.
  const plain = view(
    "span",
    { class: "small-card" },
    picture(held.card.cardTextures?.[held.mode] ?? face.image, "art"),
  );
  return view("button", { ...slot, ...behaviour }, held.card.cardname ? smallCard(face, []) : plain);
}

/** @param {Line} line */
function lineView({ key, text, kind, times }) {
  const side = { event: 1, command: 2, wrong: undefined }[kind];
  return view("p", { key, class: kind, "data-seat": side }, times > 1 ? `${text} × ${times}` : text);
}
