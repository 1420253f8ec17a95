// The list of the page's findings, with a gap in which the selected passage is opened up.
import { button, redraw } from "../deciding/controls.js";
import { kindName, pageName, topicChip } from "../deciding/vocabulary.js";
import { counted, el } from "../dom.js";
import { isWanted, outline, stopBeside, stopOf, toFinding } from "./outline.js";
import { initiativeOf, select, topicsOf, view } from "./view.js";

const [where, count, above, below] = ["where", "count", "above", "below"].map((id) => document.getElementById(id));

export function drawFindings() {
  const { sheet, selected } = view;
  const found = sheet.passages.filter((passage) => isWanted(stopOf(passage)));
  const name = pageName(sheet).replace("p", "P") || "Without a page";
  const inAll = outline.stops.filter((stop) => isWanted(stop)).length;
  where.textContent = sheet.part ? `${name}, part ${sheet.part.join(" of ")}` : name;
  count.textContent = `${counted(found.length, "passage")} here${outline.isKnown ? `, ${inAll.toLocaleString("en-GB")} in the report` : ""}`;
  redraw(above, found.filter(({ id }) => !selected || id < selected).map(finding));
  redraw(below, found.filter(({ id }) => selected && id > selected).map(finding), !found.length && !selected && nothingHere());
}

function finding(passage) {
  const initiative = initiativeOf(passage.id);
  const isInitiative = initiative && initiative.verdict?.accepted !== false;
  return el(
    "button",
    { class: "finding", "data-name": passage.id, "data-passage": passage.id, onclick: () => select(passage.id) },
    el("span", { class: "text", dir: "auto" }, passage.text),
    el(
      "span",
      { class: "tags" },
      topicsOf(passage).map((topic) => topicChip(topic, passage.verdicts[topic])),
      el("span", { class: "kind" }, isInitiative && el("u", {}, "Initiative"), passage.kind && el("span", {}, kindName(passage.kind))),
    ),
  );
}

function nothingHere() {
  const way = stopBeside(1) ? 1 : -1;
  const stop = stopBeside(way);
  const hasText = view.sheet.passages.length > 0;
  const label = `${way > 0 ? "Next" : "Previous"} finding${stop?.page && stop.page !== view.sheet.page ? `: page ${stop.page}` : ""}`;
  return el(
    "div",
    { class: "empty" },
    el("h2", {}, hasText ? `No findings here${view.filter ? " under this filter" : ""}` : "No text was read on this page"),
    hasText && el("p", {}, "If the model missed one, click its words, and add the topic."),
    stop && button("onwards", label, way > 0 ? "j" : "k", () => toFinding(way)),
  );
}
