// The Export menu, and importing decisions.
import { link, request } from "./api.js";
import { el } from "./dom.js";
import { about, note, underWay, upload } from "./library-transfers.js";

const KEEP_MS = 60_000; // until the browser has surely begun to save it
const menu = document.getElementById("export");
const choices = [...menu.querySelectorAll("button")];
const picker = document.getElementById("decision-file");

export function openExportMenu() {
  menu.open = true;
  choices[0].focus();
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
  const response = await request("GET", `/api/export/${what}`);
  const outcome = JSON.parse(decodeURIComponent(response.headers.get("Esglean-Outcome")));
  if (!outcome.count) return note("warning", "Not exported", outcome.warnings.join(" "));
  const href = URL.createObjectURL(await response.blob());
  el("a", { href, download: outcome.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
  tell("Exported", outcome);
}

for (const choice of choices) {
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
