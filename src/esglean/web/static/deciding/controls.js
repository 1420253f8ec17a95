// Buttons that decide, and redrawing them without losing the keyboard's place.
import { el } from "../dom.js";
import { kinds } from "./vocabulary.js";

/** The second half of a double click, or a held Enter, would answer for the next passage. */
export function once(run) {
  return {
    onclick: (event) => {
      if (event.detail > 0) event.currentTarget.blur(); // or Space would press it again later
      if (event.detail < 2) run();
    },
    onkeydown: (event) => event.repeat && event.key === "Enter" && event.preventDefault(),
  };
}

export const keyHint = (key) => (key ? el("kbd", { "aria-hidden": "true" }, key) : null);

/** `name` lets it keep the focus across `redraw`. */
export const button = (name, label, key, run, attributes = {}) =>
  el("button", { type: "button", "data-name": name, ...attributes, ...once(run) }, ...[label].flat(), keyHint(key));

export function redraw(container, ...children) {
  const name = container.contains(document.activeElement) && document.activeElement.dataset.name;
  container.replaceChildren(...children.flat().filter(Boolean));
  if (name) container.querySelector(`[data-name="${CSS.escape(name)}"]`)?.focus({ preventScroll: true });
}

export const kindButtons = (chosen, choose) =>
  el(
    "div",
    { class: "kinds", role: "group", "aria-label": "Kind" },
    kinds.map(({ id, name, description }, at) =>
      button(`kind ${id}`, name, String(at + 1), () => choose(id), {
        class: "small",
        title: description,
        "aria-pressed": String(id === chosen),
      }),
    ),
  );

export const kindShortcuts = (choose) =>
  kinds.map(({ id, name }, at) => ({ keys: String(at + 1), label: `Kind: ${name}`, run: () => choose(id) }));

/** Enter hands over the note, Shift+Enter breaks its line. */
export function onEnter(field, run) {
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    field.blur();
    run();
  });
}
