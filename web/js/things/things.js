// A player's mazes, cards, seats and so on. The server keeps them; this is one page's view of them, which is
// what the server last said with the unsent changes on top.

/** @import { Change, SyncAnswer, Thing } from "../messages.js" */
/** @import { Unsent } from "./outbox.js" */
import { request } from "../api.js";
import { sentence } from "../parts.js";
import { isMade, otherVersion } from "./kinds.js";
import { nameOf, Outbox } from "./outbox.js";

/** While someone types, the server is told this often. */
const SEND_AFTER_MS = 300;
const RETRY_MS = 2000;
/** What one request may hold. A character can take three bytes, and the server takes 1 MiB. */
const MOST_CHANGES = 100;
const MOST_CHARACTERS = 300_000;
/** The base of a change to a thing that this page has never seen. */
const UNSEEN = { writer: "", number: 0 };

export const randomWord = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** @param {Pick<Thing, "kind" | "id">} thing */
const keyOf = ({ kind, id }) => `${kind} ${id}`;

/**
 * Reports whether one version of a thing was made from another.
 * @param {Change} later
 * @param {Thing} earlier
 */
function isBuiltOn({ stamp, base = UNSEEN }, { stamp: earlier }) {
  if (stamp.writer === earlier.writer) return stamp.number > earlier.number;
  return base.writer === earlier.writer && base.number >= earlier.number;
}

/** @typedef {{from: string, to: string}} Move the ids of a thing that clashed, and of the copy that has this page's version */

export class Things {
  /** Whether the server has said what it has. */
  loaded = false;
  /** The server's id for the player, or "" while they keep nothing there. */
  player = "";
  /** Why the last exchange with the server failed, or "". */
  trouble = "";
  /** Whether another device, or another tab, has signed this browser out since the page was opened. */
  wasSignedOut = false;
  size = 0;
  quota = 0;
  /** @type {Map<string, Thing>} */
  #saved = new Map();
  /** @type {Unsent[]} */
  #unsent = [];
  #outbox = new Outbox();
  #since = 0;
  /** It starts the name of each of this page's writers. */
  #page = randomWord();
  #changesMade = 0;
  #clock = 0;
  #timer = 0;
  /** @type {Promise<void> | undefined} the exchange that is under way, and the one that will follow it */
  #running;
  /** @type {Promise<void> | undefined} */
  #next;
  /** @type {((move?: Move) => void)[]} */
  #watchers = [];

  /** @param {(move?: Move) => void} watcher is called whenever anything here may have changed */
  watch(watcher) {
    this.#watchers.push(watcher);
  }

  /** @param {Move} [move] */
  #tell(move) {
    for (const watcher of this.#watchers) watcher(move);
  }

  get hasUnsent() {
    return this.#unsent.length > 0;
  }

  /** Whether closing the page would lose nothing. */
  get isDurable() {
    return this.#outbox.isDurable;
  }

  /** @returns {Thing[]} all that there are, deleted ones too, oldest first */
  all() {
    const latest = new Map(this.#saved);
    for (const change of this.#unsent) latest.set(keyOf(change), this.#shown(latest.get(keyOf(change)), change));
    return [...latest.values()].filter(({ data }) => data !== null).sort((a, b) => (a.id < b.id ? -1 : 1));
  }

  /** @param {string} kind */
  list(kind) {
    return this.all().filter((thing) => thing.kind === kind && !thing.deleted);
  }

  /**
   * @param {Pick<Thing, "kind" | "id">} wanted
   * @returns {Thing | undefined} even if it is deleted
   */
  find(wanted) {
    const key = keyOf(wanted);
    let latest = this.#saved.get(key);
    for (const change of this.#unsent) if (keyOf(change) === key) latest = this.#shown(latest, change);
    return latest;
  }

  /** @param {Pick<Thing, "stamp">} version */
  #isMine({ stamp }) {
    return stamp.writer.startsWith(`${this.#page}-`);
  }

  /**
   * Returns which of two versions this page shows. Another tab's does not hide unsent work that it was made without.
   * @param {Thing | undefined} earlier
   * @param {Unsent} later
   */
  #shown(earlier, later) {
    const isUnsentWork = earlier && !earlier.version && this.#isMine(earlier);
    return isUnsentWork && later.base && !this.#isMine(later) && !isBuiltOn(later, earlier) ? earlier : later;
  }

  /**
   * Keeps a new thing, and returns its id. Ids sort by age.
   * @param {string} kind
   * @param {unknown} data
   */
  add(kind, data) {
    const id = `${this.#tick().toString(36)}-${this.#page}`;
    this.put({ kind, id, data });
    return id;
  }

  /** Returns the time, or just after the last one that this page knows of. */
  #tick() {
    this.#clock = Math.max(Date.now(), this.#clock + 1, (this.#unsent.at(-1)?.made ?? 0) + 1);
    return this.#clock;
  }

