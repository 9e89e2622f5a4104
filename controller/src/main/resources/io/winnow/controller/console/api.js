const STORED = "winnow.authorization";

export const credentials = {
  present: () => sessionStorage.getItem(STORED) !== null,
  forget: () => sessionStorage.removeItem(STORED),
  /** With no user, the secret is a token. */
  remember(user, secret) {
    const pair = new TextEncoder().encode(`${user}:${secret}`);
    sessionStorage.setItem(STORED, user ? `Basic ${btoa(String.fromCharCode(...pair))}` : `Bearer ${encodeURI(secret.trim())}`);
  },
};

/** A template tag that escapes each value, so that a name stays one part of a path or query. */
export function url(parts, ...values) {
  return String.raw({raw: parts}, ...values.map(encodeURIComponent));
}

/** The parameters that have a value, with a leading question mark. */
export function query(parameters) {
  const given = Object.entries(parameters).filter(([, value]) => value);
  return given.length ? `?${new URLSearchParams(given)}` : "";
}

/** JSON in which a number that JavaScript would round or respell keeps its text, as its rawJSON. */
export function parseExactly(text) {
  return JSON.parse(text, (key, value, context) =>
    typeof value === "number" && context && String(value) !== context.source ? JSON.rawJSON(context.source) : value);
}

/** Rejects with an Error that has the server's message, and its status. */
export async function call(method, path, {body, type = "application/json", headers = {}, signal, parse = JSON.parse} = {}) {
  const sent = {...headers, "X-Requested-With": "console"};
  if (body) sent["Content-Type"] = type;
  if (credentials.present()) sent.Authorization = sessionStorage.getItem(STORED);
  let response, text;
  try {
    response = await fetch(path, {method, body, headers: sent, signal, cache: "no-store"});
    text = await response.text();
  } catch (cause) {
    throw signal?.aborted ? cause : new Error("The controller does not answer. Check that it is running.", {cause});
  }
  if (response.ok) return parse(text);
  if (response.status === 401) dispatchEvent(new Event("signed-out"));
  const ours = response.headers.get("Content-Type")?.startsWith("application/json");
  const message = ours ? JSON.parse(text).error : `The answer was ${response.status} ${response.statusText}.`;
  throw Object.assign(new Error(message), {status: response.status});
}

export const get = (path, signal) => call("GET", path, {signal});
