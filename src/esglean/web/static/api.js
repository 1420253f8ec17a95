// Calling the server. A failure is an Error whose message can be shown as it is.

export const UNREACHABLE = "The app does not answer. Check that `esglean serve` is still running.";

/** A path with a query, without the values that are empty. */
export function link(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => (value ?? "") !== "");
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}

/** `status` is 0 when there was no answer, and then a change may or may not have been made. */
export const failure = (message, status) => Object.assign(new Error(message), { status });

/** The Response, if it is a success. */
export async function request(method, url, body, options = {}) {
  const headers = { Accept: "application/json" };
  if (body !== undefined) headers["Content-Type"] = "application/json";
  let response;
  try {
    response = await fetch(url, { method, headers, body: JSON.stringify(body), ...options });
  } catch (error) {
    throw error.name === "AbortError" ? error : failure(UNREACHABLE, 0);
  }
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({}));
  throw failure(answer.error ?? `The app answered ${response.status}.`, response.status);
}

/** JSON as a value, and anything else, such as a piece of a page, as text. */
export async function call(method, url, body, options) {
  const response = await request(method, url, body, options);
  return response.headers.get("Content-Type")?.includes("json") ? response.json() : response.text();
}

export const get = (path, query, options) => call("GET", link(path, query), undefined, options);
export const post = (path, body, options) => call("POST", path, body, options);
