// What the overview offers: filling in a missing board, and changes to many games at once.

import { ask, field } from "./ask.js";
import { $, announce, reporting, say } from "./elements.js";
import { showLog } from "./log.js";
import { filters } from "./queue.js";
import { get, post } from "./server.js";

export const undoAnywhere = reporting(async (edit) => {
  await post("undo", { edit });
  announce("game-changed");
});

function boardsFromFiles() {
  const { round, section } = filters();
  return ask({
    title: "Boards from the files",
    note: "For the games that have no board yet. The log can undo it.",
    fields: [field("Go by", "source", { tag: "select", wide: true },
      new Option("Their names, such as R2B7.jpg", "names"), new Option("Their order: the first sheet is the first free board", "order"))],
    button: "Set the boards",
  }, async ({ source }) => {
    for (const note of (await post("stack", { source, round, section })).slice(0, 3)) say(note);
    announce("game-changed");
  });
}

const actions = {
  "#from-files": boardsFromFiles,
  "#open-whole-log": async () => showLog("Corrections to all games", await get("log"), undoAnywhere),
};
for (const [button, action] of Object.entries(actions)) $(button).addEventListener("click", reporting(action));
