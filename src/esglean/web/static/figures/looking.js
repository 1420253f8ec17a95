// Looking in the report for a figure: where it names the metric, or for any words.
import { button, redraw } from "../deciding/controls.js";
import { afterPause } from "../deciding/later.js";
import { coded, counted, el } from "../dom.js";
import { quoted } from "./card.js";

const PAUSE_MS = 200;
const [part, form, list, remark] = ["looking", "look", "hits", "hits-remark"].map((id) => document.getElementById(id));
const { words, report: source } = form.elements;
const later = afterPause(PAUSE_MS, (error) => remark.replaceChildren(...coded(error.message)));

export class Looking {
  hits = [];
  shown = null;
  #cell = null;
  #onHit;

  /** `onHit(hit, report, isAsked)` shows one. The first is offered without being asked for. */
  constructor(onHit) {
    this.#onHit = onHit;
    words.addEventListener("input", () => this.#search());
    source.addEventListener("change", () => this.#search());
    part.addEventListener("toggle", () => part.open && !remark.textContent && this.#search());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      words.blur();
      this.#search(true);
    });
  }

  /** It opens by itself for a figure without a candidate. */
  reset(cell) {
    later();
    [this.#cell, this.hits, this.shown, words.value, remark.textContent] = [cell, [], null, "", ""];
    list.replaceChildren();
    if (!cell) return;
    source.replaceChildren(...cell.reports.map(({ id, name }) => el("option", { value: id }, name)));
    source.value = cell.figure.report;
    source.hidden = cell.reports.length < 2;
    part.open = !cell.candidates.length;
    if (part.open) this.#search();
  }

  focus() {
    part.open = true;
    words.focus();
    words.select();
  }

  choose(hit, isAsked = true) {
    if (hit) this.#onHit(hit, this.#report, isAsked);
    else this.mark(null);
  }

  mark(hit) {
    this.shown = hit;
    for (const [at, line] of [...list.children].entries()) line.setAttribute("aria-current", String(this.hits[at] === hit));
  }

  get #report() {
    return this.#cell.reports.find(({ id }) => id === Number(source.value));
  }

  #search(isAsked = false) {
    if (!this.#cell) return;
    const { metric, year } = this.#cell.figure;
    const [report, typed] = [this.#report, words.value.trim()];
    remark.textContent = "Looking…";
    later(async (ask) => {
      const { hits, total } = await ask("/api/figures/search", { report: report.id, metric, year, words: typed });
      const line = (hit) => {
        const { page, section } = hit.passage;
        const place = el("span", { class: "muted small" }, [page && `Page ${page}`, section.at(-1)].filter(Boolean).join(" · "));
        const text = quoted(hit.passage, hit.marks.map((span) => ({ span, kind: "word" })), report.language);
        return button(`hit ${hit.passage.id}`, [text, place], null, () => this.choose(hit));
      };
      this.hits = hits;
      redraw(list, hits.map(line));
      remark.textContent = total ? found(hits.length, total, typed) : nothing(typed);
      this.choose(hits[0], isAsked);
    });
  }
}

function found(shown, total, typed) {
  const what = typed ? `${total === 1 ? "has" : "have"} those words` : `${total === 1 ? "mentions" : "mention"} this metric`;
  return `${counted(total, "passage")} ${what}${shown < total ? `; these are the best ${shown}` : ""}. Click a number on the page to take it.`;
}

const nothing = (typed) =>
  typed
    ? "No passage has all those words. Try fewer, or the start of one with a star, as in emiss*."
    : "No passage mentions this metric. Try the company's own words for it. A number inside a picture cannot be found.";
