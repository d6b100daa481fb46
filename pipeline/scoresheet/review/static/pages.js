// Moving pages between games, and removing them.

import { markCorners } from "./corners.js";
import { $, html, onSubmit, openDialog, reporting } from "./elements.js";
import { offerUndo } from "./log.js";
import { filters, nameOf } from "./queue.js";
import { get, post } from "./server.js";

const dialog = $("#pages-dialog");

/** `done` gets the game that a page ends in, if any. */
export async function showPages(pages, from, done) {
  const { games } = await get(`queue?${new URLSearchParams({ words: filters().words, round: filters().round })}`);
  const others = games.filter((game) => game.id !== from);
  const finish = (game) => (dialog.close(), done(game));
  $("#page-list").replaceChildren(...pages.map((page) => item(page, from, others, finish)));
  Object.assign($("#remove-game"), { hidden: !from, onclick: remover(`games/${from}`, finish) });
  openDialog(dialog);
}

const remover = (path, finish) => reporting(async () => {
  offerUndo(await post(`${path}/remove`));
  await finish();
});

function item(page, from, others, finish) {
  const form = html("form", {},
    html("label", {}, "Move to",
      html("select", { name: "to" },
        new Option("A game of its own", "new"),
        from && new Option("No game", "none"),
        ...others.map((game) => new Option(`${game.id}: ${nameOf(game)}`, game.id)))),
    html("button", {}, "Move"));
  onSubmit(form, async (fields) => finish((await post(`pages/${page.id}/game`, { to: fields.get("to") })).game));
  const undo = async () => finish((await post("undo", { edit: page.edit })).game);
  return html("li", {},
    page.state !== "typed" && html("img", { src: `api/pages/${page.id}/picture?v=${page.version}`, alt: "" }),
    html("p", {}, html("b", {}, page.label), " ", html("span", { class: "quiet" }, page.problem || page.name)),
    ["read", "typed"].includes(page.state) && form,
    page.state !== "typed" && html("button", { onclick: reporting(() => markCorners(page, finish)) }, "Mark the grid's corners"),
    html("button", { onclick: remover(`pages/${page.id}`, finish) }, "Remove this page"),
    page.edit && html("button", { onclick: reporting(undo) }, "Undo the last change to this page"));
}
