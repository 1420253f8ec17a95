// Decisions on the selected passage. Each shows at once, as pending, until the server's word comes.
import { Trail } from "../deciding/trail.js";
import { ANSWERED, kindName, reviewer, shortened, topicOf } from "../deciding/vocabulary.js";
import { toast } from "../messages.js";
import { changed, go, report, selected, topicsOf, view } from "./view.js";

export const trail = new Trail(["report", report.sha256]);

/** Calls run(passage, ...), but never while the selection is about to change. */
export function onSelected(run) {
  return (...values) => {
    if (view.heading) return toast("The next page was not on screen yet, so that key did nothing.");
    if (!selected()) return toast("Select a passage first: click its words, or press j.");
    run(selected(), ...values);
  };
}

/** Returns the verdict to show meanwhile. */
export function decide(passage, fields, verb) {
  const decision = { passage: passage.id, document: report.sha256, ...fields };
  const id = trail.decide(decision, `${verb} “${shortened(passage.text, 50)}”`, { passage: passage.id });
  return { accepted: fields.answer !== "reject", reviewer, decision: id, isPending: true };
}

export const answerTopic = onSelected((passage, topic, answer, note = "") => {
  const isOpen = !passage.verdicts[topic];
  passage.verdicts[topic] = decide(passage, { topic, answer, note }, `${ANSWERED[answer]} ${topicOf(topic).name}:`);
  passage.topics = [...passage.topics.filter((other) => other !== topic), ...(answer === "accept" ? [topic] : [])];
  const open = isOpen && !view.filter && topicsOf(passage).find((other) => !passage.verdicts[other]);
  view.topic = open || topic;
  changed();
});

export const changeKind = onSelected((passage, kind) => {
  passage.kind_verdict = decide(passage, { kind }, `${kindName(kind)}:`);
  passage.kind = kind;
  changed();
});

export const nextTopic = onSelected((passage) => {
  const topics = topicsOf(passage);
  view.topic = topics[(topics.indexOf(view.topic) + 1) % topics.length] ?? null;
  changed();
});

export function undo() {
  const step = trail.undo();
  if (!step) return toast("Nothing is left to undo here. An older decision of yours has its own Undo button.");
  toast(`Undone: ${step.label}`);
  go({ passage: step.context.passage }).then(() => {
    if (step.decision.topic && view.selected === step.context.passage) view.topic = step.decision.topic;
    changed();
  });
}

export function withdraw(verdict, label) {
  trail.withdraw(verdict.decision, label);
  verdict.isPending = true;
  changed();
}
