// Decisions on their way to the server: in order, one at a time, and kept until it confirms them.
import { post } from "../api.js";
import { coded, counted, el } from "../dom.js";
import { recall, remember } from "./remembered.js";
import { reviewer } from "./vocabulary.js";

const STORED = "esglean outbox";
const PATIENCE_MS = 15000;
const RETRY_MS = [500, 1500, 4000];
const status = document.getElementById("saving");
const alarm = document.getElementById("unsaved");
const listeners = [];
const drafts = [];

// Each is { path, body, label }. One that the server refused has a `refusal`, and holds up no other.
let letters = recall(STORED).map(({ refusal, ...letter }) => letter);
let isSending = false;
let hasSaved = false;
let failure = null;
let failures = 0;
let timer;

export const waiting = () => letters.filter((letter) => !letter.refusal);

/** Calls listener(letter, saved) when one is saved, or, without `saved`, refused. */
export const onOutcome = (listener) => listeners.push(listener);

/** Leaving the page also warns while `hasDraft()`. */
export const protect = (hasDraft) => drafts.push(hasDraft);

/** Returns the decision's id, with which sending it twice is harmless. */
export function save(decision, label, path = "/api/decisions") {
  // crypto.randomUUID is missing on a plain http address that is not loopback.
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const id = [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  enqueue({ path, body: { ...decision, id, reviewer }, label });
  return id;
}

export function takeBack(id, label) {
  const refused = letters.find((letter) => letter.refusal && letter.body.id === id);
  if (refused) return discard([refused]);
  enqueue({ path: "/api/undo", body: { decision: id, reviewer }, label: `Undo: ${label}` });
}

/** Resolves once nothing is on its way, saved or not. */
export async function settled() {
  while (isSending) await new Promise((resolve) => setTimeout(resolve, 20));
}

function enqueue(letter) {
  letters.push(letter);
  changed();
  send();
}

function discard(unwanted) {
  letters = letters.filter((letter) => !unwanted.includes(letter));
  changed();
}

async function send() {
  const [letter] = waiting();
  if (isSending || !letter) return;
  clearTimeout(timer);
  isSending = true;
  let saved;
  try {
    saved = await post(letter.path, letter.body, { signal: AbortSignal.timeout(PATIENCE_MS) });
    letters = letters.filter((other) => other !== letter);
    hasSaved = true;
  } catch (error) {
    if (![400, 404, 413].includes(error.status)) return retryLater(error);
    letter.refusal = error.message;
  } finally {
    isSending = false;
  }
  [failure, failures] = [null, 0];
  changed();
  send();
  for (const listener of listeners) listener(letter, saved);
}

function retryLater(error) {
  failure = error.message;
  timer = setTimeout(send, RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)]);
  changed();
}

function retryNow() {
  for (const letter of letters) delete letter.refusal;
  changed();
  send();
}

function changed() {
  remember(STORED, letters);
  const refused = letters.filter((letter) => letter.refusal);
  const isFailing = Boolean(failure) || refused.length > 0;
  const state = isFailing ? "Not saved" : letters.length ? "Saving…" : hasSaved ? "Saved" : "";
  status.textContent = status.dataset.state = state;
  alarm.hidden = !isFailing;
  if (isFailing) sound(refused);
}

function sound(refused) {
  const [words, again, drop] = alarm.children;
  const count = failure ? letters.length : refused.length;
  const heading = `${counted(count, "decision is", "decisions are")} not saved. `;
  const reason = failure ? `${failure} This tab keeps them, and keeps trying.` : `${refused[0].label}: ${refused[0].refusal}`;
  if (words.dataset.said !== heading + reason) words.replaceChildren(el("b", {}, heading), ...coded(reason));
  words.dataset.said = heading + reason;
  again.onclick = retryNow;
  drop.hidden = Boolean(failure);
  drop.onclick = () => discard(refused);
}

addEventListener("beforeunload", (event) => {
  if (letters.length || drafts.some((hasDraft) => hasDraft())) event.preventDefault();
});
changed();
send();