  /** @param {Pick<Thing, "kind" | "id" | "data" | "deleted">} thing its new version */
  put({ kind, id, data, deleted }) {
    const before = this.find({ kind, id });
    const isTheSame = JSON.stringify([before?.data, !before?.deleted]) === JSON.stringify([data, !deleted]);
    if (isTheSame) return;
    // This page's own unsent version need not be sent at all.
    const replaced = this.#unsent.find((change) => change === before && this.#isMine(change));
    const seen = replaced?.base ?? before?.stamp ?? UNSEEN;
    // The server trusts that each of a writer's versions was made from the last. So going on from another's starts a new writer.
    const number = ++this.#changesMade;
    const stamp = { writer: before && this.#isMine(before) ? before.stamp.writer : `${this.#page}-${number}`, number };
    const change = { kind, id, data, deleted, stamp, base: isMade(kind) ? seen : undefined, made: this.#tick() };
    this.#outbox.add(change);
    this.#unsent.push(change);
    if (replaced) this.#drop(replaced);
    this.syncSoon();
    this.#tell();
  }

  /** @param {Thing} thing which can then be brought back for 30 days */
  delete(thing) {
    this.put({ ...thing, ...this.find(thing), deleted: Date.now() });
  }

  /** @param {Thing} thing */
  bringBack(thing) {
    const { data } = this.find(thing) ?? thing;
    // A card or a deck may have taken its id meanwhile, and what uses that one must go on doing so.
    const isTaken = isMade(thing.kind) && data.id && this.list(thing.kind).some((other) => other.data.id === data.id);
    this.put({ ...thing, data: isTaken ? otherVersion(thing.kind, data, randomWord()) : data, deleted: undefined });
  }

  /** @param {Pick<Thing, "kind" | "id">} thing */
  deleteForGood({ kind, id }) {
    this.put({ kind, id, data: null, deleted: Date.now() });
  }

  /** @param {Change} change */
  #drop(change) {
    this.#outbox.remove(change);
    this.#unsent = this.#unsent.filter((other) => nameOf(other) !== nameOf(change));
  }

  /** Gives up every unsent change, so that none goes to the next person at this computer. */
  dropUnsent() {
    for (const change of this.#outbox.all()) this.#drop(change);
  }

  /** Shows what other tabs have changed, without waiting for the server to have it. */
  lookInOutbox() {
    const known = new Set(this.#unsent.map(nameOf));
    const fresh = this.#outbox.all().filter((change) => !known.has(nameOf(change)));
    this.#unsent = [...this.#unsent, ...fresh].sort((a, b) => a.made - b.made);
    if (fresh.length > 0) this.#tell();
  }

  syncSoon(ms = SEND_AFTER_MS) {
    this.#timer ||= setTimeout(() => this.sync(), ms);
  }

  /**
   * Sends what is unsent, and fetches what is new. It never fails: `trouble` says how it went.
   * @returns {Promise<void>}
   */
  sync() {
    if (this.#running) {
      this.#next ??= this.#running.then(() => {
        this.#next = undefined;
        return this.sync();
      });
      return this.#next;
    }
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#running = this.#exchangeAll().then((trouble) => {
      this.#running = undefined;
      this.trouble = trouble;
      if (trouble) this.syncSoon(RETRY_MS);
      this.#tell();
    });
    return this.#running;
  }

  /** Waits until the page may be left with nothing lost, if that can be. */
  async prepareToLeave() {
    if (!this.isDurable) await this.sync();
  }

  /** Returns why not everything could be done, or "". */
  async #exchangeAll() {
    const waiting = this.#outbox.all();
    const names = new Set(waiting.map(nameOf));
    // Another tab has sent these. They stay on show until the server's answer has them.
    const sentByOthers = this.#unsent.filter((change) => !names.has(nameOf(change)));
    this.#unsent = [...sentByOthers, ...waiting].sort((a, b) => a.made - b.made);
    let trouble = "";
    try {
      for (const batch of batchesOf(waiting)) trouble = (await this.#exchange(batch)) || trouble;
    } catch (error) {
      return sentence(/** @type {Error} */ (error).message);
    }
    this.#unsent = this.#unsent.filter((change) => !sentByOthers.includes(change));
    this.loaded = true;
    return trouble;
  }

  /**
   * Returns why some of the changes were refused, or "".
   * @param {Unsent[]} changes
   */
  async #exchange(changes) {
    let answer = await this.#ask(changes).catch((error) => (error.cause === 413 ? undefined : Promise.reject(error)));
    if (!answer) {
      await this.#ask([]);
      return "One thing is over the limit of 1 MiB.";
    }
    if (!answer.player && changes.length > 0) {
      // If two tabs asked for a key at once, one key would replace the other. So the one that is being looked at asks.
      const isMine = changes.some((change) => this.#isMine(change));
      if (document.hidden && !isMine) return "";
      await request("api/me", {});
      answer = await this.#ask(changes);
      if (!answer.player) return "This browser refuses this site's cookie.";
    }
    for (const [i, outcome] of answer.outcomes.entries()) {
      if (outcome === "clashed") this.#keepBoth(changes[i], changes.slice(i + 1));
      if (outcome !== "no-room") this.#drop(changes[i]);
    }
    if (!answer.outcomes.includes("no-room")) return "";
    const limit = `${answer.quota >> 20} MiB for each player, and a limit for each network in a day`;
    return `There is no room: the server keeps ${limit}. Delete some things for good, under You.`;
  }

  /**
   * @param {Change[]} changes
   * @returns {Promise<SyncAnswer>} the first answer, once those that follow it have been taken in too
   */
  async #ask(changes) {
    /** @type {SyncAnswer} */
    const answer = await request("api/me/sync", { player: this.player, since: this.#since, changes });
    if (answer.afresh) this.#saved.clear();
    for (const thing of answer.things) this.#saved.set(keyOf(thing), thing);
    this.wasSignedOut ||= this.player !== "" && answer.player === "";
    this.player = answer.player;
    this.#since = answer.since;
    this.size = answer.size;
    this.quota = answer.quota;
    if (answer.more) await this.#ask([]);
    return answer;
  }

  /**
   * Saves a version that came second as a thing of its own.
   * @param {Unsent} change
   * @param {Unsent[]} sentAfter
   */
  #keepBoth(change, sentAfter) {
    const builtOnIt = (/** @type {Unsent} */ other) => keyOf(other) === keyOf(change) && isBuiltOn(other, change);
    // A later version has all that this one has, and will clash in its own turn.
    if (change.data === null || [...sentAfter, ...this.#unsent].some(builtOnIt)) return;
    // Another tab may be doing the same, and must come to the same copy. That may even have been changed since.
    const id = `${change.id.slice(0, 60)}-${nameOf(change)}`;
    const winner = this.#saved.get(keyOf(change));
    const data = winner?.deleted ? change.data : otherVersion(change.kind, change.data, change.made.toString(36));
    if (!this.find({ kind: change.kind, id })) this.put({ ...change, id, data });
    if (this.#isMine(change) && !change.deleted) this.#tell({ from: change.id, to: id });
  }
}

/**
 * Returns at least one batch, as a request with no changes still brings news.
 * @param {Unsent[]} changes
 */
function batchesOf(changes) {
  /** @type {Unsent[][]} */
  const batches = [[]];
  let size = 0;
  for (const change of changes) {
    const length = JSON.stringify(change).length;
    if (size > 0 && (size + length > MOST_CHARACTERS || batches.at(-1)?.length === MOST_CHANGES)) {
      batches.push([]);
      size = 0;
    }
    batches.at(-1)?.push(change);
    size += length;
  }
  return batches;
}

/** This page's view of them. */
export const things = new Things();
