// Typing a value. The server reads it while it is typed, so that what will be saved is in sight.
import { get } from "../api.js";
import { afterPause } from "../deciding/later.js";
import { coded, el } from "../dom.js";
import { metricOf } from "./words.js";

const PAUSE_MS = 200;
const [form, reading] = ["typing", "reading"].map((id) => document.getElementById(id));
const { value, page } = form.elements;
const EXAMPLES = { tCO2e: "12.3 kt", MWh: "4.5 GWh", m3: "310 ML", t: "2.1 kt", percent: "41.5%", count: "12,400" };
const later = afterPause(PAUSE_MS, () => {});

export class Typing {
  #metric = null;
  #report = null;
  #pageOnShow = null;
  #isPageTyped = false;
  #asked = null;
  #onToggle;

  /** `onValue({ value, page, report }, read)` gets one that the server could read. */
  constructor(onValue, onToggle) {
    this.#onToggle = onToggle;
    value.addEventListener("input", () => this.#preview());
    page.addEventListener("input", () => ((this.#isPageTyped = true), this.#preview()));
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
    this.#isPageTyped = false;
    this.close();
    if (draft) this.open(draft, false);
  }

  /** The page follows the one on show, until one is typed. */
  follow({ report, page: number, isGuess }) {
    [this.#report, this.#pageOnShow] = [report, number];
    if (!this.#isPageTyped) page.value = (!isGuess && number) || "";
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
    const asked = (this.#asked = get("/api/figures/number", { metric: this.#metric, passage, start, end }).catch(() => ({ printed: number })));
    const { printed } = await asked;
    if (this.#asked !== asked) return;
    [this.#isPageTyped, page.value] = [false, this.#pageOnShow ?? ""];
    this.open(printed);
  }

  close() {
    later();
    if (form.contains(document.activeElement)) document.activeElement.blur();
    [form.hidden, value.value, this.#asked] = [true, "", null];
    this.#onToggle();
  }

  submit() {
    form.requestSubmit();
  }

  #preview() {
    const { unit } = metricOf(this.#metric);
    const hint = ["count", "percent"].includes(unit) ? "Type it as it is printed." : `Type it as it is printed, with its unit. Without one it is in ${unit}.`;
    this.#asked = null;
    say([hint]);
    later(this.draft && (async (ask) => tell(await ask("/api/figures/value", { metric: this.#metric, typed: this.draft }))));
  }

  async #checked() {
    const [typed, number, report] = [this.draft, page.value.trim(), this.#report];
    later();
    if (!typed) return refuse(value, "Type a value. If the report gives none, cancel and choose “Not disclosed”.");
    if (number && !(/^\d+$/.test(number) && number >= 1 && number <= report.page_count)) {
      return refuse(page, `${report.name} has ${report.page_count > 1 ? `pages 1 to ${report.page_count}` : "no such page"}. Correct the page, or leave it out.`);
    }
    const asked = (this.#asked = get("/api/figures/value", { metric: this.#metric, typed }).catch((error) => ({ fault: error.message })));
    const read = await asked;
    if (this.#asked !== asked) return null; // it was changed, closed or sent again meanwhile
    return read.fault ? refuse(value, read.fault) : [{ value: typed, page: number ? Number(number) : null, report }, read];
  }
}

function say(words, faulty = null) {
  reading.replaceChildren(...words);
  reading.className = faulty ? "small error" : "small muted";
  for (const field of [value, page]) field.setAttribute("aria-invalid", String(field === faulty));
}

const tell = ({ fault, amount }) => (fault ? say(coded(fault), value) : say(["Will be saved as ", el("b", {}, amount)]));

function refuse(field, message) {
  say(coded(message), field);
  field.focus();
  return null;
}
