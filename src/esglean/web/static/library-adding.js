// Adding reports: dropping or picking files, asking for their details, and sending them.
import { get, link } from "./api.js";
import { counted, el } from "./dom.js";
import { about, note, underWay, upload } from "./library-transfers.js";
import { toast } from "./messages.js";
import { refreshStatus } from "./work.js";

const MOST_LISTED = 6;
const picker = document.getElementById("report-files");
const dialog = document.getElementById("adding");
const form = dialog.querySelector("form");
const overlay = document.getElementById("drop");
let chosen = [];
let added = () => {};

export const chooseFiles = () => picker.click();
export const onAdded = (listener) => (added = listener);

function askDetails(files) {
  if (!files.length) return toast("There are no files in what you dropped.", { failed: true });
  chosen = dialog.open ? [...chosen, ...files] : files;
  const size = ({ size }) => (size < 2 ** 20 ? `${Math.ceil(size / 1024)} KB` : `${(size / 2 ** 20).toFixed(1)} MB`);
  const lines = chosen.slice(0, MOST_LISTED).map((file) => el("li", {}, file.name, el("span", { class: "number muted" }, size(file))));
  if (chosen.length > MOST_LISTED) lines.push(el("li", { class: "muted" }, `and ${chosen.length - MOST_LISTED} more`));
  form.querySelector("h2").textContent = `Add ${counted(chosen.length, "report")}`;
  form.querySelector("ul").replaceChildren(...lines);
  form.querySelector(".error").textContent = "";
  if (dialog.open) return;
  form.reset();
  dialog.showModal();
}

async function send(files, details) {
  let [sent, fresh] = [0, 0];
  await underWay("Sending", async (words, bar) => {
    bar.max = files.reduce((sum, file) => sum + file.size, 1);
    for (const [at, file] of files.entries()) {
      words.textContent = `Sending ${file.name}${files.length > 1 ? ` (${at + 1} of ${files.length})` : ""}`;
      try {
        const url = link("/api/uploads/reports", { name: file.name, ...details });
        for (const { report, is_new } of await upload(url, file, (bytes) => (bar.value = sent + bytes))) {
          fresh += is_new;
          const alias = report.name === file.name ? "" : `, as ${report.name}`;
          if (!is_new) note("", "Already added", `${file.name} is in the library already${alias}.`);
          added(report);
        }
        refreshStatus();
      } catch (error) {
        note("error", "Not added", about(file, error));
      }
      sent += file.size;
    }
  });
  if (fresh) toast(`Added ${counted(fresh, "report")}. Reading goes on in the background.`);
}

/** The files in a dropped file or folder, without hidden ones. */
async function filesIn(entry) {
  if (entry.isFile) return [await new Promise((resolve, reject) => entry.file(resolve, reject))];
  const reader = entry.createReader();
  const files = [];
  for (;;) {
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!some.length) return files;
    for (const one of some) if (!/^(\.|~\$|Thumbs\.db$|desktop\.ini$)/.test(one.name)) files.push(...(await filesIn(one)));
  }
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  try {
    const details = await get("/api/library/details", Object.fromEntries(new FormData(form)));
    if (!dialog.open) return; // Enter was pressed twice
    dialog.close();
    send(chosen, details);
  } catch (error) {
    form.querySelector(".error").textContent = error.message;
  }
});
picker.addEventListener("change", () => {
  if (picker.files.length) askDetails([...picker.files]);
  picker.value = "";
});
for (const button of document.querySelectorAll("#add, #no-reports button")) button.addEventListener("click", chooseFiles);

const holdsFiles = (event) => event.dataTransfer.types.includes("Files");
let depth = 0; // each element that is crossed reports an entry and a leave
addEventListener("dragenter", (event) => holdsFiles(event) && (overlay.hidden = !++depth));
addEventListener("dragleave", (event) => holdsFiles(event) && (overlay.hidden = !(depth = Math.max(depth - 1, 0))));
addEventListener("dragover", (event) => holdsFiles(event) && event.preventDefault());
addEventListener("drop", async (event) => {
  if (!holdsFiles(event)) return;
  event.preventDefault();
  [depth, overlay.hidden] = [0, true];
  const found = [...event.dataTransfer.items].filter((item) => item.kind === "file").map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesIn(entry) : [item.getAsFile()];
  });
  try {
    askDetails((await Promise.all(found)).flat());
  } catch (error) {
    toast(`The folder could not be read (${error.message}). Pick its files with Add reports.`, { failed: true });
  }
});
