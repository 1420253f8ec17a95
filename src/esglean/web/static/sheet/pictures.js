// Pictures of pages, fetched and decoded before they are needed.
import { get } from "../api.js";

const MOST_KEPT = 12; // decoded, each takes about 15 MB
const kept = new Map();
let wishes = [];
let isFetching = false;

/** Resolves to { image, width, height }, or to { why } there is none. */
export function pictureOf(report, page) {
  if (!page) return Promise.resolve({ why: "these passages came without a page." });
  const key = `${report}/${page}`;
  const picture = kept.get(key) ?? fetched(report, page).catch((error) => (kept.delete(key), { why: error.message }));
  kept.delete(key);
  kept.set(key, picture);
  if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value);
  return picture;
}

export const isAskedFor = (report, page) => kept.has(`${report}/${page}`);

/** One at a time: a browser has six connections, and a decision must find one free. */
export async function prefetch(places) {
  wishes = [...places];
  if (isFetching) return;
  isFetching = true;
  while (wishes.length) await pictureOf(...wishes.shift());
  isFetching = false;
}

async function fetched(report, page) {
  const about = await get(`/api/reports/${report}/pages/${page}/picture`);
  if (about.why) return about;
  const image = Object.assign(new Image(), { src: about.address, alt: `Page ${page}`, draggable: false });
  await new Promise((resolve, reject) => {
    image.onload = resolve;
    image.onerror = () => reject(new Error("it could not be fetched."));
  });
  await image.decode().catch(() => {}); // it only saves time later
  return { ...about, image };
}
