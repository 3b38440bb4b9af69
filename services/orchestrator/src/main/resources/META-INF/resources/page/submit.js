// The form that takes an instance.
import { offer, postJson } from "./api.js";
import { byId, element, report } from "./dom.js";
import { edit, noteSent, pointAt } from "./draft.js";

const EXAMPLE = `define i1 @src(i32 %x) {
  %moved = shl i32 2, %x
  %met = and i32 %moved, 16
  %hit = icmp ne i32 %met, 0
  ret i1 %hit
}

define i1 @tgt(i32 %x) {
  %hit = icmp eq i32 %x, 3
  ret i1 %hit
}
`;

/** Each submission is a batch of its own, so that it never counts as a part of somebody else's burst. */
function envelope(instance, discover) {
  const id = `page-${crypto.getRandomValues(new BigUint64Array(1))[0].toString(36)}`;
  const options = { proposer: byId("proposer").value, profit: byId("profit").value, discover };
  return {
    id, batch: id, source: byId("name").value.trim() || "the page", instance,
    options: byId("reuse").checked ? options : { ...options, reuse: false },
  };
}

function refused(error, instance) {
  if (error.discoverable) {
    byId("lone").hidden = false;
    byId("discover").focus();
  } else {
    report(error.line ? new Error(error.message.replace(/^instance:(\d+)/, "Line $1")) : error);
    if (error.line && !byId("submit").hidden && byId("instance").value === instance) {
      pointAt(error.line);
    }
  }
}

/** One pair opens its job, and several their list. Whoever has gone on meanwhile gets a link instead. */
async function submit(discover) {
  const instance = byId("instance").value;
  const leaving = new AbortController();
  let left = false;
  addEventListener("hashchange", () => (left = true), { signal: leaving.signal });
  report(null);
  byId("lone").hidden = byId("sent").hidden = true;
  byId("generalize").ariaDisabled = "true";
  byId("sending").textContent = "Sending…";
  try {
    const { id, pairs } = await postJson("jobs", envelope(instance, discover));
    const [view, key] = pairs.length === 1 ? ["job", pairs[0].job] : ["submission", id];
    noteSent(key, instance);
    if (left || byId("instance").value !== instance) {
      byId("sent").replaceChildren("Your submission has arrived. ", element("a", { href: `#${view}/${key}` }, "Show it"));
      byId("sent").hidden = false;
    } else {
      location.hash = `${view}/${key}`;
    }
  } catch (error) {
    refused(error, instance);
  } finally {
    leaving.abort();
    byId("generalize").ariaDisabled = null;
    byId("sending").textContent = "";
  }
}

byId("submit").addEventListener("submit", (event) => {
  event.preventDefault();
  if (!byId("generalize").ariaDisabled) {
    submit(event.submitter === byId("discover"));
  }
});

byId("instance").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    byId("submit").requestSubmit();
  }
});

byId("sent").addEventListener("click", () => (byId("sent").hidden = true));
byId("example").addEventListener("click", () => edit(EXAMPLE));

offer.then(({ model }) => {
  if (model) {
    byId("proposer").append(element("option", { value: "llm" }, `llm: ${model}`));
    byId("proposers").hidden = false;
  }
}, report);
