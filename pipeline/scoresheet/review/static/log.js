// The list of corrections, of one game or of all, from which any can be undone.

import { $, announce, html, openDialog, reporting, say } from "./elements.js";
import { post } from "./server.js";

const dialog = $("#log-dialog");

export const undoAnywhere = reporting(async (edit) => {
  await post("undo", { edit });
  announce("game-changed");
});

/** Say what an edit did, with a button that takes it back. */
export const offerUndo = ({ id, description }) =>
  say(`${description[0].toUpperCase()}${description.slice(1)}.`, false, html("button", { onclick: () => undoAnywhere(id) }, "Undo"));

export function showLog(title, edits, undo) {
  $("h2", dialog).textContent = title;
  $("#log").replaceChildren(...edits.toReversed().map((edit) =>
    html("li", {},
      html("b", {}, `${edit.id}`),
      html("span", { class: "quiet small" }, new Date(edit.time).toLocaleString([], { dateStyle: "short", timeStyle: "short" })),
      html("span", { class: `what ${edit.undone ? "undone" : ""}` }, edit.description),
      !edit.undone && html("button", { onclick: () => (dialog.close(), undo(edit.id)) }, edit.stands ? "Undo" : "Redo"))));
  if (!edits.length) $("#log").append(html("li", { class: "quiet" }, "None yet."));
  openDialog(dialog);
  dialog.scrollTop = 0;
}
