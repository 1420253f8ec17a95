// Keeping the queue to the metrics that one studies. The browser remembers them for the workspace.
import { link } from "../api.js";
import { settled } from "../deciding/outbox.js";

const [scope, dialog] = ["scope", "choosing"].map((id) => document.getElementById(id));
const STORED = `esglean metrics ${document.querySelector(".workspace-name").textContent}`;
const boxesIn = (part) => [...part.querySelectorAll("[name=metric]")];

/** Where storage is off, the address alone keeps the choice. */
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

/** Tells whether the page is being left for them. An address that asks for something is obeyed. */
export function resumeChoice() {
  const wanted = stored((storage) => storage.getItem(STORED))?.split(",") ?? [];
  const metric = boxesIn(dialog).map((box) => box.value).filter((id) => wanted.includes(id)).join(",");
  if (location.search || !metric) return false;
  location.replace(link("/figures", { metric }));
  return true;
}

export function chooseMetrics() {
  dialog.returnValue = "";
  dialog.querySelector("form").reset();
  tickTopics();
  dialog.showModal();
}

function tickTopics() {
  for (const group of dialog.querySelectorAll("fieldset")) {
    const ticks = boxesIn(group).map((box) => box.checked);
    Object.assign(group.querySelector("legend input"), { checked: !ticks.includes(false), indeterminate: new Set(ticks).size > 1 });
  }
}

dialog.addEventListener("change", ({ target }) => {
  if (!target.name) for (const box of boxesIn(target.closest("fieldset"))) box.checked = target.checked;
  tickTopics();
});
dialog.addEventListener("close", async () => {
  if (!dialog.returnValue) return;
  const ticked = dialog.returnValue === "all" ? [] : boxesIn(dialog).filter((box) => box.checked);
  scope.elements.metric.value = ticked.map((box) => box.value).join(",");
  stored((storage) => storage.setItem(STORED, scope.elements.metric.value));
  await settled();
  scope.submit();
});
document.getElementById("choose").addEventListener("click", chooseMetrics);
