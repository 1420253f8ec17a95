// An article's words, with the sentence that supports an issue marked.
import { el } from "../dom.js";

const pane = document.getElementById("article");

function copyLine({ source, url, href, date, file, text }) {
  const name = source ?? url ?? file;
  return el(
    "li",
    {},
    href ? el("a", { href, target: "_blank", rel: "noopener noreferrer", title: href }, name) : name,
    el("span", { class: "muted" }, ` · ${date} · from ${file}`),
    text && el("details", {}, el("summary", {}, "Its own wording"), el("p", {}, text)),
  );
}

export function showText(article, issue) {
  const [start, end] = article.evidence[issue] ?? [0, 0];
  let offset = 0;
  const lines = article.text.split("\n").map((line, number) => {
    const letters = [...line]; // the server counts code points
    const [from, to] = [start, end].map((at) => Math.min(Math.max(at - offset, 0), letters.length));
    const piece = (...range) => letters.slice(...range).join("");
    offset += letters.length + 1;
    const parts = [piece(0, from), from < to && el("mark", {}, piece(from, to)), piece(to)];
    return number === 0 && article.title ? el("h1", {}, parts) : el("p", { class: "words" }, parts);
  });
  const sources = new Set(article.copies.map((copy) => copy.source).filter(Boolean));
  pane.replaceChildren(
    el("p", { class: "muted" }, [article.date, ...sources].join(" · ")),
    ...lines,
    el("section", { class: "copies small" }, el("h3", {}, "Published by"), el("ul", {}, article.copies.map(copyLine))),
  );
  pane.scrollTop = 0;
  pane.querySelector("mark")?.scrollIntoView({ block: "nearest" });
}
