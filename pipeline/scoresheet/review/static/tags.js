// Editing a game's tags beside the pictures of its headers.

import { $, html, onSubmit, openDialog } from "./elements.js";
import { get } from "./server.js";

const dialog = $("#tags-dialog");
let shown, pairings, save;

export const headerPicture = (page) =>
  html("figure", {},
    html("figcaption", {}, page.label),
    html("img", { class: "header", src: `/api/pages/${page.id}/header?v=${page.version}`, alt: "The sheet's head and foot" }));

export async function editTags(game, onSave) {
  [shown, save] = [game.fields, onSave];
  pairings = await get(`games/${game.id}/pairings`);
  $("#headers").replaceChildren(...game.pages.filter((page) => page.starts_copy).map(headerPicture));
  $("#pairing-label").hidden = !pairings.length;
  $("#pairing").replaceChildren(new Option("", ""), ...pairings.map(({ name }, index) => new Option(name, index)));
  $("#tag-fields").replaceChildren(...game.fields.map(({ name, value, guess, example }) =>
    html("label", {}, name.replace(/(?<=[a-z])(?=[A-Z])/g, " "),
      html("input", {
        name, value, maxlength: 255, autocomplete: "off", list: guess && `guess-${name}`,
        placeholder: guess ? `perhaps ${guess}` : example,
      }),
      guess && html("datalist", { id: `guess-${name}` }, new Option(guess)))));
  openDialog(dialog);
}

$("#pairing").addEventListener("change", ({ target }) => {
  for (const input of $("#tag-fields").querySelectorAll("input")) {
    // The pairing's result is not copied: it is to be compared with the sheets.
    const paired = input.name === "Result" ? null : pairings[target.value]?.tags[input.name];
    input.value = paired ?? input.defaultValue;
  }
});

onSubmit($("form", dialog), async (fields) => {
  const changed = shown.filter(({ name, value }) => fields.get(name).trim() !== value);
  if (changed.length) await save(Object.fromEntries(changed.map(({ name }) => [name, fields.get(name)])));
  dialog.close();
});
