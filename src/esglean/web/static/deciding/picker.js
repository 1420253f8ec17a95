// A field that narrows a list as one types, and hands over the one that is chosen.
import { el } from "../dom.js";

const MOST_SHOWN = 7;

export class Picker {
  #field;
  #list;
  #options;
  #shown = [];
  #at = 0;

  /** `options()` gives { value, name, hint, aside } in the order in which to offer them. */
  constructor(container, { label, key, options, choose }) {
    const id = `${container.id}-list`;
    const roles = { role: "combobox", "aria-controls": id, "aria-expanded": "false", "aria-autocomplete": "list" };
    this.#options = options;
    this.#field = el("input", { placeholder: label, "aria-label": label, autocomplete: "off", spellcheck: "false", ...roles });
    this.#list = el("ul", { id, role: "listbox", "aria-label": label, tabindex: -1, hidden: true });
    this.choose = (option) => (this.#field.blur(), choose(option.value));
    container.classList.add("picker");
    container.append(this.#field, el("kbd", { "aria-hidden": "true" }, key), this.#list);
    for (const type of ["focus", "input"]) this.#field.addEventListener(type, () => this.#narrow());
    this.#field.addEventListener("blur", () => this.#close());
    this.#field.addEventListener("keydown", (event) => this.#press(event));
    this.#list.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the focus
  }

  open() {
    this.#field.focus();
  }

  /** Names that start so come first, then those that hold it, then descriptions that do. */
  #narrow() {
    const typed = this.#field.value.trim().toLowerCase();
    const rank = ({ value, name, hint = "" }) => {
      const words = ` ${name} ${value}`.toLowerCase();
      return [String(value) === typed, words.includes(` ${typed}`), words.includes(typed), hint.toLowerCase().includes(typed)].indexOf(true);
    };
    const matches = this.#options().filter((option) => rank(option) >= 0);
    this.#shown = matches.sort((a, b) => rank(a) - rank(b));
    this.#at = 0;
    this.#draw();
    this.#list.scrollIntoView({ block: "nearest" });
  }

  #draw() {
    const line = (option, at) =>
      el(
        "li",
        { id: `${this.#list.id}-${at}`, role: "option", title: option.hint, "aria-selected": String(at === this.#at), onclick: () => this.choose(option) },
        el("span", {}, option.name),
        option.aside,
      );
    this.#list.replaceChildren(...this.#shown.map(line));
    if (!this.#shown.length) this.#list.append(el("li", { class: "muted" }, "Nothing matches."));
    this.#list.hidden = false;
    this.#list.style.setProperty("--lines", MOST_SHOWN);
    this.#list.children[this.#at].scrollIntoView({ block: "nearest" });
    this.#field.setAttribute("aria-expanded", "true");
    this.#field.setAttribute("aria-activedescendant", this.#list.children[this.#at].id);
  }

  #press(event) {
    const way = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing || !(way || event.key === "Enter")) return;
    event.preventDefault();
    if (!this.#shown.length) return;
    if (!way) return this.choose(this.#shown[this.#at]);
    this.#at = (this.#at + way + this.#shown.length) % this.#shown.length;
    this.#draw();
  }

  #close() {
    this.#field.value = "";
    this.#list.hidden = true;
    this.#field.setAttribute("aria-expanded", "false");
    this.#field.removeAttribute("aria-activedescendant");
  }
}
