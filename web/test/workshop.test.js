import assert from "node:assert/strict";
import test from "node:test";
import { merged, pathsByLine, textOf, withValue } from "../js/workshop/file.js";
import { packLink, unpackLink } from "../js/workshop/link.js";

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
  const lettersOf = async (data) => (await packLink(data)).split("#")[1];
  const letters = await lettersOf(file);
  assert.deepEqual(JSON.parse(await (await unpackLink(letters)).text()), file);
  await assert.rejects(unpackLink(letters.slice(0, 20)), /cut short/);
  await assert.rejects(unpackLink(await lettersOf({ cards: ["x".repeat(2 << 20)] })), /over the limit/);
});
