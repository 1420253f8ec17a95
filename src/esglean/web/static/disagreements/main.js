// The Disagreements page. A settled passage keeps its place, so that nothing moves under a key.
import { get } from "../api.js";
import { button, kindShortcuts, onEnter, redraw } from "../deciding/controls.js";
import { onOutcome, protect, settled, waiting } from "../deciding/outbox.js";
import { Trail } from "../deciding/trail.js";
import { addressOf, embedded, reviewer, shortened } from "../deciding/vocabulary.js";
import { counted } from "../dom.js";
import { shortcuts } from "../keys.js";
import { announce, showError, toast } from "../messages.js";
import { card, choices, opinions } from "./card.js";

const [list, none, count, undoing] = ["disputes", "none", "count", "undo"].map((id) => document.getElementById(id));
const trail = new Trail("disagreements");
const disputes = new Map();
let current;
let looks = 0;

const keyOf = ({ passage, question, topic }) => `${passage.id} ${question} ${topic}`;
const noteOf = (dispute) => dispute.card.querySelector("textarea");

function absorb({ disputes: found, more }) {
  const open = new Map(found.map((one) => [keyOf(one), one]));
  for (const [key, one] of open) if (!disputes.has(key)) disputes.set(key, added(one));
  for (const [key, dispute] of disputes) {
    const decisions = open.get(key)?.decisions;
    dispute.isSettled = !decisions;
    if (decisions) Object.assign(dispute, { decisions, own: decisions.find((one) => one.reviewer === reviewer) });
    draw(dispute);
  }
  none.hidden = disputes.size > 0;
  count.textContent = disputes.size ? `${more ? "The latest " : ""}${counted(open.size, "passage")}. Until reviewers agree, the latest decision counts.` : "";
  if (!current && disputes.size) mark(disputes.values().next().value);
}

function added(found) {
  const dispute = { ...found, card: card(found) };
  for (const type of ["focusin", "pointerdown"]) dispute.card.addEventListener(type, () => mark(dispute));
  onEnter(noteOf(dispute), () => {});
  list.append(dispute.card);
  return dispute;
}

function draw(dispute) {
  redraw(dispute.card.querySelector(".opinions"), opinions(dispute, agree));
  redraw(dispute.card.querySelector(".choices"), choices(dispute, answer, changeKind));
  redraw(undoing, button("undo", "Undo", "u", undo, { class: "small", disabled: !trail.last, title: trail.last?.label }));
}

function mark(dispute) {
  current?.card.removeAttribute("aria-current");
  current = dispute;
  current.card.setAttribute("aria-current", "true");
}

function turnTo(dispute) {
  if (!dispute) return;
  document.activeElement.blur();
  mark(dispute);
  dispute.card.scrollIntoView({ block: "nearest" });
  announce(dispute.passage.text);
}

function move(by) {
  const all = [...disputes.values()];
  turnTo(all[all.indexOf(current) + by]);
}

function decide(fields, own) {
  const { passage } = current;
  const decision = { passage: passage.id, document: passage.report.sha256, note: noteOf(current).value.trim(), ...fields };
  trail.decide(decision, `Your decision on “${shortened(passage.text)}”`, keyOf(current));
  noteOf(current).value = "";
  current.own = own;
  draw(current);
}

function agree({ answer: given, passages, value }) {
  decide({ passage: passages[0], last: passages.at(-1), answer: given, sdgs: value ?? [] }, { answer: given });
}

function answer(given) {
  if (!current) return;
  if (current.question === "kind") return toast("This one is about the kind. Press 1 to 4.");
  if (current.question === "topic") return decide({ topic: current.topic, answer: given }, { answer: given });
  agree(current.decisions.findLast((one) => one.answer === given) ?? { answer: given, passages: current.decisions.at(-1).passages });
}

function changeKind(kind) {
  if (current?.question === "kind") decide({ kind }, { value: kind });
}

function undo() {
  const step = trail.undo();
  toast(step ? `Undone: ${step.label}` : "Nothing is left to undo here.");
  turnTo(disputes.get(step?.context));
}

onOutcome(async () => {
  const look = ++looks;
  const found = waiting().length ? null : await get("/api/disagreements").catch((error) => void showError(error));
  if (found && look === looks && !waiting().length) absorb(found);
});
protect(() => [...disputes.values()].some((dispute) => noteOf(dispute).value.trim()));
shortcuts("Disagreements", [
  { keys: ["j", "k"], label: "Next or previous passage", run: ({ key }) => move(key === "j" ? 1 : -1), repeat: true },
  { keys: "a", label: "Accept", run: () => answer("accept") },
  { keys: "r", label: "Reject", run: () => answer("reject") },
  ...kindShortcuts(changeKind),
  { keys: "n", label: "Write a note for your decision", run: () => current && noteOf(current).focus() },
  { keys: "u", label: "Undo", run: undo },
  { keys: "o", label: "Open in the report", run: () => current && settled().then(() => location.assign(addressOf(current.passage))) },
]);
absorb(embedded("found"));
