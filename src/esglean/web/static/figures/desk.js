// The figure on screen and the keys that decide on it, for the queue and for a single cell.
import { get } from "../api.js";
import { button, onEnter, redraw } from "../deciding/controls.js";
import { protect, settled } from "../deciding/outbox.js";
import { Trail } from "../deciding/trail.js";
import { reviewer } from "../deciding/vocabulary.js";
import { announce, toast } from "../messages.js";
import { sheetShortcuts } from "../sheet/sheet.js";
import { drawHistory, drawRivals, drawSummary, drawYears } from "./card.js";
import { Looking } from "./looking.js";
import { pageOf, sheet, Stage } from "./stage.js";
import { Typing } from "./typing.js";
import { titleOf, valueText } from "./words.js";

const PATH = "/api/figures/decisions";
const [card, note, answers, lastStep] = ["figure", "note", "answers", "last"].map((id) => document.getElementById(id));

export const fetchCell = ({ report, metric, year }) => get("/api/figures/cell", { report, metric, year });

/** A typed value that is not found on its page is no candidate, but it has a source to show. */
function withTyped(cell) {
  const { figure, candidates } = cell;
  if (figure.value === null || candidates.some((one) => one.stands)) return cell;
  return { ...cell, candidates: [{ ...figure, id: null, stands: true, passage: null, boxes: [], flags: [] }, ...candidates] };
}

