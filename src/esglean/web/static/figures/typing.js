// Typing a value. The server reads it while it is typed, so that what will be saved is in sight.
import { get } from "../api.js";
import { button } from "../deciding/controls.js";
import { afterPause } from "../deciding/later.js";
import { coded, el } from "../dom.js";
import { metricOf } from "./words.js";

const PAUSE_MS = 200;
const MOST_OFFERED = 4;
const [form, reading] = ["typing", "reading"].map((id) => document.getElementById(id));
const { value, page } = form.elements;
const EXAMPLES = { tCO2e: "12.3 kt", MWh: "4.5 GWh", m3: "310 ML", t: "2.1 kt", percent: "41.5%", count: "12,400" };
const later = afterPause(PAUSE_MS, () => {});

export class Typing {
  #metric = null;
  #onShow = null; // the report and page beside the form
  #cited = null; // the report that was on show when the page was chosen
  #asked = null;
  #onToggle;

  /** `onValue({ value, page, report }, read)` gets one that the server could read. */
  constructor(onValue, onToggle) {
    this.#onToggle = onToggle;
    value.addEventListener("input", () => this.#preview());
    page.addEventListener("input", () => this.#cite(this.#onShow.report, page.value));
    form.addEventListener("keydown", ({ key }) => key === "Escape" && this.close());
    form.querySelector("[data-name=cancel]").addEventListener("click", () => this.close());
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      const entry = await this.#checked();
      if (!entry) return;
      this.close();
      onValue(...entry);
    });
  }

  get isOpen() {
    return !form.hidden;
  }

  get draft() {
    return this.isOpen ? value.value.trim() : "";
  }

  reset(metric, draft) {
    this.#metric = metric;
    this.close();
    if (draft) this.open(draft, false);
  }

  /** The page on show may have nothing to do with the value, so it never fills the form. */
  follow(place) {
    this.#onShow = place;
  }

  open(text = value.value, takesFocus = true) {
    const { unit } = metricOf(this.#metric);
    form.hidden = false;
    Object.assign(value, { value: text, placeholder: EXAMPLES[unit] ? `Such as ${EXAMPLES[unit]}` : `In ${unit}` });
    if (takesFocus) value.focus();
    this.#preview();
    this.#onToggle();
  }

  /** A number on the page. It comes with its unit, where the server finds one printed. */
  async take(number, passage, [start, end]) {
    const { report, page: onPage } = this.#onShow;
    const asked = (this.#asked = get("/api/figures/number", { metric: this.#metric, passage, start, end }).catch(() => ({ printed: number })));
    const { printed } = await asked;
    if (this.#asked !== asked) return;
    [this.#cited, page.value] = [report, onPage ?? ""];
    this.open(printed);
  }

  close() {
    later();
    if (form.contains(document.activeElement)) document.activeElement.blur();
    [form.hidden, value.value, page.value, this.#asked] = [true, "", "", null];
    this.#onToggle();
  }

  submit() {
    form.requestSubmit();
  }

  #cite(report, number) {
    [this.#cited, page.value] = [report, number];
    this.#preview();
  }

  get #report() {
    return page.value.trim() ? this.#cited : this.#onShow.report;
  }

  get #question() {
    const number = page.value.trim();
    return { metric: this.#metric, typed: this.draft, report: this.#report.id, page: /^\d+$/.test(number) ? Number(number) : null };
  }

  #preview() {
    const { unit } = metricOf(this.#metric);
    const hint = ["count", "percent"].includes(unit) ? "Type it as it is printed." : `Type it as it is printed, with its unit. With no unit, it is taken as ${unit}.`;
    this.#asked = null;
    say([hint]);
    later(this.draft && (async (ask) => this.#tell(this.#report, await ask("/api/figures/value", this.#question))));
  }

  /** The pages that print the number are offered, the one on show first. */
  #tell(report, { fault, field, amount, pages }) {
    const choose = (number) => () => (this.#cite(report, number), value.focus());
    const offer = (number) => [" ", button(`page ${number}`, `Cite page ${number}`, null, choose(number), { class: "plain" })];
    const offers = pages.toSorted((a, b) => (b === this.#onShow.page) - (a === this.#onShow.page)).slice(0, MOST_OFFERED).flatMap(offer);
    if (fault) return say([...coded(fault), ...offers], form.elements[field]);
    const source = page.value.trim() ? [`, from page ${page.value.trim()}.`] : [", with no page.", ...offers];
    say(["Will be saved as ", el("b", {}, amount), ...source]);
  }

  async #checked() {
    const [question, report] = [this.#question, this.#report];
    later();
    if (!question.typed) return refuse(value, "Type a value. If the report gives none, cancel and choose “Not disclosed”.");
    if (page.value.trim() && question.page === null) return refuse(page, "Give the page as a number, or leave it out.");
    const asked = (this.#asked = get("/api/figures/value", question).catch((error) => ({ fault: error.message, field: "value", pages: [] })));
    const read = await asked;
    if (this.#asked !== asked) return null; // it was changed, closed or sent again meanwhile
    if (!read.fault) return [{ value: question.typed, page: question.page, report }, { value: read.value, amount: read.amount }];
    this.#tell(report, read);
    form.elements[read.field].focus();
    return null;
  }
}

function say(words, faulty = null) {
  reading.replaceChildren(...words);
  reading.className = faulty ? "small error" : "small muted";
  for (const field of [value, page]) field.setAttribute("aria-invalid", String(field === faulty));
}

function refuse(field, message) {
  say(coded(message), field);
  field.focus();
  return null;
}
