// Deciding on the issues of the article on the screen. An answer shows at once, and saving follows.
import { historyList } from "../deciding/answers.js";
import { button, onEnter, redraw } from "../deciding/controls.js";
import { onOutcome, protect } from "../deciding/outbox.js";
import { Picker } from "../deciding/picker.js";
import { Trail } from "../deciding/trail.js";
import { ANSWERED, meter, reviewer, scoreText, shortened, topicChip, topicOf, topics } from "../deciding/vocabulary.js";
import { el } from "../dom.js";
import { shortcuts } from "../keys.js";
import { companyPicker, showMentions } from "./mentions.js";
import { showText } from "./text.js";

const byId = (id) => document.getElementById(id);
const note = byId("note");

export class Desk {
  article = null;
  issue = null;
  #asked = null;
  #made = []; // this tab's decisions, which an article that was fetched earlier lacks
  #takenBack = new Set();

  /** `answered(issue)` hears of an answer, and `undone(step)` of one that was taken back. */
  constructor(place, { answered, undone, maySkip }) {
    Object.assign(this, { trail: new Trail(place, "/api/news/decisions"), answered, undone });
    const picker = new Picker(byId("add-issue"), {
      label: "Add an issue",
      key: "t",
      options: () => this.#options(),
      choose: (issue) => this.decide("accept", issue),
    });
    const actions = [
      { keys: "a", label: "Accept", run: () => this.decide("accept"), class: "primary" },
      { keys: "r", label: "Reject", run: () => this.decide("reject") },
      maySkip && { keys: "s", label: "Skip", run: () => this.decide("skip") },
      { keys: "u", label: "Undo", run: () => this.undo() },
    ].filter(Boolean);
    byId("answers").append(...actions.map((one) => button(one.label, one.label, one.keys, one.run, { class: one.class })));
    shortcuts("News", [
      ...actions,
      { keys: ["j", "k"], label: "Next or previous issue of the article", run: ({ key }) => this.#move(key === "j" ? 1 : -1) },
      { keys: "t", label: "Add an issue", run: () => picker.open() },
      { keys: "c", label: "Add a company", run: () => companyPicker.open() },
      { keys: "n", label: "Write a note (Enter saves it)", run: () => note.focus() },
    ]);
    onEnter(note, () => note.value.trim() && this.decide("note"));
    protect(() => Boolean(note.value.trim()));
    onOutcome((letter, saved) => saved || this.#forget(letter.body.id));
  }

  show(article, issue) {
    this.article = article;
    byId("article").hidden = byId("labels").hidden = !article;
    for (const control of [note, ...byId("answers").children]) control.disabled = !article && control.dataset.name !== "Undo";
    if (!article) return;
    this.#asked = issue;
    showMentions(article);
    this.#choose(issue ?? this.#listed()[0]);
  }

  decide(answer, issue = this.issue) {
    if (!this.article || !issue) return;
    const { id: article, document, headline } = this.article;
    const decision = { article, document, issue, answer, note: note.value.trim() };
    const label = `${ANSWERED[answer]} ${topicOf(issue).name}: ${shortened(headline)}`;
    const id = this.trail.decide(decision, label, { asked: this.#asked });
    this.#made.push({ ...decision, id, reviewer, question: "issue", value: issue, made_at: new Date().toISOString() });
    note.value = "";
    byId("last").textContent = label;
    this.#choose(issue === this.issue || !this.#asked ? issue : this.issue);
    if (answer !== "note") this.answered?.(issue);
  }

  undo() {
    const step = this.trail.undo();
    byId("last").textContent = step ? `Undone. ${step.label}` : "There is nothing to undo.";
    if (!step) return;
    this.#forget(step.id);
    this.undone?.(step);
  }

  #forget(id) {
    this.#takenBack.add(id);
    if (this.article) this.#choose(this.issue);
  }

  #history() {
    const { id, history } = this.article;
    const unseen = this.#made.filter((one) => one.article === id && !history.some((other) => other.id === one.id));
    return [...history, ...unseen].filter((one) => !this.#takenBack.has(one.id));
  }

  /** As on the server: each reviewer's latest answer stands, and the latest of those counts. */
  #verdict(issue) {
    const answers = this.#history().filter((one) => one.value === issue && ["accept", "reject"].includes(one.answer));
    const standing = new Map(answers.map((one) => [one.reviewer, one.answer]));
    return answers.length ? { accepted: answers.at(-1).answer === "accept", disputed: new Set(standing.values()).size > 1 } : null;
  }

  #listed() {
    const { flagged, scores } = this.article;
    const issues = new Set([...flagged, this.#asked, ...this.#history().map((one) => one.value)].filter(Boolean));
    return [...issues].sort((a, b) => scores[b] - scores[a]);
  }

  #options() {
    const { scores } = this.article;
    const option = ({ id, name, description, names }) => ({
      value: id,
      name,
      hint: [description, ...Object.values(names)].join(" · "),
      aside: el("span", { class: "number muted small" }, scoreText(scores[id])),
    });
    return topics.filter(({ id }) => !this.#verdict(id)?.accepted).sort((a, b) => scores[b.id] - scores[a.id]).map(option);
  }

  #move(step) {
    const listed = this.article ? this.#listed() : [];
    if (listed.length) this.#choose(listed.at((listed.indexOf(this.issue) + step) % listed.length));
  }

  #choose(issue) {
    const listed = this.#listed();
    this.issue = listed.includes(issue) ? issue : listed[0];
    showText(this.article, this.issue);
    this.#drawQuestion();
    redraw(byId("issues"), listed.map((one) => this.#line(one)));
    const history = historyList(this.#history());
    redraw(byId("said"), history && el("h3", {}, "Decisions"), history);
  }

  #drawQuestion() {
    const isLabelled = Object.keys(this.article.scores).length > 0;
    const none = { name: isLabelled ? "No ESG issue" : "Not labelled yet", description: "If it has one, add it below.", group: "" };
    const { name, description, group } = this.issue ? topicOf(this.issue) : none;
    byId("question").className = group;
    redraw(byId("question"), this.issue && el("p", { class: "label" }, "Is this about"), el("h2", {}, name), el("p", { class: "muted small" }, description));
  }

  #line(issue) {
    const [verdict, score] = [this.#verdict(issue), this.article.scores[issue]];
    const isMiss = !verdict && !this.article.flagged.includes(issue);
    const parts = [topicChip(issue, verdict), isMiss && el("span", { class: "muted small" }, "not flagged"), el("span", { class: "number small" }, scoreText(score)), meter(score)];
    const choose = button(issue, parts, null, () => this.#choose(issue), { "aria-pressed": String(issue === this.issue) });
    return el("li", { class: topicOf(issue).group }, choose);
  }
}
