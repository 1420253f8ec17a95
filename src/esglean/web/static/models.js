// Asks for a retraining or another model, follows it, and shows the history that results.
import { get, post } from "./api.js";
import { coded, el } from "./dom.js";
import { shortcuts } from "./keys.js";
import { confirmed, showError, toast } from "./messages.js";
import { onStatus, refreshStatus, showProgress, stageOf } from "./work.js";

const byId = (id) => document.getElementById(id);
const progress = byId("progress");
let isBusy = false;
let shownOutcome;

async function ask(path, body) {
  byId("retraining-title").focus(); // the button is about to be disabled
  await post(path, body).catch(showError);
  refreshStatus();
}

async function use(version) {
  const text = "The library is scored with it in the background. Your decisions stay as they are, and you can go back to the present model.";
  if (await confirmed({ title: `Use model ${version}?`, text, action: "Use it" })) ask("/api/models/use", { version });
}

async function copy(path) {
  getSelection().selectAllChildren(path);
  try {
    await navigator.clipboard.writeText(path.textContent);
    toast("Copied the folder’s name.");
  } catch {
    toast("The folder’s name is selected: copy it with the keyboard."); // only loopback and HTTPS may
  }
}

function lockButtons() {
  for (const button of document.querySelectorAll("#retrain, [data-use]")) {
    button.dataset.unable ??= button.disabled;
    // With no new decision, there may still be doubted ones to unlearn.
    const mayPrune = button.id === "retrain" && byId("prune").checked;
    button.disabled = isBusy || (button.dataset.unable === "true" && !mayPrune);
  }
}

async function redraw() {
  const page = new DOMParser().parseFromString(await get("/models"), "text/html");
  for (const part of page.querySelectorAll("[data-fresh]")) byId(part.id).replaceWith(part);
  lockButtons();
}

onStatus((status, ended) => {
  const isMine = (chore) => chore && chore !== "update";
  isBusy = [status.running, ...status.waiting].some(isMine);
  progress.hidden = !isBusy;
  const stage = status.running === "update" ? "Waiting until the library is up to date" : stageOf(status);
  progress.querySelector("p").textContent = isBusy ? stage : "";
  showProgress(progress.querySelector("progress"), status);
  lockButtons();
  const outcome = isBusy ? null : status.last_of_models;
  if (outcome?.number !== shownOutcome) {
    shownOutcome = outcome?.number;
    const notice = outcome && el("p", { class: `notice ${outcome.failed ? "error" : "plain"}` }, coded(outcome.message));
    byId("outcome").replaceChildren(...(notice ? [notice] : []));
  }
  if (ended) redraw().catch(showError);
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.id === "retrain") ask(`/api/models/retrain?drop_doubted=${byId("prune").checked}`);
  else if (button?.dataset.use) use(Number(button.dataset.use));
  else if (button?.matches("[data-copy]")) copy(button.previousElementSibling);
});
byId("prune").addEventListener("change", lockButtons);
shortcuts("Models", [{ keys: "r", label: "Retrain", run: () => byId("retrain").click() }]);
