// A table that sorts, moves by keyboard, and fills in a row only when it comes into view.
import { el, fill } from "./dom.js";

const SPARE_ROWS = 8;
const ROW_PIXELS = 27; // as in grid.css
const PAGE_ROWS = 15;
const collator = new Intl.Collator("en", { numeric: true, sensitivity: "base" });

/** Rows without a value come last, whichever way the rest runs. */
function sortedBy(items, column, isDescending) {
  const keyed = items.map((item) => [column.value(item), item]);
  const order = (a, b) => (typeof a === "string" ? collator.compare(a, b) : a - b);
  keyed.sort(([a], [b]) => (a == null) - (b == null) || (a == null ? 0 : isDescending ? order(b, a) : order(a, b)));
  return keyed.map(([, item]) => item);
}

/**
 * A column is { key, name, hint, unit, class, isText, value(item), draw(item), opens(item) }.
 * `draw` gives the cell. `opens` gives what the panel shows for it; other cells may hold a link.
 */
export class Grid {
  items = [];
  columns = [];
  place = [0, 0]; // row and column of the one cell that Tab stops at; row -1 is the headings

  constructor(frame, { onSort, onOpen, onMove }) {
    Object.assign(this, { frame, onSort, onOpen, onMove });
    frame.addEventListener("scroll", () => this.drawVisible(), { passive: true });
    new ResizeObserver(() => this.drawVisible()).observe(frame);
    addEventListener("beforeprint", () => this.drawRows(0, this.items.length));
    frame.addEventListener("keydown", (event) => this.pressed(event));
    frame.addEventListener("click", ({ target }) => {
      const cell = target.closest("tr > :not(.filler)");
      if (!cell) return;
      this.moveTo(cell.parentElement.rowIndex - 1, cell.cellIndex);
      if (!target.closest("a")) this.activate();
    });
  }

  /** `sort` is a column's key, with a minus before it for descending. */
  show({ name, kind, columns, items, sort }) {
    const hadFocus = this.hasFocus;
    const by = columns.find(({ key }) => key === sort.replace(/^-/, "")) ?? columns[0];
    const isDescending = sort === `-${by.key}`;
    Object.assign(this, { columns, by, isDescending, items: sortedBy(items, by, isDescending) });
    const direction = isDescending ? "descending" : "ascending";
    const heading = (column) =>
      el(
        "th",
        { scope: "col", class: column.class, title: column.hint, "aria-sort": column === by && direction },
        el("span", {}, column.name, column.unit && el("small", {}, column.unit)),
      );
    const blank = el("tr", {}, this.filler());
    this.lines = items.map(() => blank.cloneNode(true));
    this.table = el(
      "table",
      { class: `grid ${kind}`, role: "grid", "aria-label": name },
      el("thead", {}, el("tr", {}, columns.map(heading), this.filler())),
      el("tbody", {}, this.lines),
    );
    this.drawVisible();
    fill(this.frame, this.table);
    this.moveTo(...this.place, hadFocus);
  }

  clear(message) {
    Object.assign(this, { items: [], table: null });
    fill(this.frame, message);
  }

  filler() {
    return el("td", { class: "filler", "aria-hidden": "true" });
  }

  drawVisible() {
    const top = Math.floor(this.frame.scrollTop / ROW_PIXELS);
    this.drawRows(top - SPARE_ROWS, top + Math.ceil(innerHeight / ROW_PIXELS));
  }

  drawRows(first, end) {
    for (let row = Math.max(first, 0); row < Math.min(end, this.items.length); row++) {
      const line = this.lines[row];
      if (line.childElementCount === 1) line.prepend(...this.columns.map((column) => column.draw(this.items[row])));
    }
  }

  get hasFocus() {
    return Boolean(this.table?.contains(document.activeElement));
  }

  get cell() {
    return this.table?.rows[this.place[0] + 1]?.cells[this.place[1]];
  }

  get opening() {
    const [row, column] = this.place;
    return row < 0 ? null : this.columns[column].opens?.(this.items[row]);
  }

  moveTo(row, column, focus = true) {
    if (!this.table) return;
    const within = (value, least, most) => Math.max(least, Math.min(value, most));
    this.cell?.removeAttribute("tabindex");
    this.place = [within(row, -1, this.items.length - 1), within(column, 0, this.columns.length - 1)];
    this.drawRows(this.place[0], this.place[0] + 1);
    this.cell.tabIndex = 0;
    if (!focus) return;
    this.cell.focus({ preventScroll: true });
    this.reveal();
  }

  /** A browser takes a cell under the fixed headings or names for one that can be seen. */
  reveal() {
    if (!this.cell) return;
    const [row, column] = this.place;
    this.frame.style.scrollPaddingTop = `${row < 0 ? 0 : this.table.tHead.offsetHeight}px`;
    this.frame.style.scrollPaddingLeft = `${column ? this.table.rows[0].cells[0].offsetWidth : 0}px`;
    this.cell.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** Outlines the cell that the panel shows. `isIt` is asked of each cell's opening. */
  mark(isIt) {
    this.table?.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
    if (!isIt || !this.table) return;
    if (!isIt(this.opening)) {
      const columnOf = (item) => this.columns.findIndex((column) => isIt(column.opens?.(item)));
      const row = this.items.findIndex((item) => columnOf(item) >= 0);
      if (row < 0 || this.place[0] < 0) return;
      this.moveTo(row, columnOf(this.items[row]), this.hasFocus);
    }
    this.cell.setAttribute("aria-selected", "true");
    this.reveal();
  }

  activate() {
    const column = this.columns[this.place[1]];
    if (this.place[0] < 0) {
      const isDescending = column === this.by ? !this.isDescending : !column.isText;
      return this.onSort(`${isDescending ? "-" : ""}${column.key}`);
    }
    const link = this.cell.querySelector("a");
    if (link) link.click();
    else if (this.opening) this.onOpen(this.opening);
  }

  pressed(event) {
    if (event.altKey || !this.table?.contains(event.target)) return;
    const [row, column] = this.place;
    const isFar = event.ctrlKey || event.metaKey;
    const next = {
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      ArrowLeft: [row, column - 1],
      ArrowRight: [row, column + 1],
      PageUp: [Math.max(row - PAGE_ROWS, Math.min(row, 0)), column],
      PageDown: [row + PAGE_ROWS, column],
      Home: isFar ? [0, column] : [row, 0],
      End: isFar ? [Infinity, column] : [row, Infinity],
    }[event.key];
    if (next) {
      this.moveTo(...next);
      this.onMove(this.opening);
    } else if (event.key === "Enter" || event.key === " ") this.activate();
    else return;
    event.preventDefault();
  }

  /** By the column that the keyboard is in, without the way up to its heading. */
  sortHere() {
    this.moveTo(-1, this.place[1]);
    if (this.table) this.activate();
    this.moveTo(0, this.place[1]);
  }
}
