// The start page: recent events, a new one, and quitting.

import { $, html, onSubmit, reporting } from "./elements.js";
import { get, post } from "./server.js";

const enter = async (path, body) => location.assign((await post(path, body)).url);

function entry({ name, folder, used }) {
  return html("li", {}, html("button", { onclick: reporting(() => enter("events/open", { folder })) },
    html("b", {}, name),
    html("span", { class: "quiet small" }, new Date(used * 1000).toLocaleDateString(undefined, { dateStyle: "medium" })),
    html("span", { class: "folder quiet small" }, folder)));
}

async function list() {
  const { home, events } = await get("events");
  $("#home").textContent = home;
  $("#recent").hidden = !events.length;
  $("#recent ul").replaceChildren(...events.map(entry));
}

onSubmit($("#new"), (fields) => enter("events", Object.fromEntries(fields)));
onSubmit($("#elsewhere"), (fields) => enter("events/open", Object.fromEntries(fields)));
$("#quit").addEventListener("click", reporting(async () => {
  await post("quit");
  $("#start").hidden = $("#quit").hidden = true;
  $("#ended").hidden = false;
}));
// The Back button may show this page again without loading it.
window.addEventListener("pageshow", ({ persisted }) => persisted && reporting(list)());
await reporting(list)();
