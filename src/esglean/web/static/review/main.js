// The Review page. A key acts at once on the passage on screen; saving follows behind.
import { get } from "../api.js";
import { button, kindButtons, kindShortcuts, onEnter, redraw } from "../deciding/controls.js";
import { onOutcome, protect, settled, waiting } from "../deciding/outbox.js";
import { Trail } from "../deciding/trail.js";
import { addressOf, ANSWERED, embedded, kindName, reviewer, shortened, topicOf } from "../deciding/vocabulary.js";
import { counted, el } from "../dom.js";
import { shortcuts } from "../keys.js";
import { announce, toast } from "../messages.js";
import { prefetch } from "../sheet/pictures.js";
import { Sheet, sheetShortcuts } from "../sheet/sheet.js";
import { onStatus } from "../work.js";
import { chosenCopies, showCopies, toggleCopies } from "./copies.js";
import { showEnding } from "./ending.js";
import { showHistory, showPassage } from "./passage.js";
import { updateProgress } from "./progress.js";
import { keyOf, Queue } from "./queue.js";

const PICTURES_AHEAD = 5;
const query = embedded("query");
const { order, show, ...scope } = query;
const isBlind = show === "others";
const [note, answers, kinds, lastStep] = ["note", "answers", "kinds", "last"].map((id) => document.getElementById(id));
const sheet = new Sheet(document.getElementById("sheet"), { leastScale: 1.05 });
const trail = new Trail(["review", scope, show]);
const queue = new Queue(query, draw);
const changedKinds = new Map(); // by passage, since the stock was fetched before the change
const drafts = new Map(); // notes of passages that an undo displaced
let shown; // the item on screen
let savedNote = "";

const kindOf = (passage) => (changedKinds.has(passage.id) ? changedKinds.get(passage.id) : passage.kind);

function decide(fields, verb, copies = []) {
  const { passage } = shown;
  const context = { item: shown, kind: kindOf(passage), note: note.value, copies: copies.map(({ id }) => id) };
  const [own, ...others] = [passage, ...copies].map((one) => ({ passage: one.id, document: one.report.sha256, ...fields }));
  const times = copies.length ? ` ${counted(copies.length + 1, "passage")}:` : "";
  trail.decide(own, `${verb}${times} “${shortened(passage.text)}”`, context, others);
}

/** A key that comes before its passage is not kept for it: nobody would have read it. */
function onScreen(run) {
  return (...values) => (shown ? run(...values) : queue.state === "loading" && toast("No passage was on screen yet, so that key did nothing."));
}

const answer = onScreen((given) => {
  const copies = chosenCopies();
  decide({ topic: shown.topic, answer: given, note: note.value.trim() }, ANSWERED[given], copies);
  note.value = "";
  queue.advance(copies.map(({ id }) => id));
});

const changeKind = onScreen((kind) => {
  decide({ kind }, `${kindName(kind)}:`);
  changedKinds.set(shown.passage.id, kind);
  drawControls();
});

const saveNote = onScreen(() => {
  if (!hasDraft()) return;
  savedNote = note.value.trim();
  decide({ topic: shown.topic, answer: "note", note: savedNote }, "Noted");
  drawControls();
});

const hasDraft = () => Boolean(note.value.trim()) && note.value.trim() !== savedNote;

function undo() {
  const step = trail.undo();
  if (!step) return toast("Nothing is left to undo in this queue.");
  const { item, kind, note: typed, copies } = step.context;
  changedKinds.set(item.passage.id, kind);
  queue.bringBack(item, copies);
  if (!step.decision.kind) note.value = step.decision.answer === "note" ? "" : typed;
  savedNote = note.value.trim();
  lastStep.textContent = `Undone: ${step.label}`;
}

const openReport = onScreen(async () => {
  const address = addressOf(shown.passage);
  await settled();
  location.assign(address);
});

