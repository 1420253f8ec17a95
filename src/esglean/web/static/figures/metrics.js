// Adding and removing the user's files of metrics.
import { call, link, request } from "../api.js";
import { coded } from "../dom.js";
import { confirmed } from "../messages.js";
import { onStatus } from "../work.js";

const [picker, fault] = ["picker", "fault"].map((id) => document.getElementById(id));

/** A fault stays on the page, beside the button, until the next try. */
async function attempt(change) {
  fault.replaceChildren();
  try {
    await change();
    location.reload();
  } catch (error) {
    fault.replaceChildren(...coded(error.message));
  }
}

document.getElementById("add").addEventListener("click", () => picker.click());
picker.addEventListener("change", () => {
  const [file] = picker.files;
  if (file) attempt(() => request("POST", link("/api/uploads/metrics", { name: file.name }), undefined, { body: file })).then(() => (picker.value = ""));
});
for (const button of document.querySelectorAll("[data-ready]")) {
  button.addEventListener("click", () => attempt(() => call("POST", link("/api/figures/metrics", { name: button.dataset.ready }))));
}
for (const button of document.querySelectorAll("[data-remove]")) {
  const name = button.dataset.remove;
  const question = { title: `Remove ${name}?`, text: "Its metrics are no longer sought. Decisions on them stay in the log, and apply again if you add it again.", action: "Remove", danger: true };
  button.addEventListener("click", async () => (await confirmed(question)) && attempt(() => call("DELETE", link("/api/figures/metrics", { name }))));
}
onStatus((_, ended) => ended && !fault.textContent && !document.querySelector("dialog[open]") && location.reload());
