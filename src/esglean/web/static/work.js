// The background work, as the header of every page shows it.
import { get, post } from "./api.js";
import { coded } from "./dom.js";
import { announce, showError, toast } from "./messages.js";

const BUSY_MS = 500;
const IDLE_MS = 3000;
const DOING = { update: "Updating the library", retrain: "Retraining", audit: "Auditing the decisions", rollback: "Changing the model" };
const work = document.getElementById("work");
const problem = document.getElementById("problem");
const listeners = [];
let known, timer;
let asked = 0;

/** Calls listener(status, ended) after each look. `ended` is the outcome of a chore, if it is new. */
export function onStatus(listener) {
  listeners.push(listener);
  if (known) listener(known, null);
}

/** Look now, as after asking for work. */
export async function refreshStatus() {
  const mine = ++asked;
  clearTimeout(timer);
  const status = await get("/api/status").catch((error) => error);
  if (mine !== asked) return;
  const isLost = status instanceof Error;
  if (!document.hidden) timer = setTimeout(refreshStatus, !isLost && choreOf(status) ? BUSY_MS : IDLE_MS);
  if (isLost) return showProblem(status.message);
  const ended = known && status.last?.number !== known.last?.number ? status.last : null;
  known = status;
  show(status, ended);
  for (const listener of listeners) listener(status, ended);
}

export const choreOf = (status) => status.running ?? status.waiting[0];
export const stageOf = (status) => status.stage || DOING[choreOf(status)];

export function showProgress(bar, { done, total }) {
  if (total > 1) Object.assign(bar, { max: total, value: done });
  else bar.removeAttribute("value");
}

function show(status, ended) {
  const [words, bar] = work.children;
  const chore = choreOf(status);
  const { last } = status;
  work.hidden = !chore && (!last || Boolean(status.problem));
  work.classList.toggle("failed", !chore && Boolean(last?.failed));
  words.title = chore ? stageOf(status) : (last?.message ?? "");
  words.textContent = chore ? words.title : words.title.split(/(?<=\.) /)[0];
  bar.hidden = !chore;
  showProgress(bar, status);
  showProblem(chore !== "update" && status.problem && `The library could not be updated. ${status.problem}`);
  if (ended?.chore === "update") announce(ended.message);
  else if (ended && location.pathname !== "/models") toast(ended.message, { failed: ended.failed });
}

function showProblem(message) {
  problem.hidden = !message;
  if (message && problem.dataset.message !== message) problem.firstElementChild.replaceChildren(...coded(message));
  problem.dataset.message = message || "";
}

problem.querySelector("button").addEventListener("click", () => post("/api/update").then(refreshStatus, showError));
document.addEventListener("visibilitychange", () => document.hidden || refreshStatus());
refreshStatus();
