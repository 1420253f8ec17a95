// The Financials page: sending a table, and confirming whose a name is.
import { link, post, request } from "./api.js";
import { showError, toast } from "./messages.js";

const picker = document.getElementById("table-file");

async function send(file) {
  if (!file) return;
  // A browser hides a refusal that arrives while it is still sending.
  if (file.size > Number(picker.dataset.mostBytes)) throw new Error(picker.dataset.tooLarge);
  const response = await request("POST", link("/api/uploads/financials", { name: file.name }), undefined, { body: file });
  toast(`Joining ${file.name}…`);
  location.assign((await response.json()).address);
}

document.getElementById("choose").addEventListener("click", () => picker.click());
picker.addEventListener("change", () => {
  const [file] = picker.files;
  picker.value = "";
  send(file).catch(showError);
});
addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  send(event.dataTransfer.files[0]).catch(showError);
});

for (const button of document.querySelectorAll("button[data-alias]")) {
  const { company, alias } = button.dataset;
  button.addEventListener("click", () => post("/api/aliases", { company, alias }).then(() => location.reload(), showError));
}