export class Desk {
  cell = null;
  #candidate = null;
  #isWhole = false;
  #savedNote = "";
  #drafts = new Map(); // what was typed for figures that are no longer on screen
  #trail;
  #hooks;
  #stage = new Stage({
    spots: (report) => this.#spots(report),
    onNumber: (...number) => this.#typing.take(...number),
    onMove: () => this.#typing.follow(this.#stage.place),
  });
  #typing = new Typing((entry, read) => this.#takeTyped(entry, read), () => this.#drawControls());
  #looking = new Looking((hit, report, isAsked) => (isAsked || !this.#candidate) && this.#showHit(hit, report));

  /** `onAnswer(figure, answer)` gets the figure as it will be, and `onUndo(cell)` as it was. */
  constructor(place, hooks) {
    this.#trail = new Trail(place, PATH);
    this.#hooks = hooks;
    onEnter(note, () => (this.#typing.isOpen ? this.#typing.submit() : this.#saveNote()));
    protect(() => this.#draft() !== null || this.#drafts.size > 0);
    this.#drawControls();
  }

  /** Another figure, or none. It opens on the candidate that `isWanted`, else on the first. */
  show(cell, isWanted = () => false) {
    const left = this.cell && this.#draft();
    if (left) this.#drafts.set(this.cell.figure.key, left);
    const draft = this.#drafts.get(cell?.figure.key);
    this.#drafts.delete(cell?.figure.key);
    [this.cell, this.#candidate, this.#isWhole, this.#savedNote, note.value] = [cell && withTyped(cell), null, false, "", draft?.note ?? ""];
    card.hidden = !cell;
    this.#typing.reset(cell?.figure.metric, draft?.value);
    this.#looking.reset(this.cell);
    if (!cell) return this.#stage.show(null);
    card.dataset.key = cell.figure.key;
    card.scrollTop = 0;
    this.#draw();
    const first = this.cell.candidates.find(isWanted) ?? this.cell.candidates[0];
    if (first) this.#choose(first, false);
    else this.#stage.show({ report: this.#reportOf(cell.figure), page: 1 });
    announce(`${titleOf(cell.figure)}: ${valueText(cell.figure)}`);
  }

  /** The same figure, as the server now holds it. Its candidates keep their numbers. */
  update(cell) {
    const [before, shown] = [this.cell.candidates, this.#candidate];
    const place = ({ id }) => before.findIndex((one) => one.id === id);
    const fresh = withTyped(cell);
    this.cell = { ...fresh, candidates: fresh.candidates.toSorted((a, b) => place(a) - place(b)) };
    const same = this.cell.candidates.find((one) => one.id === shown?.id && one.page === shown.page);
    const added = this.cell.candidates.find((one) => one.stands && place(one) < 0);
    const moved = added ?? (shown && !same && this.cell.candidates[0]);
    this.#candidate = same ?? null;
    this.#draw();
    if (moved) this.#choose(moved, false);
    else this.#stage.point();
  }

  differsFrom(cell) {
    return JSON.stringify(withTyped(cell)) !== JSON.stringify(this.cell);
  }

  /** Until the server has answered. */
  foresee(figure) {
    this.cell = { ...this.cell, figure, why: "Not saved yet." };
    drawSummary(this.cell);
  }

  shortcuts() {
    const list = [
      { keys: "a", label: "Accept the candidate on show", run: () => this.#accept() },
      { keys: ["ArrowDown", "ArrowUp"], label: "Show the next or previous candidate", run: ({ key }) => this.#step(key === "ArrowDown" ? 1 : -1), repeat: true },
      { keys: [..."123456789"], shown: "1–9", label: "Show that candidate", run: ({ key }) => this.cell.candidates[key - 1] && this.#choose(this.cell.candidates[key - 1]) },
      { keys: "t", label: "Type the value", run: () => this.#typing.open() },
      { keys: "d", label: "It is not disclosed", run: () => this.#deny() },
      this.#hooks.canSkip && { keys: "s", label: "Skip for now", run: () => this.#skip() },
      { keys: "n", label: "Write a note (Enter saves it)", run: () => note.focus() },
      { keys: "l", label: "Look in the report", run: () => this.#looking.focus() },
      { keys: ["ArrowRight", "ArrowLeft"], label: "Next or previous page", run: ({ key }) => this.#stage.turn(key === "ArrowRight" ? 1 : -1), repeat: true },
      { keys: "o", label: "Open in the report", run: (_, address = this.#stage.address) => settled().then(() => location.assign(address)) },
    ];
    // A key that comes before its figure is not kept for it: nobody would have read it.
    const onScreen = (one) => ({ ...one, run: (event) => (this.cell ? one.run(event) : toast("No key figure is on screen, so that key did nothing.")) });
    return [...list.filter(Boolean).map(onScreen), { keys: "u", label: "Undo", run: () => this.#undo() }, ...sheetShortcuts(sheet)];
  }

  #draft() {
    const draft = { note: note.value.trim() === this.#savedNote ? "" : note.value.trim(), value: this.#typing.draft };
    return draft.note || draft.value ? draft : null;
  }

  #reportOf({ report }) {
    return this.cell.reports.find(({ id }) => id === report);
  }

  #spots(report) {
    const spot = (one) => {
      const isShown = one === this.#candidate;
      const kind = isShown ? { kind: "shown" } : { kind: "rival", title: `Another candidate: ${one.amount}`, pick: () => this.#choose(one) };
      return { passage: one.passage?.id, span: one.span, boxes: one.boxes, ...kind };
    };
    const here = (this.cell?.candidates ?? []).filter((one) => one.report === report.id);
    return here.sort((a, b) => (b === this.#candidate) - (a === this.#candidate)).map(spot);
  }

  #choose(candidate, isAsked = true) {
    this.#candidate = candidate;
    this.#looking.mark(null);
    this.#drawRivals();
    this.#drawControls();
    const page = pageOf(candidate);
    this.#stage.show({ report: this.#reportOf(candidate), page: page ?? (candidate.passage ? null : 1), passage: candidate.passage });
    if (isAsked) card.querySelector("#rivals [aria-current]").scrollIntoView({ block: "nearest" });
  }

  #showHit(hit, report) {
    this.#candidate = null;
    this.#looking.mark(hit);
    this.#drawRivals();
    this.#drawControls();
    this.#stage.show({ report, page: hit.passage.page, passage: hit.passage });
  }

  /** Through the candidates, and on through what a search found. */
  #step(way) {
    const { hits, shown } = this.#looking;
    const all = [...this.cell.candidates, ...hits];
    const next = all[all.indexOf(this.#candidate ?? shown) + way];
    if (!hits.includes(next)) return next && this.#choose(next);
    this.#looking.choose(next);
    card.querySelector("#hits [aria-current=true]").scrollIntoView({ block: "nearest" });
  }

  #accept() {
    const one = this.#candidate;
    if (!one) return toast(`No candidate is on show. ${this.cell.candidates.length ? "Press 1 for the first, or" : "Press"} t to type the value.`);
    const state = one.stands && this.cell.figure.reviewer ? this.cell.figure.state : one.stands ? "accepted" : "picked";
    this.#answer({ candidate: one.id }, `Accepted ${one.amount}`, { state, value: one.value, amount: one.amount });
  }

  #takeTyped({ report, page, value }, read) {
    this.#answer({ value, page }, `Typed ${read.amount}`, { state: "typed", ...read, flags: [] }, page && report);
  }

  #deny() {
    this.#answer({ answer: "reject" }, "Not disclosed", { state: "not_disclosed", value: null, amount: null, flags: [] });
  }

  #skip() {
    this.#answer({ answer: "skip" }, "Skipped", null);
  }

  #answer(fields, verb, outcome, report) {
    const { figure } = this.cell;
    this.#send({ answer: "accept", ...fields }, verb, report);
    note.value = this.#savedNote = "";
    this.#typing.close();
    this.#hooks.onAnswer(outcome ? { ...figure, ...outcome, reviewer } : figure, fields.answer ?? "accept");
  }

  #saveNote() {
    if (!this.#draft()?.note) return;
    this.#send({ answer: "note" }, "Noted");
    note.value = "";
    this.#drawControls();
  }

  #send(fields, verb, report) {
    const { figure } = this.cell;
    const { id, sha256 } = report || this.#reportOf(figure);
    const decision = { report: id, document: sha256, metric: figure.metric, year: figure.year, note: note.value.trim(), ...fields };
    this.#trail.decide(decision, `${verb}: ${titleOf(figure)}`, { cell: this.cell });
  }

  #undo() {
    const step = this.#trail.undo();
    if (!step) return toast("Nothing is left to undo here. Earlier decisions are in each key figure's history.");
    this.#hooks.onUndo(step.context.cell, step.decision.answer);
    if (step.decision.answer !== "note") note.value = this.#savedNote = step.decision.note;
    this.#drawControls();
    lastStep.textContent = `Undone: ${step.label}`;
  }

  #draw() {
    drawSummary(this.cell);
    this.#drawRivals();
    drawYears(this.cell);
    drawHistory(this.cell, (id, label) => (this.#trail.withdraw(id, label), this.#drawControls()));
    this.#drawControls();
  }

  #drawRivals() {
    const unfold = () => ((this.#isWhole = true), this.#drawRivals());
    drawRivals(this.cell, this.#candidate, { isWhole: this.#isWhole, choose: (one) => this.#choose(one), unfold });
  }

  #drawControls() {
    const disabled = (note.disabled = !this.cell);
    const { last } = this.#trail;
    const amount = this.#candidate?.amount ?? "";
    answers.hidden = this.#typing.isOpen;
    redraw(answers, [
      button("accept", `Accept ${amount}`, "a", () => this.#accept(), { class: "primary wide", disabled: !this.#candidate }),
      button("type", "Type", "t", () => this.#typing.open(), { disabled }),
      button("deny", "Not disclosed", "d", () => this.#deny(), { class: this.#hooks.canSkip ? "" : "wide", disabled }),
      this.#hooks.canSkip && button("skip", "Skip", "s", () => this.#skip(), { disabled }),
      button("undo", "Undo", "u", () => this.#undo(), { disabled: !last }),
    ]);
    if (lastStep.dataset.step === String(last?.id)) return;
    lastStep.dataset.step = last?.id;
    lastStep.textContent = last?.label ?? "";
  }
}
