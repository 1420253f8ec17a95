// The passages to review: the one on screen, and a stock behind it so that no key has to wait.
import { get } from "../api.js";
import { onOutcome, waiting } from "../deciding/outbox.js";

const STOCK = 20;
const LOW = 12;
const MOST_ASKED = 500;
const RENEW_MS = 30_000; // the server's leases last three times that
const AWAY_MS = 5 * 60_000; // after which this reviewer's passages are left to others
const RETRY_MS = 3000;

export const keyOf = (item) => `${item.passage.id} ${item.topic}`;
const keysOf = (item, copies) => [item.passage.id, ...copies].map((id) => `${id} ${item.topic}`);

export class Queue {
  current = null;
  stock = [];
  /** Why there is no current one: "loading", "failed", "held" by others, or "finished". */
  state = "loading";
  error = null;
  #query;
  #onChange;
  // A skipped or disputed passage may stay in its queue, and an unsaved answer is not known yet.
  #answered = new Set();
  #returned = [];
  #alongside = []; // those that left the stock as copies, for an undo
  #lingering = 0;
  #isAsking = false;
  #mustAskAgain = false;
  #lastActive = Date.now();
  #timer;

  constructor(query, onChange) {
    this.#query = query;
    this.#onChange = onChange;
    for (const { body } of waiting()) {
      if (body.topic && body.answer !== "note") this.#answered.add(`${body.passage} ${body.topic}`);
    }
    onOutcome(() => this.current || waiting().length || this.refill());
    for (const type of ["keydown", "pointerdown"]) addEventListener(type, () => this.#wake(), true);
  }

  /** `copies` are the ids of passages that were decided along with it. */
  advance(copies) {
    const isOpen = (item) => !this.#answered.has(keyOf(item));
    for (const key of keysOf(this.current, copies)) this.#answered.add(key);
    this.#alongside.push(...this.upcoming.filter((item) => !isOpen(item)));
    [this.#returned, this.stock] = [this.#returned.filter(isOpen), this.stock.filter(isOpen)];
    this.current = this.#returned.pop() ?? this.stock.shift() ?? null;
    this.state = "loading";
    if (this.stock.length < LOW) this.refill();
    this.#onChange();
  }

  /** After an undo. The one that it displaces comes next, whatever the server's order. */
  bringBack(item, copies = []) {
    const isOther = (other) => keyOf(other) !== keyOf(item);
    for (const key of keysOf(item, copies)) this.#answered.delete(key);
    this.#returned = [...this.#returned, this.current].filter((one) => one && isOther(one));
    const isFreed = (other) => !this.#answered.has(keyOf(other));
    this.stock = [...this.#alongside.filter(isFreed), ...this.stock].filter(isOther);
    this.#alongside = this.#alongside.filter((other) => !isFreed(other));
    this.current = item;
    this.#onChange();
  }

  get upcoming() {
    return [...this.#returned.toReversed(), ...this.stock];
  }

  async refill() {
    this.#mustAskAgain = this.#isAsking;
    if (this.#isAsking) return;
    clearTimeout(this.#timer);
    this.#isAsking = true;
    const limit = Math.min(STOCK + this.#lingering + waiting().length, MOST_ASKED);
    const onScreen = { passage: this.current?.passage.id, on: this.current?.topic };
    const answer = await get("/api/queue", { ...this.#query, ...onScreen, limit }).catch((error) => ({ error }));
    this.#isAsking = false;
    this.error = answer.error;
    if (answer.error) this.state = "failed";
    else this.#restock(answer, limit);
    const pause = this.error || (!this.current && this.state === "held") ? RETRY_MS : RENEW_MS;
    this.#timer = setTimeout(() => this.#isAway() || this.refill(), pause);
    if (this.#mustAskAgain) this.refill();
    this.#onChange();
  }

  #restock({ items, held }, limit) {
    const open = items.filter((item) => !this.#answered.has(keyOf(item)));
    const here = new Set([this.current, ...this.#returned].filter(Boolean).map(keyOf));
    this.#lingering = items.length - open.length;
    this.stock = open.filter((item) => !here.has(keyOf(item)));
    this.current ??= this.stock.shift() ?? null;
    const mayBeMore = items.length === limit && limit < MOST_ASKED && this.stock.length < LOW && this.#lingering > 0;
    this.#mustAskAgain ||= mayBeMore;
    this.state = mayBeMore ? "loading" : held ? "held" : "finished";
  }

  #isAway() {
    return Date.now() - this.#lastActive > AWAY_MS;
  }

  #wake() {
    if (this.#isAway()) this.refill();
    this.#lastActive = Date.now();
  }
}
