// The selected passage: its topics, kind, note and history.
import { historyList } from "../deciding/answers.js";
import { button, kindButtons, onEnter, redraw } from "../deciding/controls.js";
import { afterPause } from "../deciding/later.js";
import { protect } from "../deciding/outbox.js";
import { meter, scoreText, topicChip, topicOf, topics } from "../deciding/vocabulary.js";
import { el } from "../dom.js";
import { showError, toast } from "../messages.js";
import { answerTopic, changeKind, decide, onSelected } from "./actions.js";
import { Picker } from "../deciding/picker.js";
import { stateLine } from "./state.js";
import { changed, selected, topicsOf, view } from "./view.js";

const [inspector, words, topicRows, kinds, note, history] = ["inspector", "words", "topics", "kinds", "note", "history"].map((id) => document.getElementById(id));
const recount = afterPause(80, (error) => error.status && showError(error));
const drafts = new Map(); // notes that were typed and not saved, by passage
let shown = null;

const scored = (topic, score) => el("span", { class: `score ${topicOf(topic).group}`, title: "The model's score" }, score !== undefined && meter(score), scoreText(score));

const picker = new Picker(document.getElementById("add-topic"), {
  label: "Add a topic",
  key: "t",
  options() {
    const { scores, verdicts } = selected();
    const offered = topics.filter(({ id }) => !verdicts[id]?.accepted).sort((a, b) => (scores[b.id] ?? 0) - (scores[a.id] ?? 0));
    return offered.map(({ id, name, description }) => ({ value: id, name, hint: description, aside: scored(id, scores[id]) }));
  },
  choose: (topic) => answer("accept", topic),
});

export const addTopic = onSelected(() => picker.open());
export const writeNote = onSelected(() => note.focus());

/** A note in the field goes with it. */
export const answer = onSelected((passage, given, topic = view.topic) => {
  if (!topic) return toast("This passage has no topic. Press t to add one.");
  answerTopic(topic, given, takeNote());
});

function takeNote() {
  const typed = note.value.trim();
  note.value = "";
  drafts.delete(shown);
  return typed;
}

/** Every note is on a topic. Without one, that is the model's best guess. */
const noteTopic = ({ scores }) => view.topic ?? Object.keys(scores).sort((a, b) => scores[b] - scores[a])[0] ?? topics[0].id;

export function drawInspector() {
  const passage = selected();
  inspector.hidden = !passage;
  if (shown !== view.selected) {
    shown = view.selected;
    note.value = drafts.get(shown) ?? "";
    history.replaceChildren();
  }
  if (!passage) return recount();
  inspector.dataset.passage = passage.id;
  inspector.classList.toggle("drafting", Boolean(view.draft));
  if (words.textContent !== passage.text) words.textContent = passage.text;
  note.placeholder = `Note on ${topicOf(noteTopic(passage)).name}. Enter saves it.`;
  redraw(topicRows, topicsOf(passage).map((topic) => topicRow(passage, topic)));
  redraw(kinds, kindButtons(passage.kind, changeKind), stateLine("kind", passage.kind_verdict, ["Kind set"]));
  recount(async (ask) => {
    const { history: all } = await ask(`/api/passages/${passage.id}`);
    const counting = [...Object.values(passage.verdicts), passage.kind_verdict, ...view.sheet.initiatives.map((one) => one.verdict)];
    redraw(history, historyList(all, (one) => one.note || !counting.some((verdict) => verdict?.decision === one.id)));
  });
}

function topicRow(passage, topic) {
  const verdict = passage.verdicts[topic];
  const isCurrent = topic === view.topic;
  const choice = (given, label, key) =>
    button(`${given} ${topic}`, label, isCurrent && key, () => answer(given, topic), {
      class: `small ${given}`,
      "aria-label": `${label} ${topicOf(topic).name}`,
      "aria-pressed": String(verdict?.accepted === (given === "accept")),
    });
  return el(
    "div",
    { class: "topic", "data-topic": topic, "aria-current": isCurrent && "true", title: topicOf(topic).description },
    topicChip(topic, verdict),
    scored(topic, passage.scores[topic]),
    choice("accept", "Accept", "a"),
    choice("reject", "Reject", "r"),
    stateLine(topicOf(topic).name, verdict),
  );
}

note.addEventListener("input", () => (note.value.trim() ? drafts.set(shown, note.value) : drafts.delete(shown)));
protect(() => drafts.size > 0);
onEnter(
  note,
  onSelected((passage) => {
    const typed = takeNote();
    if (typed) decide(passage, { topic: noteTopic(passage), answer: "note", note: typed }, "Noted");
    changed();
  }),
);
