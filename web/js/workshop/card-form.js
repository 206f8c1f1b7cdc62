// The card editor's form. It can say all that a card file can, and leaves the judging to the server.

/** @import { Bench, Choice } from "./fields.js" */
/** @import { Entry, Path } from "./file.js" */
import { button, choiceField, choicesOf, group, spoken, tickBox, typedField } from "./fields.js";
import { valueAt } from "./file.js";

/** @type {Record<string, Entry>} the fields that each effect shows, with what they start as */
const EFFECT_FIELDS = {
  damage: { amount: 1 },
  heal: { amount: 1 },
  draw: { amount: 1 },
  "gain-mana": { amount: 1 },
  buff: { attack: 1, health: undefined, until: undefined },
  grant: { keywords: ["provoke"], until: undefined },
  equip: { charges: 3, attack: 1, abilities: undefined },
  summon: { card: "wraithling" },
  transform: { card: "wraithling" },
  "add-card": { card: "wraithling" },
  teleport: { to: { pick: "random" } },
};

const NEW_EFFECT = { effect: "damage", amount: 1, target: "enemy-avatar" };
const NEW_ABILITY = { trigger: "opening-gambit", effects: [NEW_EFFECT] };
const DESCRIBED = "described";
/** @type {Choice} */
const USUAL = ["", "(the usual)"];

/**
 * @param {Bench} bench
 * @param {Path} path
 */
function keywordsField(bench, path) {
  /** @type {string[]} */
  const now = [valueAt(bench.file(), path) ?? []].flat();
  const boxes = bench.schema.definitions.keyword.enum.map((/** @type {string} */ word) =>
    tickBox([...path, word].join("."), spoken(word), now.includes(word), (isOn) => {
      bench.set(path, isOn ? [...now, word] : now.filter((other) => other !== word));
    }),
  );
  return group(path, "Keywords", ...boxes);
}

/**
 * @param {Bench} bench
 * @param {Path} path
 * @param {string} label
 * @returns {HTMLElement[]}
 */
function targetFields(bench, path, label) {
  const { anchor, keyword, target } = bench.schema.definitions;
  const now = valueAt(bench.file(), path);
  const isDescribed = Boolean(now) && typeof now === "object";
  const kind = choiceField(bench, path, label, [USUAL, ...choicesOf(anchor.enum), [DESCRIBED, "those that match…"]], {
    shown: isDescribed ? DESCRIBED : undefined,
    choose: (value) => bench.set(path, value === DESCRIBED ? {} : value || undefined),
  });
  if (!isDescribed) return [kind];
  const keys = target.oneOf[1].properties;
  const word = (/** @type {string} */ key, /** @type {string} */ text, words = keys[key].enum) =>
    choiceField(bench, [...path, key], text, [USUAL, ...choicesOf(words)]);
  const damaged = [...path, "damaged"];
  const details = group(
    path,
    `${label}: which`,
    word("what", "What"),
    word("side", "Side"),
    word("where", "Where"),
    word("of", "Measured from", anchor.enum),
    word("pick", "How many"),
    word("keyword", "With the keyword", keyword.enum),
    typedField(bench, [...path, "attackAtLeast"], "Least attack", "number"),
    typedField(bench, [...path, "attackAtMost"], "Most attack", "number"),
    tickBox(damaged.join("."), "only damaged", now.damaged === true, (isOn) => bench.set(damaged, isOn || undefined)),
  );
  return [kind, details];
}

/**
 * @param {Bench} bench
 * @param {Path} path
 * @param {string} noun
 * @param {Entry} fresh what a new one starts as
 * @param {(bench: Bench, path: Path) => HTMLElement[]} fieldsOf
 * @returns {HTMLElement[]}
 */
function listFields(bench, path, noun, fresh, fieldsOf) {
  const now = valueAt(bench.file(), path);
  const items = Array.isArray(now) ? now : [];
  const groups = items.map((item, i) => {
    const remove = button([...path, i, "remove"].join("."), `Remove ${noun}`, () => bench.set([...path, i], undefined));
    const fields = item && typeof item === "object" ? fieldsOf(bench, [...path, i]) : [];
    return group([...path, i], `${noun} ${i + 1}`, ...fields, remove);
  });
  return [...groups, button([...path, "add"].join("."), `Add ${noun}`, () => bench.set(path, [...items, fresh]))];
}

/**
 * @param {Bench} bench
 * @param {Path} path
 * @returns {HTMLElement[]}
 */
