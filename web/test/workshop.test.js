import assert from "node:assert/strict";
import test from "node:test";
import { pack, unpack } from "../js/packed.js";
import { things } from "../js/things/things.js";
import { additions } from "../js/workshop/adding.js";
import { fileOf, fitIn, myLibrary } from "../js/workshop/library.js";
import "./browser.js";
import { withValueAt } from "../js/workshop/file.js";

const file = {
  cards: [{ id: "imp", name: "Imp\n<b>é", keywords: [], effects: [{ amount: 99, target: {} }] }],
  decks: [],
};

test("a change leaves the old card as it was", () => {
  assert.deepEqual(withValueAt(file.cards[0], ["effects", 0], undefined).effects, []);
  assert.equal(file.cards[0].effects.length, 1);
});

test("an opened file adds what differs under new ids, and nothing the second time", () => {
  const withSpark = (attack) => ({
    cards: [{ id: "nest", effects: [{ card: "spark" }] }, { id: "spark", attack }, { id: "imp" }],
    decks: [{ id: "nests", cards: ["nest", "imp"] }],
  });
  const own = withSpark(1);
  const added = additions(withSpark(2), own);
  assert.deepEqual(added, {
    cards: [
      { id: "nest-2", effects: [{ card: "spark-2" }] },
      { id: "spark-2", attack: 2 },
    ],
    decks: [{ id: "nests-2", cards: ["nest-2", "imp"] }],
  });
  const both = { cards: [...own.cards, ...added.cards], decks: [...own.decks, ...added.decks] };
  for (const attack of [1, 2]) assert.deepEqual(additions(withSpark(attack), both), { cards: [], decks: [] });
  assert.deepEqual(additions(withSpark(3), both).decks, [{ id: "nests-3", cards: ["nest-3", "imp"] }]);
});

test("a link gives back its cards, or says why it cannot", async () => {
  const letters = await pack(file);
  assert.deepEqual(JSON.parse(await (await unpack(letters, 1)).text()), file);
  await assert.rejects(unpack(letters.slice(0, 20), 1), /cut short/);
  await assert.rejects(unpack(await pack({ cards: ["x".repeat(2 << 20)] }), 1), /over the limit/);
});

test("what comes from another device, or back from the deleted, never shares an id with what is there", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] }); // so that nothing is sent
  const make = (attack) => [
    things.add("card", { id: "imp", name: "Imp", attack }),
    things.add("card", { id: "elf", name: "Elf" }),
    things.add("deck", { id: "d", name: "Deck", cards: ["imp", "elf"] }),
  ];
  make(1);
  const come = make(2);
  fitIn(({ id }) => come.includes(id));
  const { cards, decks } = fileOf(myLibrary());
  assert.deepEqual(
    cards.map(({ id, name }) => `${id} ${name}`),
    ["imp Imp", "elf Elf", "imp-2 Imp 2"],
  );
  assert.deepEqual(
    decks.map((deck) => deck.cards),
    [
      ["imp", "elf"],
      ["imp-2", "elf"],
    ],
  );

  const [first] = myLibrary().cards;
  things.delete(first);
  things.add("card", first.data);
  things.bringBack(first);
  assert.equal(new Set(fileOf(myLibrary()).cards.map(({ id }) => id)).size, 4);
});
