// The stored rules, searched as the user types. The search is kept while a rule is looked at.
import { getJson, patiently } from "./api.js";
import { element, report, title } from "./dom.js";
import { countSites } from "./family.js";
import { describeCosts, objection } from "./rule.js";

const DOMAINS = ["integer", "float", "vector", "memory", "branch"];
const GROUPS = { "": "standing", withheld: "being proved again, or withheld", retracted: "retracted" };

const query = element("input", { id: "search", type: "search", maxLength: 1000, placeholder: "such as icmp xor, or an id" });
const domain = element("select", { id: "domain" },
  element("option", { value: "" }, "any"), DOMAINS.map((name) => element("option", {}, name)));
const group = element("select", { id: "group" }, Object.entries(GROUPS).map(([value, name]) => element("option", { value }, name)));

const sort = element("select", { id: "sort" }, ["sites", "id"].map((name) => element("option", {}, name)));

const counted = (number, noun) => number > 0 && `${number} ${noun}${number === 1 ? "" : "s"}`;

const entry = ({ rule, ...state }) => element("li", {},
  element("a", { href: `#rule/${rule.id}` }, element("code", {}, rule.text)),
  element("div", { className: "quiet" }, [
    rule.domain, counted(countSites(state.sites), "site"), counted(rule.members?.length, "relative"),
    rule.everyWidth && "every width", describeCosts(rule.costs),
  ].filter(Boolean).join(" · ")),
  objection(state) && element("div", { className: "bad" }, objection(state).split("\n")[0]));

export function showCatalogue(view, signal) {
  const list = element("ul", { id: "rules" });
  const count = element("p", { id: "count", role: "status", className: "quiet" });
  const notice = element("p", { id: "withheld", className: "panel", hidden: true },
    "Some rules are being proved again, or are withheld. Choose them under Show.");
  const more = element("button", { hidden: true }, "Show more");
  let loading = new AbortController();

  async function load(after) {
    loading.abort();
    loading = new AbortController();
    const filters = Object.entries({ q: query.value, domain: domain.value, sort: sort.value, after }).filter(([, value]) => value);
    if (group.value) {
      filters.push([group.value, true]);
    }
    const wanted = AbortSignal.any([signal, loading.signal]);
    const page = await patiently(() => getJson(`rules?${new URLSearchParams(filters)}`, wanted), wanted);
    const entries = page.items.map(entry);
    list.replaceChildren(...(after ? list.children : []), ...entries);
    count.textContent = `Rules shown: ${list.children.length}`;
    Object.assign(more, { hidden: !page.next, onclick: () => load(page.next).catch(report) });
    report(null);
    if (after) {
      entries[0]?.querySelector("a").focus();
    }
  }

  query.oninput = domain.onchange = group.onchange = sort.onchange = () => load().catch(report);
  view.append(
    title("Rules"),
    element("search", { className: "row" },
      element("label", {}, "Search ", query), element("label", {}, "Domain ", domain), element("label", {}, "Show ", group),
      element("label", {}, "Sort by ", sort)),
    notice, count, list, more);
  return Promise.all([
    load(),
    patiently(() => getJson("rules?withheld=true&limit=1", signal), signal).then(({ items }) => (notice.hidden = items.length === 0)),
  ]);
}
