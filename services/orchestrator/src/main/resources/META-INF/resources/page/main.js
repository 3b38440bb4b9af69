// Shows the view that the address names: #new, #jobs, #job/ID, #submission/ID, #rules or #rule/ID.
import { getJson, patiently } from "./api.js";
import { showCatalogue } from "./catalogue.js";
import { byId, report, title } from "./dom.js";
import { followJob } from "./job.js";
import { showJobs, showSubmission } from "./jobs.js";
import { objection, ruleView } from "./rule.js";
import "./submit.js";

async function showRule(view, signal, id) {
  view.append(title("A stored rule"));
  const stored = await patiently(() => getJson(`rules/${encodeURIComponent(id)}?withheld=true`, signal), signal);
  view.append(ruleView(stored.rule, stored.instance, {
    subject: `rule=${stored.rule.id}`, sites: stored.sites, objection: objection(stored),
  }));
}

/** Each name has the list that it belongs to, which an address without an id shows, and perhaps a view of one item. */
const VIEWS = new Map([
  ["jobs", ["#jobs", showJobs]],
  ["job", ["#jobs", showJobs, followJob]],
  ["submission", ["#jobs", showJobs, showSubmission]],
  ["rules", ["#rules", showCatalogue]],
  ["rule", ["#rules", showCatalogue, showRule]],
]);

function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

let leaving = new AbortController();

function route() {
  leaving.abort();
  leaving = new AbortController();
  const [name, id = ""] = location.hash.slice(1).split("/");
  const [section = "#new", list, item] = VIEWS.get(name) ?? [];
  const show = (id && item) || list;
  report(null);
  byId("submit").hidden = show !== undefined;
  byId("view").replaceChildren();
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.hash === section ? "page" : null;
  }
  show?.(byId("view"), leaving.signal, decoded(id)).catch(report);
  (show ? document.querySelector("#view h2") : byId("instance")).focus();
}

addEventListener("hashchange", route);
route();
