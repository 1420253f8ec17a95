// The figures of a queue. One that was answered keeps its place, so that the list never jumps.
import { get } from "../api.js";
import { waiting } from "../deciding/outbox.js";

const STOCK = 60;
const LOW = 20;
const MOST_ASKED = 5000;
const REST_MS = 1000; // between two fetches, which are slow in a large library
const RETRY_MS = 3000;

export class List {
  /** Each is { figure, answer }, with the `answer` given here. An undo made it `isKept`. */
  items = [];
  current = null;
  /** The server's counts, or the `error` that came instead. Null at first. */
  totals = null;
  /** Whether the server may have more than is listed. */
  hasMore = true;
  #query;
  #onChange;
  #isAsking = false;
  #mustAskAgain = false;
  #wantsMore = false;

  constructor(query, onChange) {
    this.#query = query;
    this.#onChange = onChange;
  }

  /** Those that have no answer, from the current one on and then from the top. */
  get upcoming() {
    const at = this.items.indexOf(this.current);
    return [...this.items.slice(at + 1), ...this.items.slice(0, Math.max(at, 0))].filter((item) => !item.answer);
  }

  get #isLow() {
    return this.upcoming.length < LOW || this.items.indexOf(this.current) > this.items.length - LOW;
  }

  find(key) {
    return this.items.find((item) => item.figure.key === key);
  }

  go(item) {
    this.current = item ?? null;
    if (this.hasMore && this.#isLow) this.refill();
    this.#onChange();
  }

  answer(figure, answer) {
    Object.assign(this.current, { figure, answer });
    this.go(this.upcoming[0]);
  }

  /** After an undo. A reload may have dropped it from the list. */
  reopen(figure) {
    if (!this.find(figure.key)) this.items.splice(Math.max(this.items.indexOf(this.current), 0), 0, { figure });
    return Object.assign(this.find(figure.key), { figure, answer: null, isKept: true });
  }

  /** `wantsMore` is for a reader at the foot of the list. */
  async refill(wantsMore = false) {
    this.#wantsMore ||= wantsMore;
    this.#mustAskAgain = this.#isAsking;
    if (this.#isAsking) return;
    this.#isAsking = true;
    const limit = Math.min(this.items.length + (this.#wantsMore || this.#isLow ? STOCK : 0), MOST_ASKED);
    const unsaved = waiting().map(({ body }) => body);
    this.#wantsMore = false;
    const { items, ...totals } = await get("/api/figures/queue", { ...this.#query, limit }).catch((error) => ({ error }));
    this.totals = totals;
    if (items) this.#restock(items, totals.total, unsaved);
    this.#onChange();
    const again = () => ((this.#isAsking = false), (this.#mustAskAgain || !items) && this.refill());
    setTimeout(again, !items ? RETRY_MS : this.current ? REST_MS : 0);
  }

  /** What another reviewer has decided meanwhile leaves the list. */
  #restock(figures, total, unsaved) {
    const fresh = new Map(figures.map((figure) => [figure.key, figure]));
    const isAnswered = (figure) => unsaved.some((one) => one.answer !== "note" && ["report", "metric", "year"].every((name) => one[name] === figure[name]));
    this.items = this.items.filter((item) => item.answer || item.isKept || item === this.current || fresh.has(item.figure.key));
    for (const item of this.items) {
      if (!item.answer && !item.isKept) item.figure = fresh.get(item.figure.key) ?? item.figure;
      fresh.delete(item.figure.key);
    }
    this.items.push(...[...fresh.values()].filter((figure) => !isAnswered(figure)).map((figure) => ({ figure })));
    this.hasMore = figures.length < Math.min(total, MOST_ASKED);
    this.current ??= this.upcoming[0] ?? null;
  }
}
