// Calls to the orchestrator. Where one is refused for its token, the page asks for that and repeats the call.
import { byId } from "./dom.js";

const TOKEN = "foldsmith-token";

byId("unlock").addEventListener("submit", (event) => {
  event.preventDefault();
  sessionStorage.setItem(TOKEN, byId("token").value.trim());
  event.target.reset();
  event.target.hidden = true;
});

function askForToken(wasWrong) {
  byId("token-problem").textContent = wasWrong ? "That token was refused." : "";
  byId("unlock").hidden = false;
  byId("token").focus();
  return new Promise((resolve) => byId("unlock").addEventListener("submit", resolve, { once: true }));
}

/** Throws an error with the server's own words, and its status. */
async function call(path, options) {
  const token = sessionStorage.getItem(TOKEN);
  const headers = { ...options.headers, ...(token && { Authorization: `Bearer ${token}` }) };
  const response = await fetch(`api/${path}`, { ...options, headers });
  if (response.status === 401) {
    if (token === sessionStorage.getItem(TOKEN)) {
      await askForToken(token !== null);
    }
    return call(path, options);
  } else if (!response.ok) {
    const problem = await response.json().catch(() => ({ detail: `The server answered ${response.status}.` }));
    throw Object.assign(new Error(problem.detail), { status: response.status });
  }
  return response;
}

export const getJson = async (path, signal) => (await call(path, { signal })).json();

export const getText = async (path, signal) => (await call(path, { signal })).text();

export async function postJson(path, body) {
  const headers = { "Content-Type": "application/json" };
  return (await call(path, { method: "POST", headers, body: JSON.stringify(body) })).json();
}
