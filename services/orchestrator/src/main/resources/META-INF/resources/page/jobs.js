// The submitted pairs and their jobs: all of them, or those of one submission. The list keeps itself up to date.
import { follow, getJson, postJson } from "./api.js";
import { badge, element, report, title } from "./dom.js";
import { edit, pointAt, sentAs } from "./draft.js";

const POLL_MILLIS = 1000;
const PAGE = 100;
const OPEN = ["queued", "running"];
const STATUSES = [...OPEN, "generalized", "unchanged", "invalid", "unprofitable", "unknown", "unsupported", "malformed", "failed", "cancelled"];

const query = element("input", { id: "job-search", type: "search", maxLength: 1000 });
const status = element("select", { id: "job-status" },
  element("option", { value: "" }, "any"), STATUSES.map((name) => element("option", {}, name)));

/** For a pair that was refused in a text which this tab has sent. */
function lineButton({ job, submission, summary }) {
  const line = Number(summary.match(/:(\d+): /)?.[1]);
  const onclick = () => {
    addEventListener("hashchange", () => pointAt(line), { once: true });
    edit(sentAs(submission));
  };
  return !job && line > 0 && sentAs(submission) && element("button", { onclick }, `Show line ${line}`);
}

function entryView(entry, linked) {
  const { job, submission, batch = submission, name, submitted, status, summary } = entry;
  return element("li", {},
    element("div", { className: "row" },
      badge(status),
      job ? element("a", { href: `#job/${job}` }, name) : name,
      lineButton(entry),
      element("time", { className: "quiet", dateTime: submitted }, new Date(submitted).toLocaleString()),
      linked && element("a", { href: `#submission/${encodeURIComponent(batch)}` }, "submission")),
    summary && element("code", { className: "candidate" }, summary));
}

/** Adds a list to the view. Calling what it gives starts the list anew, with the filters as they are then. */
function jobList(view, signal, filters, onShown = () => {}) {
  const list = element("ul", { id: "jobs" });
  const count = element("p", { id: "count", role: "status", className: "quiet" });
  const more = element("button", { hidden: true }, "Show more");
  view.append(count, list, more);
  let following = new AbortController();

  async function load(pages, wanted) {
    const items = [];
    let after = "";
    for (let page = 0; page < pages && after !== undefined; page++) {
      const chosen = Object.entries({ ...filters(), limit: PAGE, after }).filter(([, value]) => value);
      const loaded = await getJson(`jobs?${new URLSearchParams(chosen)}`, wanted);
      items.push(...loaded.items);
      after = loaded.next;
    }
    return { items, after };
  }

  /** An entry that has not changed stays in place, and so keeps the focus. */
  function show({ items, after }) {
    const shown = Map.groupBy(list.children, (row) => row.entry);
    const rows = items.map((item) => shown.get(JSON.stringify(item))?.shift()
      ?? Object.assign(entryView(item, !filters().submission), { entry: JSON.stringify(item) }));
    [...shown.values()].flat().forEach((row) => row.remove());
    rows.forEach((row, index) => list.children[index] === row || list.insertBefore(row, list.children[index]));
    count.textContent = `Pairs shown: ${items.length}`;
    more.hidden = !after;
    onShown(Boolean(after) || items.some((item) => OPEN.includes(item.status)));
  }

  return function start(pages = 1) {
    following.abort();
    following = new AbortController();
    const wanted = AbortSignal.any([signal, following.signal]);
    more.onclick = () => start(pages + 1).catch(report);
    return follow(() => load(pages, wanted), show, wanted, POLL_MILLIS);
  };
}

export function showJobs(view, signal) {
  view.append(
    title("Jobs"),
    element("search", { className: "row" }, element("label", {}, "Name ", query), element("label", {}, "Status ", status)));
  const start = jobList(view, signal, () => ({ q: query.value, status: status.value }));
  query.oninput = status.onchange = () => start().catch(report);
  return start();
}

export function showSubmission(view, signal, id) {
  const onclick = () => postJson(`submissions/${encodeURIComponent(id)}/cancellation`).catch(report);
  const cancel = element("button", { id: "cancel", hidden: true, onclick }, "Cancel what has not ended");
  view.append(element("div", { className: "row" }, title("Submission"), element("span", { className: "quiet" }, id), cancel));
  return jobList(view, signal, () => ({ submission: id }), (open) => (cancel.hidden = !open))();
}