function draw() {
  const item = queue.current;
  if (shown === undefined || (item && keyOf(item)) !== (shown && keyOf(shown))) {
    if (shown) drafts.set(keyOf(shown), note.value);
    note.value = (item && drafts.get(keyOf(item))) ?? "";
    savedNote = "";
    shown = item;
    showPassage(item, isBlind);
    showCopies(show === "new" && item, scope);
    showPage(item);
    if (item) announce(`${topicOf(item.topic).name}: ${item.passage.text}`);
  }
  showEnding(queue, query);
  drawControls();
}

async function showPage(item) {
  if (!item) return sheet.clear();
  const { passage } = item;
  const around = () =>
    get(`/api/reports/${passage.report.id}/sheet`, { passage: passage.id }).then((page) => page.passages, () => [passage]);
  if (!(await sheet.show(passage.report, passage.page, [passage], around))) return;
  sheet.mark((id) => (id === passage.id ? "selected" : ""));
  sheet.reveal(passage.id, true);
  prefetch(queue.upcoming.slice(0, PICTURES_AHEAD).map((next) => [next.passage.report.id, next.passage.page]));
}

function drawControls() {
  const disabled = (note.disabled = !shown);
  redraw(kinds, shown && kindButtons(kindOf(shown.passage), changeKind));
  redraw(answers, [
    button("accept", "Accept", "a", () => answer("accept"), { class: "primary", disabled }),
    button("reject", "Reject", "r", () => answer("reject"), { disabled }),
    button("skip", "Skip", "s", () => answer("skip"), { disabled }),
    button("undo", "Undo", "u", undo, { disabled: !trail.last }),
  ]);
  if (lastStep.dataset.step === String(trail.last?.id)) return;
  lastStep.dataset.step = trail.last?.id;
  lastStep.textContent = trail.last?.label ?? "";
}

/** Only after this reviewer's own answer is saved. */
async function revealOthers({ id, passage, topic, answer: own }) {
  const { history } = await get(`/api/passages/${passage}`);
  const theirs = history.filter((one) => one.topic === topic && one.reviewer !== reviewer && ["accept", "reject"].includes(one.answer));
  const standing = new Map(theirs.map((one) => [one.reviewer, one.answer]));
  const badge = ([name, said]) =>
    el("span", { class: `badge ${said === own ? "good" : "warning"}` }, `${name} ${said === own ? "agrees" : "disagrees"}`);
  if (trail.last?.id === id) lastStep.prepend(...[...standing].map(badge));
}

onOutcome(({ body }, saved) => {
  updateProgress(scope);
  if (body.decision && !waiting().length) showCopies(show === "new" && shown, scope); // an undo frees them
  if (shown && !waiting().length && saved?.passages.includes(shown.passage.id)) showHistory(shown, isBlind);
  if (isBlind && saved && body.topic && ["accept", "reject"].includes(body.answer)) revealOthers(body).catch(() => {});
});
onStatus((_, ended) => ended && (queue.refill(), updateProgress(scope)));
onEnter(note, saveNote);
protect(hasDraft);
document.getElementById("scope").addEventListener("change", ({ currentTarget }) => settled().then(() => currentTarget.submit()));

shortcuts("Review", [
  { keys: "a", label: "Accept: it is about the topic", run: () => answer("accept") },
  { keys: "r", label: "Reject: it is not", run: () => answer("reject") },
  { keys: "s", label: "Skip for now", run: () => answer("skip") },
  { keys: "u", label: "Undo, and bring the passage back", run: undo },
  { keys: "n", label: "Write a note (Enter saves it)", run: () => note.focus() },
  { keys: "i", label: "Decide identical passages too, or not", run: toggleCopies },
  ...kindShortcuts(changeKind),
  { keys: "o", label: "Open in the report", run: () => openReport() },
  { keys: "f", label: "Change what to review", run: () => document.querySelector("#scope select").focus() },
  ...sheetShortcuts(sheet),
]);
draw();
queue.refill();
updateProgress(scope);
