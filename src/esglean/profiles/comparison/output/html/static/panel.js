// The panel beside the table. It shows one opening: { row }, with a `topic` or a `metric`, and a `year`.
import { metrics, rows, topics } from "./data.js";
import { byId, fill } from "./dom.js";
import { companyEvidence, figureEvidence, topicEvidence } from "./evidence.js";
import { keep, state } from "./state.js";

const CLOSED = { open: "", topic: "", metric: "", in: "" };
const FOLLOW_MS = 120; // a held arrow key passes cells that nobody wants loaded

export class Panel {
  constructor(grid) {
    Object.assign(this, { grid, element: byId("panel"), content: byId("evidence") });
    byId("close").addEventListener("click", () => this.close());
  }

  get isOpen() {
    return !this.element.hidden;
  }

  show(parts) {
    clearTimeout(this.timer);
    const hadFocus = this.element.contains(document.activeElement);
    fill(this.content, parts);
    this.element.hidden = false;
    this.element.scrollTop = 0;
    if (hadFocus) this.element.focus();
  }

  open(opening) {
    const { row, topic, metric, year } = (this.opening = opening);
    keep({ open: row.company, topic: topic?.id ?? "", metric: metric?.id ?? "", in: String(year ?? "") });
    this.show(topic ? topicEvidence(opening) : metric ? figureEvidence(opening) : companyEvidence(opening, (next) => this.open(next)));
    this.content.className = topic?.group ?? "";
    this.mark();
  }

  follow(opening) {
    clearTimeout(this.timer);
    if (this.opening && opening) this.timer = setTimeout(() => this.open(opening), FOLLOW_MS);
  }

  mark() {
    const mine = this.opening;
    this.grid.mark(mine && ((other) => other && ["row", "topic", "metric", "year"].every((name) => other[name] === mine[name])));
  }

  explain() {
    this.close();
    this.show(byId("method").content.cloneNode(true));
    this.element.focus();
  }

  close() {
    clearTimeout(this.timer);
    const hadFocus = this.element.contains(document.activeElement);
    this.opening = null;
    this.element.hidden = true;
    keep(CLOSED);
    this.mark();
    if (hadFocus) this.grid.moveTo(...this.grid.place);
  }

  /** As the address says. It may be older than the library. */
  restore() {
    const row = rows.find(({ company }) => company === state.open);
    const [topic, metric] = [topics.find(({ id }) => id === state.topic), metrics.find(({ id }) => id === state.metric)];
    const year = metric || row?.years.includes(Number(state.in)) ? Number(state.in) || undefined : undefined;
    if (row) this.open({ row, topic, metric, year });
  }
}
