// The pages of a company and of a sector: parts that arrive later, and the keyboard among rows.
import { get } from "./api.js";
import { coded, el } from "./dom.js";
import { shortcuts } from "./keys.js";

const isShown = (element) => !element.parentElement.closest("details:not([open])");
let isMoved = false; // by the user, after which a late part must not scroll the page

/** The answer's elements replace those of the page that have their ids. */
async function fill(slot) {
  const others = document.querySelectorAll(`[data-via="${CSS.escape(slot.id)}"]`);
  slot.dataset.asked = "";
  for (const one of [slot, ...others]) one.replaceChildren(el("progress", { "aria-label": "Loading" }));
  try {
    const answer = new DOMParser().parseFromString(await get(slot.dataset.source), "text/html");
    for (const piece of [...answer.body.children]) document.getElementById(piece.id)?.replaceWith(piece);
    if (!isMoved) showNamed();
  } catch (error) {
    const retry = el("button", { class: "small", onclick: () => fill(slot) }, "Try again");
    slot.replaceChildren(el("p", { class: "notice error", role: "alert" }, ...coded(error.message), " ", retry));
    for (const one of others) one.replaceChildren(el("p", { class: "muted" }, "Not loaded"));
  }
}

/** One after another: the app has one interpreter, and the upper parts are wanted first. */
async function fillShown(within) {
  for (const slot of within.querySelectorAll(".later[data-source]")) {
    if (isShown(slot) && !("asked" in slot.dataset)) await fill(slot);
  }
}

function showNamed() {
  const named = document.getElementById(location.hash.slice(1));
  for (let fold = named?.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  named?.scrollIntoView();
}

function move(step) {
  const rows = [...document.querySelectorAll(":is(.line, .issue) > summary")].filter((one) => isShown(one.parentElement));
  const at = rows.indexOf(document.activeElement.closest(".line, .issue")?.firstElementChild);
  rows[Math.max(at + step, 0)]?.focus();
}

document.addEventListener("toggle", ({ target }) => target.open && fillShown(target), true);
document.addEventListener("click", ({ target }) => {
  const slot = target.closest("[data-on-request] > button")?.parentElement;
  if (slot) fill(slot);
  if (target.closest("a")?.getAttribute("href") === location.hash) showNamed(); // no hashchange
});
for (const event of ["wheel", "keydown", "pointerdown"]) addEventListener(event, () => (isMoved = true), { passive: true });
addEventListener("hashchange", showNamed);
showNamed();
fillShown(document);
shortcuts("Profile", [
  { keys: ["j", "k"], label: "Next or previous row", run: ({ key }) => move(key === "j" ? 1 : -1), repeat: true },
  { keys: "Enter", label: "Open or close it" },
]);
