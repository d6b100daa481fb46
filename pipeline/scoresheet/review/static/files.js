// Files in and out: adding scans, printing sheets and exporting.

import { $, count, onSubmit, openDialog, reporting, save, say, setOptions } from "./elements.js";
import { roundOptions } from "./queue.js";
import { request } from "./server.js";

let queue;

export function describeArchive(latest) {
  queue = latest;
  setOptions($("#upload-game"), kindOptions(queue.all_kinds));
  $("#limit").textContent = `Up to ${queue.upload_limit / 2 ** 20} MB a file.`;
}

export async function upload(files) {
  if (files.length) document.dispatchEvent(new Event("uploading"));
  let [added, known] = [0, 0];
  for (const file of files) {
    await reporting(async () => {
      const query = new URLSearchParams({ name: file.name, size: file.size, game: $("#upload-game").value });
      const body = file.size > queue.upload_limit ? null : file; // Its size is enough to have it refused.
      const receipt = await (await request(`uploads?${query}`, { method: "POST", body })).json();
      [added, known] = [added + receipt.added, known + receipt.known];
      for (const problem of receipt.problems) say(problem, true);
    })();
    document.dispatchEvent(new Event("game-changed"));
  }
  if (added) say(`${count(added, "file")} added.`);
  if (known) say(`${count(known, "file")} already in the archive.`);
}

/** The files under what was dropped, which may be folders. */
async function* filesUnder(entries) {
  for (const entry of entries) {
    if (entry.name.startsWith(".")) continue;
    if (entry.isFile) yield new Promise((resolve, reject) => entry.file(resolve, reject));
    const reader = entry.isDirectory && entry.createReader();
    for (let batch; reader && (batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length;) {
      yield* filesUnder(batch);
    }
  }
}

async function dropped(transfer) {
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  if (!entries.length) return upload([...transfer.files]);
  const files = [];
  for await (const file of filesUnder(entries)) files.push(file);
  return upload(files);
}

for (const button of ["#add", "#choose"]) $(button).addEventListener("click", () => $("#files").click());
$("#files").addEventListener("change", ({ target }) => {
  upload([...target.files]);
  target.value = "";
});
document.addEventListener("paste", ({ clipboardData }) => upload([...clipboardData.files]));
document.addEventListener("dragover", (event) => {
  if ($("dialog[open]") || !event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
document.addEventListener("dragleave", (event) => event.relatedTarget || document.body.classList.remove("dropping"));
document.addEventListener("drop", (event) => {
  if ($("dialog[open]")) return;
  event.preventDefault();
  document.body.classList.remove("dropping");
  reporting(dropped)(event.dataTransfer);
});

async function download(response, dialog) {
  save(await response.blob(), response.headers.get("Content-Disposition").match(/filename="(.*)"/)[1]);
  dialog.close();
  const summary = decodeURIComponent(response.headers.get("X-Summary"));
  if (summary) say(summary);
}

const kindOptions = (kinds) => kinds.map((kind) => [kind, kind[0].toUpperCase() + kind.slice(1)]);

$("#open-print").addEventListener("click", () => {
  setOptions($("#print-dialog [name=game]"), kindOptions(queue.all_kinds));
  openDialog($("#print-dialog"));
});
onSubmit($("#print-dialog form"), async (fields) => {
  const file = fields.get("pairings");
  fields.set("pairings", file.name);
  const query = new URLSearchParams([...fields].filter(([, value]) => value));
  await download(await request(`sheets?${query}`, { method: "POST", body: file }), $("#print-dialog"));
});

$("#open-export").addEventListener("click", () => {
  setOptions($("#export-dialog [name=round]"), roundOptions(queue));
  setOptions($("#export-dialog [name=game]"), kindOptions(queue.kinds));
  $("#export-dialog [name=game]").closest("label").hidden = queue.kinds.length < 2;
  openDialog($("#export-dialog"));
});
onSubmit($("#export-dialog form"), async (fields) => {
  await download(await request(`export?${new URLSearchParams(fields)}`), $("#export-dialog"));
});
