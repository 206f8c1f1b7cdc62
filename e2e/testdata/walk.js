// Runs inside an editor. Each step uses one of its controls, and says what that did to the thing on show.
// A step is taken in one go, so no news from the other tab can come between "before" and "after".
({
  /** Leaves out what is changed to tell two versions apart. */
  versionOf({ kind, data }) {
    const { id, name, title, ...rest } = data;
    const plainName = String(name ?? title ?? "").replace(/^A \w+ with no name| \(.*/g, "");
    return JSON.stringify([kind, plainName, rest]);
  },

  async saved() {
    const { things } = await (await fetch("api/me/sync", { method: "POST", body: "{}" })).json();
    return Object.fromEntries(things.map((thing) => [this.versionOf(thing), true]));
  },

  async step(random, number) {
    const scripts = document.querySelector("script[type=module]").src;
    const { things } = await import(new URL("../things/things.js", scripts));
    const roll = (sides) => {
      random = (random * 48271 + 1) % 2147483647;
      return (random >> 6) % sides;
    };
    const all = (selector) => [...document.querySelectorAll(selector)].filter((each) => !each.disabled && !each.hidden);
    const onShow = () => things.all().find(({ id }) => location.search === `?edit=${id}`);
    const fields = () => all('#bench [id^="field."]:is(input, select), #settings :is(input, select)');
    const heldBy = (field) => (field.type === "checkbox" ? field.checked : field.value);
    const values = () => new Map(fields().map((field) => [field.id, heldBy(field)]));

    // Most steps change what is on show, and the tabs often turn to the same thing.
    const groups = [
      ...Array(8).fill(fields()),
      ...Array(4).fill(all('#bench button[id^="field."], #held button, #offered :nth-child(-n+6):is(button), #map')),
      all("#undo, #redo, #fill, #add-level, #remove-level"),
      ...Array(2).fill(all("#items > :first-child, #mazes > :last-child, #gallery [id^=edit-]")),
      all("#new-card, #new-deck, #start-blank, #duplicate, #copy-maze, #remove, #delete-maze, #bring-back, #items > *"),
    ].filter((group) => group.length > 0);
    const group = groups[roll(groups.length)];
    const control = document.querySelector("dialog[open] #confirm") ?? group[roll(group.length)];

    const before = onShow();
    const valuesBefore = values();
    const idsBefore = things.all().map(({ id }) => id);
    if (control.matches("canvas")) {
      for (const key of [["ArrowRight", "ArrowDown"][roll(2)], "w.fzpg"[roll(6)]]) {
        control.dispatchEvent(new KeyboardEvent("keydown", { key }));
      }
    } else if (control.matches("button, [type=checkbox]")) {
      control.click();
    } else {
      control.focus();
      if (control.matches("select")) control.selectedIndex = roll(control.length);
      else control.value = control.type === "number" ? 3 + roll(25) : `typed-${number}`;
    }
    const entered = heldBy(control);
    if (control.matches("select, input:not([type=checkbox])")) {
      for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
      control.blur();
    }
    for (let turn = 0; turn < 20; turn++) await Promise.resolve(); // for the page to be drawn

    const after = onShow();
    const isNew = after && !idsBefore.includes(after.id);
    const isTheSameThing = after && after.id === before?.id;
    const outcome = { Did: control.id, Before: before ? this.versionOf(before) : "", Copied: Boolean(isNew) };
    if (isNew || isTheSameThing) outcome.After = this.versionOf(after);
    if (!isTheSameThing || /^(undo|redo|level|own-map|remove-level|add-level|maze-.*)$/.test(control.id))
      return outcome;

    // These two are meant to change the fields around them.
    const ownPart = control.id.match(/^(.*\.)(\d+\.remove|effect)$/)?.[1] ?? `${control.id}.`;
    for (const [id, value] of values()) {
      const wanted = id === control.id ? entered : valuesBefore.get(id);
      const mayChange = id.startsWith(ownPart) && id !== control.id;
      if (wanted !== undefined && value !== wanted && !mayChange) outcome.Fault = `${id} is ${value}, not ${wanted}`;
    }
    return outcome;
  },
});
