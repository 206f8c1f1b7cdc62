// The card editor's form. It can say all that a card file can, and leaves the judging to the server.

/** @import { Child } from "../dom.js" */
/** @import { Choice } from "../parts.js" */
/** @import { Entry, Path } from "./file.js" */
import { view } from "../dom.js";
import { button } from "../parts.js";
import { cardChoices } from "./card-lists.js";
import { choiceField, choicesOf, group, idAt, namesOf, spoken, tickBox, typedField } from "./fields.js";
import { kindOf } from "./file.js";
import { onBench, page, read, standingOf, usersOf, write } from "./state.js";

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

/** @param {Path} path */
function keywordsField(path) {
  /** @returns {string[]} */
  const now = () => [read(path) ?? []].flat();
  // A word that is no keyword gets a box too, so that it can be taken out.
  const words = new Set([...page.state.schema.definitions.keyword.enum, ...now()]);
  const boxes = [...words].map((word) =>
    tickBox([...path, word], spoken(String(word)), now().includes(word), (isOn) => {
      write(path, isOn ? [...now(), word] : now().filter((other) => other !== word));
    }),
  );
  return group(path, "Keywords", ...boxes);
}

/**
 * @param {Path} path
 * @param {string} label
 * @returns {Child[]}
 */
function targetFields(path, label) {
  const { anchor, keyword, target } = page.state.schema.definitions;
  const now = read(path);
  const isDescribed = Boolean(now) && typeof now === "object";
  const kind = choiceField(path, label, [USUAL, ...choicesOf(anchor.enum), [DESCRIBED, "those that match…"]], {
    shown: isDescribed ? DESCRIBED : undefined,
    choose: (value) => write(path, value === DESCRIBED ? {} : value || undefined),
  });
  if (!isDescribed) return [kind];
  const keys = target.oneOf[1].properties;
  const word = (/** @type {string} */ key, /** @type {string} */ text, words = keys[key].enum) =>
    choiceField([...path, key], text, [USUAL, ...choicesOf(words)]);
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
    typedField([...path, "attackAtLeast"], "Least attack", "number"),
    typedField([...path, "attackAtMost"], "Most attack", "number"),
    tickBox(damaged, "only damaged", now.damaged === true, (isOn) => write(damaged, isOn || undefined)),
  );
  return [kind, details];
}

/**
 * @param {Path} path
 * @param {string} noun
 * @param {Entry} fresh what a new one starts as
 * @param {(path: Path) => Child[]} fieldsOf
 * @returns {Child[]}
 */
function listFields(path, noun, fresh, fieldsOf) {
  /** @returns {unknown[]} */
  const items = () => (Array.isArray(read(path)) ? read(path) : []);
  const groups = items().map((item, i) => {
    const at = [...path, i];
    const remove = button({ id: idAt([...at, "remove"]), onclick: () => write(at, undefined) }, `Remove ${noun}`);
    return group(at, `${noun} ${i + 1}`, item && typeof item === "object" ? fieldsOf(at) : [], remove);
  });
  const add = () => write(path, [...items(), fresh]);
  return [groups, button({ id: idAt([...path, "add"]), onclick: add }, `Add ${noun}`)];
}

/**
 * @param {Path} path
 * @returns {Child[]}
 */
function effectFields(path) {
  const { effect } = read(path);
  const kinds = page.state.schema.definitions.effects.items.properties.effect.enum;
  const kind = choiceField([...path, "effect"], "Effect", choicesOf(kinds), {
    choose: (value) => {
      const aim = value === "summon" ? { where: "beside", pick: "random" } : read(path).target;
      write(path, JSON.parse(JSON.stringify({ effect: value, ...EFFECT_FIELDS[value], target: aim })));
    },
  });
  const own = Object.keys(EFFECT_FIELDS[effect] ?? {}).flatMap((key) => parameterFields([...path, key]));
  return [kind, ...own, ...targetFields([...path, "target"], "On")];
}

/**
 * @param {Path} path of one of an effect's own keys
 * @returns {Child[]}
 */
function parameterFields(path) {
  const key = String(path.at(-1));
  if (key === "keywords") return [keywordsField(path)];
  if (key === "abilities") return listFields(path, "ability", NEW_ABILITY, abilityFields);
  if (key === "to") return targetFields(path, "To");
  if (key === "card") return [choiceField(path, "Card", namesOf(cardChoices()))];
  if (key !== "until") return [typedField(path, key, "number")];
  /** @type {Choice[]} */
  const times = [
    ["", "for good"],
    ["turn-end", "for this turn"],
  ];
  return [choiceField(path, "Lasts", times)];
}

/**
 * @param {Path} path
 * @returns {Child[]}
 */
function abilityFields(path) {
  const ability = read(path);
  const triggers = page.state.schema.definitions.abilities.items.properties.trigger.enum;
  const mayChoose = ability.trigger === "opening-gambit" || ability.target;
  return [
    choiceField([...path, "trigger"], "When", choicesOf(triggers)),
    ...(mayChoose ? targetFields([...path, "target"], "The player chooses") : []),
    ...listFields([...path, "effects"], "effect", NEW_EFFECT, effectFields),
  ];
}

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
const isSpell = (card) => kindOf(card) === "spell";

function idField() {
  // A deck that had the old id would lose the card. One that is being typed may pass through another card's.
  const isFixed = usersOf(onBench()).length > 0 && document.activeElement?.id !== idAt(["id"]);
  if (!isFixed) return typedField(["id"], "Id, by which decks know it");
  return view("p", { class: "field" }, `Its id stays ${standingOf(onBench())?.id} while a deck or a card uses it.`);
}

export function cardForm() {
  const kinds = choicesOf(page.state.schema.definitions.card.properties.kind.enum);
  const body = isSpell(read([]))
    ? [
        typedField(["times"], "Times cast", "number"),
        targetFields(["target"], "The player chooses"),
        listFields(["effects"], "effect", NEW_EFFECT, effectFields),
      ]
    : [
        typedField(["attack"], "Attack", "number"),
        typedField(["health"], "Health", "number"),
        keywordsField(["keywords"]),
        listFields(["abilities"], "ability", NEW_ABILITY, abilityFields),
      ];
  return group(
    [],
    "Card",
    typedField(["name"], "Name"),
    choiceField(["kind"], "Kind", kinds, {
      shown: kindOf(read([])),
      choose: (kind) => write([], asKind(read([]), kind)),
    }),
    choiceField(["art"], "Drawing", [USUAL, ...namesOf(page.state.builtIn?.cards ?? [])]),
    typedField(["cost"], "Cost", "number"),
    body,
    group(["file"], "In the file", idField(), typedField(["image"], "Picture's path, for your own server")),
  );
}
