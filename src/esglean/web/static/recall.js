// Picks a mode or sets a target, and shows the figures that result.
import { call, get } from "./api.js";
import { dismissToasts, showError, toast } from "./messages.js";

const byId = (id) => document.getElementById(id);
let saving = Promise.resolve(); // one change at a time, so that the last one made is the one kept

const inTurn = (change) => (saving = saving.then(change).then(redraw).catch(showError));

async function redraw() {
  const page = new DOMParser().parseFromString(await get("/recall"), "text/html");
  const focused = document.activeElement.id;
  for (const part of page.querySelectorAll("[data-fresh]")) byId(part.id)?.replaceWith(part);
  if (focused) byId(focused)?.focus({ preventScroll: true });
}

async function pick(mode) {
  await call("PUT", "/api/recall/mode", { mode });
  toast(`The workspace now flags in mode ${mode}.`);
}

async function aim(field) {
  const typed = field.value;
  try {
    const { target } = await call("PUT", "/api/recall/target", { topic: field.closest("tr").dataset.topic, target: typed });
    if (field.value === typed) field.value = target ? `${Number((100 * target).toFixed(1))}%` : "";
  } catch (error) {
    field.setAttribute("aria-invalid", "true");
    throw error;
  }
  field.removeAttribute("aria-invalid");
  dismissToasts();
  toast(field.value ? `The target is ${field.value}.` : "The topic follows the mode again.");
}

document.addEventListener("click", ({ target }) => {
  const mode = target.closest("[data-mode]")?.dataset.mode;
  if (mode) inTurn(() => pick(mode));
});
document.addEventListener("change", ({ target }) => target.closest("[data-topic]") && inTurn(() => aim(target)));
