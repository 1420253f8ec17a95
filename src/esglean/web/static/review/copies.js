// A company often prints a sentence twice, or again the next year. One decision does for all.
import { afterPause } from "../deciding/later.js";
import { settled } from "../deciding/outbox.js";
import { addressOf, pageName } from "../deciding/vocabulary.js";
import { counted, el } from "../dom.js";

const MOST_NAMED = 4;
const part = document.getElementById("copies");
const [box, words, places] = ["input", "span", "p"].map((tag) => part.querySelector(tag));
const later = afterPause(0, () => {}); // if they cannot be fetched, each comes up by itself
let copies = [];

/** Only those on screen: a key never decides what the reviewer was not told of. */
export const chosenCopies = () => (box.checked ? copies : []);

export function showCopies(item, { year, report }) {
  draw([]);
  const find = async (ask) => {
    await settled(); // or one that was just decided would pass for not reviewed
    draw(await ask(`/api/passages/${item.passage.id}/copies`, { topic: item.topic, year, report }));
  };
  later(item && find);
}

export const toggleCopies = () => part.hidden || box.click();

function draw(found) {
  const place = (one, at) => [at > 0 && "; ", el("a", { href: addressOf(one), title: one.report.name }, [one.report.year ?? one.report.name, pageName(one)].filter(Boolean).join(", "))];
  copies = found;
  part.hidden = !found.length;
  words.textContent = `Decide ${counted(found.length, "identical passage")} of this company too`;
  places.replaceChildren(...found.slice(0, MOST_NAMED).flatMap(place).filter(Boolean), found.length > MOST_NAMED ? " and more" : "");
}

box.addEventListener("change", () => box.blur()); // or it would take the keys
