// A page with its passages marked: over its picture, or as text where it has none.
import { coded, el } from "../dom.js";
import { isAskedFor, pictureOf } from "./pictures.js";
import { typeset } from "./typeset.js";

const SVG = "http://www.w3.org/2000/svg";
const PAD = 1.2; // points around a line's letters
const RING = 1.9; // and around a number that is pointed at
const ZOOM = 1.7;
const MOST_PIXELS_A_POINT = 1.55;

export const SHOWN = "shown";

function shape(tag, attributes, children = []) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function ringed({ boxes, kind, title, pick }, page) {
  const ring = ([, x0, y0, x1, y1]) => shape("rect", { x: x0 - RING, y: y0 - RING, width: x1 - x0 + 2 * RING, height: y1 - y0 + 2 * RING, rx: 2 });
  const rings = boxes.filter(([on]) => on === page).map(ring);
  if (!rings.length) return [];
  const spot = shape("g", { class: `spot ${kind}` }, [shape("title", {}, [title ?? ""]), ...rings]);
  if (pick) spot.addEventListener("click", pick);
  return [spot];
}

export class Sheet {
  #pane;
  #leastScale;
  #marks = new Map();
  #turn = 0;
  #drawing = null;
  #revealed;
  #draw = () => {}; // sets spots on what is shown

  /** `leastScale`, in pixels a point, keeps a wide page legible at the price of scrolling. */
  constructor(pane, { onPick, leastScale = 0 } = {}) {
    this.#pane = pane;
    this.#leastScale = leastScale;
    pane.addEventListener("click", ({ target }) => {
      const id = target.closest("[data-passage]")?.dataset.passage;
      if (id && getSelection().isCollapsed) onPick?.(Number(id));
    });
  }

  /**
   * Resolves to whether it was drawn: a later call wins. `around()` gives the passages to set as
   * text, if `passages` are too few for that.
   */
  async show(report, page, passages, around = () => passages) {
    const turn = ++this.#turn;
    this.#setLoading(true);
    // Pages that are leafed past are never asked for.
    while (this.#drawing && !isAskedFor(report.id, page) && turn === this.#turn) await this.#drawing;
    if (turn !== this.#turn) return false;
    const asked = pictureOf(report.id, page);
    const drawing = (this.#drawing = Promise.all([this.#drawing, asked]).then(() => {
      if (this.#drawing === drawing) this.#drawing = null;
    }));
    const picture = await asked;
    const texts = picture.why && turn === this.#turn && (await around());
    if (turn !== this.#turn) return false;
    this.#marks.clear();
    this.#pane.replaceChildren(texts ? this.#text(texts, picture.why, report) : this.#paper(picture, page, passages));
    this.#setLoading(false);
    this.#pane.scrollTo(0, 0);
    return true;
  }

  clear() {
    this.#turn++;
    this.#marks.clear();
    this.#draw = () => {};
    this.#pane.replaceChildren();
    this.#setLoading(false);
  }

  /** `classesOf(id)` gives each passage's classes, such as "found Social selected". */
  mark(classesOf) {
    for (const [id, mark] of this.#marks) mark.setAttribute("class", `unit ${classesOf(id)}`);
  }

  /**
   * Marks numbers, in place of those marked before. Each spot is { passage, span, boxes, kind },
   * and may have a `title` and a `pick`. One of the kind "shown" is what `reveal(SHOWN)` finds.
   */
  point(spots) {
    this.#draw(spots);
  }

  /** Scrolls only if it is not in full view, unless it is to be `centred`. Tells if it is there. */
  reveal(id, centred = false) {
    this.#revealed = id;
    const box = (id === SHOWN ? this.#pane.querySelector(".spot.shown") : this.#marks.get(id))?.getBoundingClientRect();
    if (!box) return false;
    const view = this.#pane.getBoundingClientRect();
    const shift = (start, size, from, room, margin) => {
      const isSeen = start >= from + margin && start + size <= from + room - margin;
      return isSeen && !centred ? 0 : start - from - Math.max((room - size) * 0.42, margin);
    };
    this.#pane.scrollBy(shift(box.x, box.width, view.x, view.width, 8), shift(box.y, box.height, view.y, view.height, 32));
    return true;
  }

  zoom() {
    const isZoomed = this.#pane.classList.toggle("zoomed");
    this.#pane.style.setProperty("--zoom", isZoomed ? ZOOM : 1);
    this.reveal(this.#revealed, true);
  }

  scroll(screens) {
    this.#pane.scrollBy(0, screens * this.#pane.clientHeight);
  }

  #setLoading(isLoading) {
    this.#pane.classList.toggle("loading", isLoading);
    this.#pane.ariaBusy = isLoading || null;
  }

  #paper({ image, width, height }, page, passages) {
    for (const { id, boxes } of passages) {
      const lines = boxes.filter(([on]) => on === page).flatMap(([, x0, y0, x1, y1]) => [
        shape("rect", { x: x0 - PAD, y: y0 - PAD, width: x1 - x0 + 2 * PAD, height: y1 - y0 + 2 * PAD, rx: 1 }),
        shape("line", { x1: x0, x2: x1, y1: y1 + PAD / 2, y2: y1 + PAD / 2 }),
      ]);
      if (lines.length) this.#marks.set(id, shape("g", { class: "unit", "data-passage": id }, lines));
    }
    const frame = { viewBox: `0 0 ${width} ${height}`, preserveAspectRatio: "none", "aria-hidden": "true" };
    const spots = shape("g", {});
    this.#draw = (given) => spots.replaceChildren(...given.flatMap((spot) => ringed(spot, page)).reverse());
    const paper = el("div", { class: "paper" }, image, shape("svg", frame, [...this.#marks.values(), spots]));
    paper.style.aspectRatio = `${width} / ${height}`;
    paper.style.setProperty("--least", `${Math.min(width * this.#leastScale, 2400)}px`);
    paper.style.setProperty("--most", `${width * MOST_PIXELS_A_POINT}px`);
    return paper;
  }

  #text(passages, why, { language }) {
    const { lines, marks, draw } = typeset(passages);
    [this.#marks, this.#draw] = [marks, draw];
    const reason = el("p", { class: "why" }, "Shown as text: ", coded(why));
    return el("div", { class: "typeset" }, reason, el("div", { lang: language }, lines));
  }
}

export const sheetShortcuts = (sheet) => [
  { keys: "z", label: "Zoom in or out", run: () => sheet.zoom() },
  { keys: [" ", "PageDown"], label: "Scroll the page down", run: (event) => sheet.scroll(event.shiftKey ? -0.6 : 0.6), repeat: true },
  { keys: "PageUp", label: "Scroll the page up", run: () => sheet.scroll(-0.6), repeat: true },
];
