// The form that takes an instance.
import { postJson } from "./api.js";
import { byId, element, report } from "./dom.js";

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

/** One pair opens its job. Several are listed, each with its job or its refusal. */
async function submit() {
  report(null);
  byId("pairs").replaceChildren();
  const options = { proposer: byId("proposer").value, profit: byId("profit").value };
  const { pairs } = await postJson("jobs", {
    source: "the page",
    instance: byId("instance").value,
    options: byId("reuse").checked ? options : { ...options, reuse: false },
  });
  if (pairs.length === 1) {
    location.hash = `job/${pairs[0].job}`;
    return;
  }
  const entry = ({ job, refusal }) => refusal ?? element("a", { href: `#job/${job}` }, `Job ${job}`);
  byId("pairs").replaceChildren(...pairs.map((pair) => element("li", {}, entry(pair))));
}

byId("submit").addEventListener("submit", (event) => {
  event.preventDefault();
  submit().catch(report);
});

byId("instance").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    byId("submit").requestSubmit();
  }
});

byId("example").addEventListener("click", () => {
  byId("instance").value = EXAMPLE;
  byId("instance").focus();
});
