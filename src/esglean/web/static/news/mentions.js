// The companies that an article concerns, and correcting them.
import { call, link } from "../api.js";
import { button, redraw } from "../deciding/controls.js";
import { Picker } from "../deciding/picker.js";
import { embedded } from "../deciding/vocabulary.js";
import { el } from "../dom.js";
import { showError, toast } from "../messages.js";

const { companies } = embedded("given");
const WAYS = { given: () => "given with the file", found: (written, company) => (written === company ? "in the text" : `as “${written}”`), linked: () => "added by a reviewer" };
let shown;

async function set(article, company, linked) {
  try {
    article.mentions = await call("PUT", `/api/news/${article.id}/companies`, { company, linked });
    if (article.id === shown.id) showMentions(Object.assign(shown, { mentions: article.mentions }));
    if (!linked) toast(`No longer about ${company}.`, { action: { label: "Undo", run: () => set(article, company, true) } });
  } catch (error) {
    showError(error);
  }
}

export function showMentions(article) {
  shown = article;
  const line = ({ company, way, written }) =>
    el(
      "li",
      {},
      el("a", { href: link("/company", { name: company }) }, company),
      el("span", { class: "muted small" }, WAYS[way](written, company)),
      button(`unlink ${company}`, "Remove", null, () => set(article, company, false), { class: "quiet small muted", "aria-label": `Remove ${company}` }),
    );
  const lines = article.mentions.map(line);
  redraw(document.getElementById("mentions"), lines.length ? lines : el("li", { class: "muted" }, "None was found."));
}

export const companyPicker = new Picker(document.getElementById("add-company"), {
  label: "Add a company",
  key: "c",
  options: () => companies.filter((name) => !shown.mentions.some((one) => one.company === name)).map((name) => ({ value: name, name })),
  choose: (company) => set(shown, company, true),
});
