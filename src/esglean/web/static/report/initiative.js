// Confirming, rejecting, fixing and drawing initiatives. A draft is { first, last, sdgs, original }.
import { get } from "../api.js";
import { button, redraw } from "../deciding/controls.js";
import { goalChip, goals, pageName, scoreText, shortened } from "../deciding/vocabulary.js";
import { counted, el } from "../dom.js";
import { showError, toast } from "../messages.js";
import { decide, onSelected } from "./actions.js";
import { Picker } from "../deciding/picker.js";
import { stateLine } from "./state.js";
import { changed, initiativeOf, passageOf, report, view } from "./view.js";

const [summary, adding, settling] = ["initiative", "add-goal", "settle"].map((id) => document.getElementById(id));
const offPage = new Map(); // a span may run on to another page
const small = { class: "small" };

const picker = new Picker(adding, {
  label: "Add or remove a goal",
  key: "t",
  options: () =>
    goals.map(({ number, name }) => ({ value: number, name: `${number} ${name}`, aside: view.draft.sdgs.includes(number) && el("span", { class: "muted" }, "remove") })),
  choose: toggleGoal,
});

const draftOf = ({ id }, original = initiativeOf(id)) => ({
  first: original?.passages[0] ?? id,
  last: original?.passages.at(-1) ?? id,
  sdgs: [...(original?.sdgs ?? [])],
  original,
});

export const addGoal = () => picker.open();
export const edit = onSelected((passage) => ((view.draft ??= draftOf(passage)), changed()));
export const cancel = () => ((view.draft = null), changed());

export const confirm = onSelected((passage) => {
  const { first, last, sdgs, original } = view.draft ?? draftOf(passage);
  if (!view.draft && !original) return toast("This passage is in no initiative. Press i to draw one.");
  settle(passage, { passage: first, last, sdgs, answer: "accept" }, "Initiative:");
});

export const reject = onSelected((passage) => {
  const { first, last, original } = draftOf(passage);
  if (!original) return view.draft ? cancel() : toast("This passage is in no initiative.");
  settle(passage, { passage: first, last, answer: "reject" }, "Not an initiative:");
});

function settle(passage, fields, verb) {
  const passages = Array.from({ length: fields.last - fields.passage + 1 }, (_, at) => fields.passage + at);
  const apart = view.sheet.initiatives.filter((one) => !one.passages.some((id) => passages.includes(id)));
  view.sheet.initiatives = [...apart, { passages, sdgs: fields.sdgs ?? [], score: null, verdict: decide(passage, fields, verb) }];
  cancel();
}

/** `end` is "first" or "last". Outside a draft, it starts one. */
export const move = onSelected((passage, end, by) => {
  view.draft ??= draftOf(passage);
  reach(end, view.draft[end] + by);
});

/** A click in the page moves the nearer end there. */
export function stretchTo(id) {
  const { first, last } = view.draft;
  reach(id - first < last - id ? "first" : "last", id);
}

function reach(end, id) {
  const { first, last } = { ...view.draft, [end]: id };
  const isInside = first >= report.first && last < report.first + report.unit_count;
  if (last - first >= report.longest_initiative) toast(`An initiative has ${report.longest_initiative} passages at most.`);
  else if (isInside && first <= last) view.draft[end] = id;
  changed();
}

function toggleGoal(number) {
  const { sdgs } = view.draft;
  view.draft.sdgs = sdgs.includes(number) ? sdgs.filter((other) => other !== number) : [...sdgs, number];
  changed();
}

export function drawInitiative() {
  adding.hidden = settling.hidden = !view.draft;
  if (!view.selected) return;
  const initiative = initiativeOf(view.selected);
  redraw(summary, view.draft ? editor(view.draft) : initiative ? standing(initiative) : button("edit", "Draw an initiative from here", "i", edit, { class: "small quiet muted" }));
  redraw(settling, view.draft && [button("confirm", "Save the initiative", "c", confirm, { class: "small primary" }), button("cancel", "Cancel", "Esc", cancel, small)]);
}

function standing({ passages, sdgs, score, verdict }) {
  const facts = [counted(passages.length, "passage"), score != null && `score ${scoreText(score)}`];
  const pressed = (accepted) => ({ class: `small ${accepted ? "accept" : "reject"}`, "aria-pressed": String(verdict?.accepted === accepted) });
  return [
    el("p", { class: "about" }, el("span", { class: "label" }, "Initiative"), facts.filter(Boolean).join(", ")),
    sdgs.length > 0 && el("p", { class: "goals" }, sdgs.map(goalChip)),
    el("p", { class: "toolbar" }, button("confirm", "Confirm", "c", confirm, pressed(true)), button("reject", "Not one", "x", reject, pressed(false)), button("edit", "Fix its passages or goals", "i", edit, small)),
    stateLine("initiative", verdict, ["Confirmed", "Rejected"]),
  ];
}

function editor({ first, last, sdgs, original }) {
  const step = (end, by, label, key) =>
    el("button", { class: "small", "data-name": `${end} ${by}`, "aria-label": `${end === "first" ? "Start" : "End"} ${label.toLowerCase()}`, onclick: () => move(end, by) }, label, el("kbd", {}, key));
  const edge = (name, end, id, keys) =>
    el("div", { class: "edge" }, el("b", {}, name), step(end, -1, "Earlier", keys[0]), step(end, 1, "Later", keys[1]), el("p", { dir: "auto" }, quoted(id)));
  const removable = (number) => button(`goal ${number}`, [goalChip(number), "×"], null, () => toggleGoal(number), { class: "small", title: "Remove this goal" });
  return [
    el("p", { class: "about" }, el("span", { class: "label" }, original ? "Fixing the initiative" : "New initiative"), counted(last - first + 1, "passage")),
    edge("Starts", "first", first, "[]"),
    edge("Ends", "last", last, "{}"),
    sdgs.length > 0 && el("p", { class: "goals" }, sdgs.map(removable)),
  ];
}

function quoted(id) {
  if (passageOf(id)) return shortened(passageOf(id).text, 120);
  if (!offPage.has(id)) {
    offPage.set(id, "…");
    const keep = (passage) => offPage.set(id, `${shortened(passage.text, 120)} ${passage.page ? `(${pageName(passage)})` : ""}`);
    get(`/api/passages/${id}`).then(keep).then(drawInitiative, showError);
  }
  return offPage.get(id);
}
