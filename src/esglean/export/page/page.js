"use strict";
document.body.classList.add("live");

const reports = [...document.querySelectorAll(".report")];
const picker = document.getElementById("report");
if (picker) {
  const linked = document.getElementById(location.hash.slice(1))?.closest(".report");
  if (linked) picker.selectedIndex = reports.indexOf(linked);
  const show = () => reports.forEach((report, index) => (report.hidden = index !== picker.selectedIndex));
  picker.addEventListener("change", show);
  show();
}
reports.filter((report) => report.querySelector(".filters")).forEach(addFilters);

function folded(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

function describe(element) {
  const tags = [...element.querySelectorAll(".tag")];
  return {
    element,
    page: Number(element.dataset.page),
    kind: element.dataset.kind,
    inInitiative: Boolean(element.querySelector(".member")),
    text: folded(element.querySelector("mark").textContent),
    scores: new Map(tags.map((tag) => [tag.dataset.topic, Number(tag.dataset.score)])),
  };
}

function addFilters(report) {
  const form = report.querySelector(".filters");
  const { topic, kind, order, words, initiative, status } = form.elements;
  const list = report.querySelector(".passages");
  const rows = report.querySelectorAll(".row");
  const passages = [...list.children].map(describe);
  let pages = null;

  function update() {
    const wanted = folded(words.value).split(/\s+/);
    const score = (passage) => passage.scores.get(topic.value) ?? Math.max(...passage.scores.values());
    const shown = passages.filter(
      (passage) =>
        (!topic.value || passage.scores.has(topic.value)) &&
        (!kind.value || passage.kind === kind.value) &&
        (!initiative.checked || passage.inInitiative) &&
        (!pages || (pages.first <= passage.page && passage.page <= pages.last)) &&
        wanted.every((word) => passage.text.includes(word)),
    );
    if (order.value === "score") shown.sort((a, b) => score(b) - score(a));
    list.replaceChildren(...shown.map((passage) => passage.element));
    rows.forEach((row) => row.classList.toggle("chosen", row.dataset.topic === topic.value));
    const where = !pages ? "" : pages.last > pages.first ? ` on pages ${pages.first}–${pages.last}` : ` on page ${pages.first}`;
    status.value = shown.length ? `${shown.length} of ${passages.length} passages${where}` : `No passage${where} matches`;
  }

  rows.forEach((row) =>
    row.addEventListener("click", (event) => {
      const { first, last } = event.target.dataset;
      form.reset();
      pages = first ? { first: Number(first), last: Number(last) } : null;
      topic.value = row.dataset.topic;
      kind.value = event.target.dataset.kind ?? "";
      update();
      list.scrollIntoView();
    }),
  );
  report.addEventListener("click", (event) => {
    const link = event.target.closest("a.kind");
    if (!link || document.getElementById(link.hash.slice(1))) return;
    form.reset(); // a filter hides the passage that the link leads to
    update();
  });
  form.addEventListener("input", (event) => {
    if (event.target === topic) pages = null;
    update();
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("reset", () => {
    pages = null;
    setTimeout(update); // the fields are cleared only after this event
  });
  update();
}
