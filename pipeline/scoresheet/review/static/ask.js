// One small dialog for every short question: a few fields, and what to do with them.

import { $, html, onSubmit, openDialog } from "./elements.js";

const dialog = $("#ask-dialog");
let act = null;

/** A labelled field. `wide` takes a whole line, and any other option is an attribute of the input. */
export const field = (label, name, { wide, tag = "input", ...attributes } = {}, ...children) =>
  html("label", { class: wide && "wide" }, label, html(tag, { name, autocomplete: "off", ...attributes }, ...children));

/**
 * Resolves, once the dialog has closed, to what `action` made of the fields, or to undefined if it was cancelled.
 * A failure of `action` is shown in the dialog, which stays open.
 */
export function ask({ title, note, fields = [], button = "Save", grave = false }, action = (values) => values) {
  $("h2", dialog).textContent = title;
  $(".note", dialog).replaceChildren(note ?? "");
  $(".fields", dialog).replaceChildren(...fields.filter(Boolean));
  Object.assign($("[type=submit]", dialog), { textContent: button, className: grave ? "primary grave" : "primary" });
  openDialog(dialog);
  if (grave) $("[data-close]", dialog).focus();
  return new Promise((resolve) => {
    let made;
    act = async (values) => {
      made = await action(Object.fromEntries(values));
      dialog.close();
    };
    dialog.addEventListener("close", () => resolve(made), { once: true });
  });
}

onSubmit($("form", dialog), (values) => act(values));
