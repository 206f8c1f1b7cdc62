import assert from "node:assert/strict";
import test from "node:test";
import { pack, unpack } from "../js/packed.js";
import { merged, pathsByLine, textOf, withValue } from "../js/workshop/file.js";

const file = {
  cards: [{ id: "imp", name: "Imp\n<b>é", keywords: [], effects: [{ amount: 99, target: {} }] }],
  decks: [],
};

test("each line of a draft's text has the path of its value", () => {
  const lines = textOf(file).split("\n");
  const paths = pathsByLine(file);
  assert.equal(paths.length, lines.length);
  assert.equal(paths[lines.findIndex((line) => line.includes("99"))].join("."), "cards.0.effects.0.amount");
});

test("a change leaves the old draft as it was, and an opened file replaces only its own ids", () => {
  assert.deepEqual(withValue(file, ["cards", 0, "effects", 0], undefined).cards[0].effects, []);
  assert.equal(file.cards[0].effects.length, 1);
  const both = merged({ cards: [{ id: "imp" }, { id: "elf" }], decks: [] }, file);
  assert.deepEqual(both.cards, [{ id: "elf" }, file.cards[0]]);
});

test("a link gives back its cards, or says why it cannot", async () => {
  const letters = await pack(file);
  assert.deepEqual(JSON.parse(await (await unpack(letters, 1)).text()), file);
  await assert.rejects(unpack(letters.slice(0, 20), 1), /cut short/);
  await assert.rejects(unpack(await pack({ cards: ["x".repeat(2 << 20)] }), 1), /over the limit/);
});