function effectFields(bench, path) {
  const { effect, target } = valueAt(bench.file(), path);
  const kinds = bench.schema.definitions.effects.items.properties.effect.enum;
  const kind = choiceField(bench, [...path, "effect"], "Effect", choicesOf(kinds), {
    choose: (value) => {
      const aim = value === "summon" ? { where: "beside", pick: "random" } : target;
      bench.set(path, JSON.parse(JSON.stringify({ effect: value, ...EFFECT_FIELDS[value], target: aim })));
    },
  });
  const own = Object.keys(EFFECT_FIELDS[effect] ?? {}).flatMap((key) => parameterFields(bench, [...path, key]));
  return [kind, ...own, ...targetFields(bench, [...path, "target"], "On")];
}

/**
 * @param {Bench} bench
 * @param {Path} path of one of an effect's own keys
 * @returns {HTMLElement[]}
 */
function parameterFields(bench, path) {
  const key = String(path.at(-1));
  if (key === "keywords") return [keywordsField(bench, path)];
  if (key === "abilities") return listFields(bench, path, "ability", NEW_ABILITY, abilityFields);
  if (key === "to") return targetFields(bench, path, "To");
  if (key === "card") return [choiceField(bench, path, "Card", namesOf(bench.catalogue().cards))];
  if (key !== "until") return [typedField(bench, path, key, "number")];
  /** @type {Choice[]} */
  const times = [
    ["", "for good"],
    ["turn-end", "for this turn"],
  ];
  return [choiceField(bench, path, "Lasts", times)];
}

/**
 * @param {Bench} bench
 * @param {Path} path
 * @returns {HTMLElement[]}
 */
function abilityFields(bench, path) {
  const ability = valueAt(bench.file(), path);
  const triggers = bench.schema.definitions.abilities.items.properties.trigger.enum;
  const mayChoose = ability.trigger === "opening-gambit" || ability.target;
  return [
    choiceField(bench, [...path, "trigger"], "When", choicesOf(triggers)),
    ...(mayChoose ? targetFields(bench, [...path, "target"], "The player chooses") : []),
    ...listFields(bench, [...path, "effects"], "effect", NEW_EFFECT, effectFields),
  ];
}

/**
 * @param {{id: string, name: string}[]} entries
 * @returns {Choice[]}
 */
export const namesOf = (entries) =>
  entries.toSorted((a, b) => a.name.localeCompare(b.name)).map(({ id, name }) => [id, name]);

/**
 * Returns a card as another kind. Between a unit and a spell, only what both have is kept.
 * @param {Entry} card
 * @param {string} kind
 */
function asKind(card, kind) {
  if ((kind === "spell") === isSpell(card)) return { ...card, kind };
  const { id, name, cost, art, image } = card;
  const body = kind === "spell" ? { effects: [NEW_EFFECT] } : { attack: 2, health: 2 };
  return JSON.parse(JSON.stringify({ id, name, kind, cost, art, image, ...body }));
}

/** @param {Entry} card */
const isSpell = (card) => (card.kind ? card.kind === "spell" : "effects" in card);

/**
 * @param {Bench} bench
 * @param {Path} path
 */
export function cardForm(bench, path) {
  const card = valueAt(bench.file(), path);
  const at = (/** @type {string} */ key) => [...path, key];
  const kinds = choicesOf(bench.schema.definitions.card.properties.kind.enum);
  const body = isSpell(card)
    ? [
        typedField(bench, at("times"), "Times cast", "number"),
        ...targetFields(bench, at("target"), "The player chooses"),
        ...listFields(bench, at("effects"), "effect", NEW_EFFECT, effectFields),
      ]
    : [
        typedField(bench, at("attack"), "Attack", "number"),
        typedField(bench, at("health"), "Health", "number"),
        keywordsField(bench, at("keywords")),
        ...listFields(bench, at("abilities"), "ability", NEW_ABILITY, abilityFields),
      ];
  return group(
    path,
    "Card",
    typedField(bench, at("name"), "Name"),
    choiceField(bench, at("kind"), "Kind", kinds, { choose: (kind) => bench.set(path, asKind(card, kind)) }),
    choiceField(bench, at("art"), "Drawing", [USUAL, ...namesOf(bench.builtIn.cards)]),
    typedField(bench, at("cost"), "Cost", "number"),
    ...body,
    group(
      at("file"),
      "In the file",
      typedField(bench, at("id"), "Id, by which decks know it"),
      typedField(bench, at("image"), "Picture's path, for your own server"),
    ),
  );
}
