// The text box. Its text outlasts a reload, and whatever replaces it can be taken back.
import { byId } from "./dom.js";

const box = byId("instance");
const kept = (name) => sessionStorage.getItem(`foldsmith-${name}`) ?? "";

function keep(name, text) {
  try {
    sessionStorage.setItem(`foldsmith-${name}`, text);
  } catch {
    // A text past the browser's quota is past the server's limit too.
  }
}

function show(text, replaced) {
  Object.assign(box, { value: text, ariaInvalid: null });
  keep("draft", text);
  keep("replaced", replaced);
  byId("restore").hidden = replaced.trim() === "";
  box.focus();
}

/** Opens the form with another text. */
export function edit(text) {
  location.hash = "new";
  show(text, box.value === text || box.value.trim() === "" ? kept("replaced") : box.value);
}

/** Selects a line, counted from 1, and brings it into sight. */
export function pointAt(line) {
  const lines = box.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
  box.ariaInvalid = "true";
  box.focus();
  box.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  box.scrollTop = (line - 1) * parseFloat(getComputedStyle(box).lineHeight) - box.clientHeight / 2;
}

/** Remembers a text as it was written, under the id of its submission or of its only job. */
export function noteSent(id, text) {
  keep("sent-as", id);
  keep("sent", text);
}

export const sentAs = (id) => (kept("sent-as") === id ? kept("sent") : undefined);

box.addEventListener("input", () => {
  box.ariaInvalid = null;
  keep("draft", box.value);
});
byId("restore").addEventListener("click", () => show(kept("replaced"), box.value));
show(kept("draft"), kept("replaced"));
