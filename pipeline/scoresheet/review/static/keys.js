// The keyboard. Plain letters spell moves, so the buttons' shortcuts take Alt.

import { $, html } from "./elements.js";
import { inOverview } from "./queue.js";
import { accept, game, goTo, pick, stepBy, takesResult, toDoubt } from "./game.js";

const press = (button) => $(button).click();

const GAME_KEYS = {
  ArrowLeft: () => stepBy(-1),
  ArrowRight: () => stepBy(1),
  ArrowUp: () => toDoubt(-1),
  ArrowDown: () => toDoubt(1),
  Home: () => goTo(1),
  End: () => goTo(Infinity),
  Insert: () => press("#insert"),
  Delete: () => press("#delete"),
};

function actionFor(event, { neighbour, search, showQueue }) {
  const { key, target } = event;
  if (event.altKey && !event.ctrlKey && /^Key[A-Z]$/.test(event.code)) {
    // On a Mac, Alt changes the key's letter; on a French keyboard, the code is another letter's.
    const button = $(`[data-key=${/^[a-z]$/.test(key) ? key.toUpperCase() : event.code.at(-1)}]`);
    return button && !button.closest(inOverview() ? "[hidden], #stage" : "[hidden]") && (() => button.click());
  }
  if (key === "Escape") return () => (game && showQueue(false), $("#stage").focus(), game && stepBy(0));
  const typing = target.matches("input, select") && (target.id !== "typed" || target.value);
  if (typing) return null;
  if (event.ctrlKey || event.metaKey) {
    const button = { z: event.shiftKey ? "#redo" : "#undo", y: "#redo" }[key.toLowerCase()];
    return button && game && !inOverview() && (() => press(button));
  }
  if (key === "?") return () => press("#open-help");
  if (key === "/") return search;
  if (inOverview()) return null;
  if (key === "PageUp" || key === "PageDown") return () => neighbour(key === "PageUp" ? -1 : 1);
  if (!game) return null;
  if (event.repeat && /^(Enter|Delete|\d)$/.test(key)) return () => {}; // A held key must not answer unseen doubts.
  if (key in GAME_KEYS) return GAME_KEYS[key];
  if (target.id === "typed") return null;
  if (key === "Enter") return !target.matches("button, summary") && accept;
  if (/^[1-9]$/.test(key) && !takesResult()) return () => pick(key - 1);
  if (/^\S$/u.test(key)) $("#typed").focus(); // The character then lands in the field.
  return null;
}

export function listenToKeys(commands) {
  document.addEventListener("keydown", (event) => {
    const action = !$("dialog[open]") && !event.isComposing && actionFor(event, commands);
    if (!action) return;
    event.preventDefault();
    action();
  });
  for (const button of document.querySelectorAll("[data-key]")) {
    button.title = `Alt+${button.dataset.key}`;
    button.setAttribute("aria-keyshortcuts", button.title);
    $("#alt-keys").append(
      html("dt", {}, html("kbd", {}, "Alt"), " ", html("kbd", {}, button.dataset.key)),
      html("dd", {}, button.textContent));
  }
}
