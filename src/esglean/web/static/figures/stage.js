// The page beside a figure: its number ringed, its rivals dashed, and every other number to pick.
import { get, link } from "../api.js";
import { pageName } from "../deciding/vocabulary.js";
import { el } from "../dom.js";
import { Sheet, SHOWN } from "../sheet/sheet.js";

const [source, where, previous, next, pager] = ["source", "where", "previous", "next", "pager"].map((id) => document.getElementById(id));
const pane = document.getElementById("sheet");
export const sheet = new Sheet(pane, { leastScale: 0.8 });

/** A number at the end of a long passage may stand on the next page. */
export const pageOf = ({ boxes, page }) => boxes?.[0]?.[0] ?? page;

export class Stage {
  /** { report, page }, and a `passage` to mark or one to be `near`. */
  place = null;
  #text = null; // the page's passages, once they are here
  #hooks;

  /** `spots(report)` gives the candidates' spots. `onNumber(text, passage, span)` hears of a click on another. */
  constructor(hooks) {
    this.#hooks = hooks;
    previous.addEventListener("click", () => this.turn(-1));
    next.addEventListener("click", () => this.turn(1));
    document.getElementById("zoom").addEventListener("click", () => sheet.zoom());
  }

  async show(place) {
    [this.place, this.#text] = [place, null];
    pager.hidden = !place;
    if (!place) return sheet.clear();
    const { report, page, passage, near } = place;
    const query = near || (passage && !passage.boxes.length) ? { passage: near ?? passage.id } : { page: page ?? 0 };
    const alone = passage ? [passage] : [];
    const fetched = get(`/api/reports/${report.id}/sheet`, { ...query, cells: true }).catch(() => ({ passages: alone }));
    this.#drawPager();
    this.#hooks.onMove();
    if (!(await sheet.show(report, page, alone, async () => (await fetched).passages)) || this.place !== place) return;
    this.point();
    // The passage first, so that a row's label is in view too if there is room.
    const isCentred = sheet.reveal(passage?.id, true);
    if (pane.querySelector(".spot.shown")) sheet.reveal(SHOWN, !isCentred);
    const text = await fetched;
    if (this.place !== place) return;
    this.#text = text;
    this.point();
    this.#drawPager();
  }

  point() {
    if (!this.place) return;
    const { report, passage } = this.place;
    const spots = this.#hooks.spots(report);
    const others = (this.#text?.passages ?? []).flatMap((one) => this.#numbersIn(one));
    sheet.point([...spots, ...others]);
    const isPointedAt = pane.querySelector(".spot.shown");
    sheet.mark((id) => (id !== passage?.id ? "" : isPointedAt ? "holding" : "selected"));
  }

  turn(way) {
    const place = this.#beside(way);
    if (place) this.show(place);
  }

  get address() {
    const { report, page, passage, near } = this.place;
    return link(`/reports/${report.id}`, { page, passage: passage?.id ?? near });
  }

  /** A file without page breaks comes in parts. */
  #beside(way) {
    if (!this.place) return null;
    const { report, page } = this.place;
    const near = this.#text?.[way > 0 ? "later" : "earlier"];
    if (near) return { report, page, near };
    return page && page + way >= 1 && page + way <= report.page_count ? { report, page: page + way } : null;
  }

  #numbersIn({ id, text, role, cells, numbers }) {
    const letters = [...text];
    const spot = ({ span, boxes }) => {
      const printed = letters.slice(...span).join("");
      const isNumber = /^\D{0,2}\d/.test(printed) && printed.length < 30;
      return isNumber ? [{ passage: id, span, boxes, kind: "other", title: `Take ${printed} as the value`, pick: () => this.#hooks.onNumber(printed, id, span) }] : [];
    };
    return role === "header" ? [] : [...cells, ...numbers].flatMap(spot);
  }

  #drawPager() {
    const { report, page, passage } = this.place;
    const label = this.#text?.page_label ?? (passage?.page === page ? passage.page_label : null);
    const part = this.#text?.part ? `, part ${this.#text.part.join(" of ")}` : "";
    source.replaceChildren(el("a", { href: this.address, title: "Open in the report" }, report.name));
    where.textContent = page ? `${pageName({ page, page_label: label })} of ${report.page_count.toLocaleString("en-GB")}${part}` : "";
    previous.disabled = !this.#beside(-1);
    next.disabled = !this.#beside(1);
  }
}
