// Calls to the orchestrator. Where one is refused for its token, the page asks for that and repeats the call.
import { byId, report } from "./dom.js";

const TOKEN = "foldsmith-token";
const OUTAGE_MILLIS = 1000;
const NO_ANSWER = "The server does not answer.";

byId("unlock").addEventListener("submit", (event) => {
  event.preventDefault();
  sessionStorage.setItem(TOKEN, byId("token").value.trim());
  event.target.reset();
  event.target.hidden = true;
});

const tokenGiven = () => new Promise((resolve) => byId("unlock").addEventListener("submit", resolve, { once: true }));

function askForToken(wasWrong) {
  byId("token-problem").textContent = wasWrong ? "That token was refused." : "";
  byId("unlock").hidden = false;
  byId("token").focus();
  return tokenGiven();
}

/** A call that was given up stays what it is. Any other failure of the connection gets words of our own. */
function lost(error) {
  throw error.name === "AbortError" ? error : new Error(NO_ANSWER);
}

/** The answer's text. Throws an error with the server's own words, and the other fields of its problem. */
async function call(path, options, unlock = askForToken) {
  const token = sessionStorage.getItem(TOKEN);
  const headers = { ...options.headers, ...(token && { Authorization: `Bearer ${token}` }) };
  const response = await fetch(`api/${path}`, { ...options, headers }).catch(lost);
  if (response.status === 401) {
    if (token === sessionStorage.getItem(TOKEN)) {
      await unlock(token !== null);
    }
    return call(path, options, unlock);
  } else if (!response.ok) {
    const problem = await response.json().catch(() => ({ detail: `The server answered ${response.status}.` }));
    throw Object.assign(new Error(problem.detail), problem, { status: response.status });
  }
  return response.text().catch(lost);
}

export const getText = (path, signal) => call(path, { signal });

export const getJson = async (path, signal) => JSON.parse(await getText(path, signal));

export async function postJson(path, body = {}) {
  const headers = { "Content-Type": "application/json" };
  return JSON.parse(await call(path, { method: "POST", headers, body: JSON.stringify(body) }));
}

const pause = (millis) => new Promise((resolve) => setTimeout(resolve, millis));

/** Loads through any time in which the server or its database is away. */
export async function patiently(load, signal) {
  for (let waited = false; ; waited = true) {
    try {
      const loaded = await load();
      if (waited) {
        report(null);
      }
      return loaded;
    } catch (error) {
      if (signal?.aborted || (error.message !== NO_ANSWER && !(error.status >= 500))) {
        throw error;
      }
      report(new Error(`${error.status ? `The server says: ${error.message}.` : NO_ANSWER} Trying again.`));
      await pause(OUTAGE_MILLIS);
    }
  }
}

/** Loads again and again, and shows each change, until show says that it is the last. */
export async function follow(load, show, signal, millis) {
  for (let shown = ""; ; await pause(millis)) {
    const state = await patiently(load, signal);
    if (JSON.stringify(state) !== shown && show(state)) {
      return;
    }
    shown = JSON.stringify(state);
  }
}

/** What the deployment can do. This alone is no reason to ask for the token. */
export const offer = patiently(async () => JSON.parse(await call("offer", {}, tokenGiven)));
