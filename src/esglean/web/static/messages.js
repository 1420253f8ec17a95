// Telling and asking the user.
import { coded, el } from "./dom.js";

const TOAST_MS = 4000;
const MOST_TOASTS = 3;
const toasts = document.getElementById("toasts");

/** `action` is { label, run }. A failure stays until it is dismissed. Returns the element. */
export function toast(message, { failed = false, action } = {}) {
  const button = (label, run) =>
    el("button", { class: "small", onclick: () => (note.remove(), run?.()) }, label);
  const note = el(
    "div",
    { class: failed ? "toast failed" : "toast", role: failed && "alert" },
    el("span", {}, coded(message)),
    action && button(action.label, action.run),
    failed && button("Dismiss"),
  );
  for (const old of [...toasts.children]) if (old.textContent === note.textContent) old.remove();
  toasts.append(note);
  if (toasts.children.length > MOST_TOASTS) toasts.firstElementChild.remove();
  if (!failed) setTimeout(() => note.remove(), TOAST_MS + 40 * message.length);
  return note;
}

export function showError(error) {
  if (error.name !== "AbortError") return toast(error.message ?? String(error), { failed: true });
}

export const dismissToasts = () => toasts.replaceChildren();

/** For screen readers only. */
export function announce(message) {
  document.getElementById("announcer").replaceChildren(el("p", {}, message));
}

/** Resolves to whether the user agreed. */
export function confirmed({ title, text, action, danger = false }) {
  const dialog = el(
    "dialog",
    { "aria-label": title },
    el(
      "form",
      { method: "dialog" },
      el("h2", {}, title),
      el("p", { class: "muted" }, text),
      el(
        "div",
        { class: "actions" },
        el("button", { value: "", autofocus: danger }, "Cancel"),
        el("button", { value: "yes", class: danger ? "danger" : "primary", autofocus: !danger }, action),
      ),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => (dialog.remove(), resolve(dialog.returnValue === "yes"))),
  );
}
