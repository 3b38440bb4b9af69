// Shows the view that the address names: #new, #rules, #rule/ID or #job/ID.
import { getJson } from "./api.js";
import { showCatalogue } from "./catalogue.js";
import { byId, report, title } from "./dom.js";
import { followJob } from "./job.js";
import { objection, ruleView } from "./rule.js";
import "./submit.js";

async function showRule(view, signal, id) {
  view.append(title("A stored rule"));
  const stored = await getJson(`rules/${encodeURIComponent(id)}?withheld=true`, signal);
  view.append(ruleView(stored.rule, stored.instance, [], objection(stored)));
}

const VIEWS = new Map([["rules", showCatalogue], ["rule", showRule], ["job", followJob]]);
let leaving = new AbortController();

function route() {
  leaving.abort();
  leaving = new AbortController();
  const [name, id = ""] = location.hash.slice(1).split("/");
  const show = VIEWS.get(name);
  report(null);
  byId("submit").hidden = show !== undefined;
  byId("view").replaceChildren();
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = (link.hash === "#rules") === name.startsWith("rule") ? "page" : null;
  }
  show?.(byId("view"), leaving.signal, id).catch(report);
  (show ? document.querySelector("#view h2") : byId("instance")).focus();
}

addEventListener("hashchange", route);
route();
