// One article's page.
import { call } from "../api.js";
import { embedded, topics } from "../deciding/vocabulary.js";
import { confirmed, showError } from "../messages.js";
import { Desk } from "./desk.js";

const { article } = embedded("given");
const named = new URLSearchParams(location.search).get("issue");
const desk = new Desk(["article", article.document], {});
desk.show(article, topics.find(({ id }) => id === named)?.id);

document.getElementById("remove").addEventListener("click", async () => {
  const text = "It leaves the workspace with all its copies. Decisions on it stay in the log, and apply again if you add it again.";
  if (!(await confirmed({ title: "Remove this article?", text, action: "Remove", danger: true }))) return;
  call("DELETE", `/api/news/${article.id}`).then(() => location.assign("/news"), showError);
});
