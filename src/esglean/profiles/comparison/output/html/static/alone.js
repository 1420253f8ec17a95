// The page that stands alone: its evidence is in the file, as held.py wrote it.
import { start } from "./board.js";
import { coverageIn } from "./data.js";
import { byId } from "./dom.js";

let parsedEvidence; // the table does not wait for it
const heldEvidence = () => (parsedEvidence ??= JSON.parse(byId("held").textContent));

function heldPassages({ row, year }, topic) {
  const { cells, passages, files } = heldEvidence();
  const [total, ...best] = cells[`${row.place} ${year} ${topic.place}`] ?? [0];
  if (!total && coverageIn(row, topic, year)) return null;
  const unpacked = ([place, score, accepted]) => {
    const [report, page, page_label, kind, text] = passages[place];
    return { source: files[report], page, page_label, kind, text, score, accepted };
  };
  return { total, best: best.map(unpacked) };
}

const pageShortcuts = start({
  passages: (cells, topic) => cells.map((cell) => heldPassages(cell, topic)),
  series: heldEvidence,
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
  if (event.target.matches?.("input, select")) return event.key === "Escape" && event.target.blur();
  const found = pageShortcuts.find(({ keys, run }) => run && [keys].flat().includes(event.key));
  if (!found) return;
  event.preventDefault();
  found.run(event);
});
