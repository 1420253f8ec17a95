// The Report page: it draws the view whenever that changes, and binds the keys.
import { button, keyHint, kindShortcuts, redraw } from "../deciding/controls.js";
import { onOutcome } from "../deciding/outbox.js";
import { topicOf } from "../deciding/vocabulary.js";
import { el } from "../dom.js";
import { shortcuts } from "../keys.js";
import { announce, dismissToasts, showError } from "../messages.js";
import { prefetch } from "../sheet/pictures.js";
import { Sheet, sheetShortcuts, SHOWN } from "../sheet/sheet.js";
import { onStatus } from "../work.js";
import { changeKind, nextTopic, trail, undo } from "./actions.js";
import { askForFilter, askForPage, drawBars, showWarnings } from "./bars.js";
import { drawFacts, factSpots, isTab, nextTab, toFact } from "./facts.js";
import { drawFindings } from "./findings.js";
import * as initiative from "./initiative.js";
import { addTopic, answer, drawInspector, writeNote } from "./inspector.js";
import { absorbSheet, fetchOutline, pageBeside, stopBeside, toFinding, toPage, toPassage } from "./outline.js";
import { drawOverview } from "./overview.js";
import { go, initiativeOf, INITIATIVES, onChange, passageOf, refresh, report, select, selected, topicsOf, view } from "./view.js";

const [findings, inspector, foot] = ["findings", "inspector", "foot"].map((id) => document.getElementById(id));
const sheet = new Sheet(document.getElementById("sheet"), { onPick: (id) => (view.draft ? initiative.stretchTo(id) : select(id)) });

function classesOf(id) {
  const passage = passageOf(id);
  if (!passage) return "";
  if (view.tab !== "findings") return id !== view.pointed?.passage ? "" : isRinged() ? "holding" : "selected";
  const topics = topicsOf(passage).filter((topic) => !view.filter || topic === view.filter);
  const standing = topics.filter((topic) => passage.topics.includes(topic));
  const around = [INITIATIVES, ""].includes(view.filter) && initiativeOf(id);
  const classes = [
    standing.length ? `found ${topicOf(standing[0]).group}` : topics.length > 0 && "rejected",
    standing.some((topic) => passage.verdicts[topic]) && "accepted",
    around && around.verdict?.accepted !== false && "initiative",
    view.draft ? id >= view.draft.first && id <= view.draft.last && "spanned" : id === view.selected && "selected",
  ];
  return classes.filter(Boolean).join(" ");
}

const isRinged = () => document.querySelector("#sheet .spot.shown");

function markPage() {
  sheet.point(factSpots());
  sheet.mark(classesOf);
}

const reveal = () => (view.pointed ? sheet.reveal(SHOWN) || sheet.reveal(view.pointed.passage) : sheet.reveal(view.selected));

async function showPage() {
  if (!(await sheet.show(report, view.sheet.page, view.sheet.passages))) return;
  markPage();
  reveal();
  prefetch([pageBeside(1), stopBeside(1)?.page, pageBeside(-1)].filter(Boolean).map((page) => [report.id, page]));
}

function drawFoot() {
  const hint = (keys, label) => el("span", {}, [...keys].map(keyHint), label);
  const hints = [hint("jk", view.tab), hint("↑↓", "passages"), hint("←→", "pages")];
  redraw(foot, el("p", {}, hints), button("undo", "Undo", "u", undo, { class: "small", disabled: !trail.last, title: trail.last?.label }));
}

onChange((what) => {
  if (!view.sheet) return;
  absorbSheet();
  for (const draw of [drawBars, drawOverview, drawFacts, drawFindings, drawInspector, initiative.drawInitiative, drawFoot]) draw();
  if (what === "page") findings.scrollTop = 0;
  if (what === "page") showPage();
  else markPage();
  if (what === "selection") reveal();
  if (what !== "content" || view.draft) inspector.scrollIntoView({ block: "nearest" });
  if (what !== "content" && selected()) announce(selected().text);
});
onOutcome(() => refresh().catch(showError));
onStatus((_, ended) => {
  if (!ended) return;
  if (findings.querySelector(".notice")) location.reload(); // it was not scored
  else Promise.all([refresh(), fetchOutline()]).catch(showError);
});
document.getElementById("zoom").addEventListener("click", () => sheet.zoom());

const ready = (run) => (event) => view.sheet && run(event);
const bound = (list) => list.map((one) => ({ ...one, run: ready(one.run) }));

shortcuts("Initiatives", bound([
  { keys: "c", label: "Confirm, or save the changes", run: () => initiative.confirm() },
  { keys: "x", label: "It is not an initiative", run: () => initiative.reject() },
  { keys: "i", label: "Fix it, or draw one from here", run: () => initiative.edit() },
  { keys: ["[", "]"], label: "Move its start", run: ({ key }) => initiative.move("first", key === "[" ? -1 : 1), repeat: true },
  { keys: ["{", "}"], label: "Move its end", run: ({ key }) => initiative.move("last", key === "{" ? -1 : 1), repeat: true },
  { keys: "Escape", label: "Drop the changes", run: () => (dismissToasts(), view.draft && initiative.cancel()) },
]));
shortcuts("The selected passage", bound([
  { keys: "a", label: "Accept the marked topic", run: () => (view.draft ? initiative.confirm() : answer("accept")) },
  { keys: "r", label: "Reject it", run: () => (view.draft ? initiative.reject() : answer("reject")) },
  { keys: ".", label: "Mark its next topic", run: () => nextTopic() },
  { keys: "t", label: "Add a topic, or an initiative's goal", run: () => (view.draft ? initiative.addGoal() : addTopic()) },
  ...kindShortcuts(changeKind),
  { keys: "n", label: "Write a note (Enter saves it)", run: () => writeNote() },
  { keys: "u", label: "Undo", run: undo },
]));
shortcuts("Report", bound([
  { keys: ["j", "k"], label: "Next or previous finding, key figure or target", run: ({ key }) => (view.tab === "findings" ? toFinding : toFact)(key === "j" ? 1 : -1), repeat: true },
  { keys: "v", label: "List findings, key figures or targets", run: nextTab },
  { keys: ["ArrowDown", "ArrowUp"], label: "Next or previous passage", run: ({ key }) => toPassage(key === "ArrowDown" ? 1 : -1), repeat: true },
  { keys: ["ArrowRight", "ArrowLeft"], label: "Next or previous page", run: ({ key }) => toPage(key === "ArrowRight" ? 1 : -1), repeat: true },
  { keys: "p", label: "Go to a page", run: askForPage },
  { keys: "f", label: "Filter by topic", run: askForFilter },
  { keys: "w", label: "Show the warnings", run: showWarnings },
  ...sheetShortcuts(sheet),
]));

/** An address may be older than the report's reading, and a file may have no page 1. */
async function open(query) {
  if (isTab(query.get("show"))) view.tab = query.get("show");
  if (query.get("passage")) await go({ passage: Number(query.get("passage")) });
  if (!view.sheet && query.get("page")) await go({ page: Number(query.get("page")) });
  if (!view.sheet) await go(report.is_printed || !report.unit_count ? { page: 1 } : { passage: report.first }, () => null);
  await fetchOutline();
}

open(new URLSearchParams(location.search)).catch(showError);
