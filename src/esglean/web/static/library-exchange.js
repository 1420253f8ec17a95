// The Export menu, and importing decisions.
import { get, link, request } from "./api.js";
import { el } from "./dom.js";
import { about, note, underWay, upload } from "./library-transfers.js";
import { topicChooser } from "./topic-choice.js";

const KEEP_MS = 60_000; // until the browser has surely begun to save it
const menu = document.getElementById("export");
const exports = [...menu.querySelectorAll("button")];
const topicsLabel = el("b", {}, "All topics");
const topicsButton = el("button", { id: "export-topics" }, topicsLabel, " ", el("span", { class: "muted small" }, "Choose the topics that the exports below keep"));
exports[0].before(topicsButton);
const choices = [topicsButton, ...exports];
let chosenTopics = [];
let chooseTopics;
const picker = document.getElementById("decision-file");

export function openExportMenu() {
  menu.open = true;
  exports[0].focus();
}

function closeMenu() {
  menu.open = false;
  menu.querySelector("summary").focus();
}

function tell(label, { message, warnings }) {
  note("good", label, message);
  for (const warning of warnings) note("warning", "Warning", warning);
}

async function download(what) {
  const response = await request("GET", link(`/api/export/${what}`, { topics: chosenTopics.join() }));
  const outcome = JSON.parse(decodeURIComponent(response.headers.get("Esglean-Outcome")));
  if (!outcome.count) return note("warning", "Not exported", outcome.warnings.join(" "));
  const href = URL.createObjectURL(await response.blob());
  el("a", { href, download: outcome.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
  tell("Exported", outcome);
}

async function askForTopics() {
  if (!chooseTopics) {
    const topics = await get("/api/export-topics");
    chooseTopics = topicChooser(topics, (ids) => {
      chosenTopics = ids;
      const names = topics.filter(({ id }) => ids.includes(id)).map(({ name }) => name);
      topicsLabel.textContent = !ids.length ? "All topics" : `Only ${ids.length > 3 ? `${ids.length} topics` : names.join("; ")}`;
      setTimeout(openExportMenu); // after this click, which would close it
    });
  }
  closeMenu();
  chooseTopics(chosenTopics);
}
topicsButton.addEventListener("click", () => askForTopics().catch((error) => note("error", "No topics", error.message)));

for (const choice of exports) {
  choice.addEventListener("click", () => {
    closeMenu();
    underWay("Exporting", () => download(choice.dataset.export)).catch((error) => note("error", "Not exported", error.message));
  });
}
menu.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    menu.open = true;
    choices.at((choices.indexOf(event.target) + step) % choices.length).focus();
  } else if (event.key === "Escape") closeMenu();
  else return;
  event.preventDefault();
});
for (const type of ["click", "focusin"]) {
  document.addEventListener(type, ({ target }) => menu.contains(target) || (menu.open = false));
}

document.getElementById("import").addEventListener("click", () => picker.click());
picker.addEventListener("change", async () => {
  const [file] = picker.files;
  picker.value = "";
  if (!file) return;
  try {
    const url = link("/api/uploads/decisions", { name: file.name });
    tell("Imported", await underWay(`Importing ${file.name}`, () => upload(url, file)));
  } catch (error) {
    note("error", "Not imported", about(file, error));
  }
});
