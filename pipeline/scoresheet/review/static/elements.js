// Building the page. Text is only ever added as text, so nothing from a sheet or a file can be markup.

export const $ = (selector, within = document) => within.querySelector(selector);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...children.filter(Boolean));
  return element;
}

export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** Give a menu these [value, label] options, and keep what was chosen. */
export function setOptions(select, options) {
  const key = JSON.stringify(options);
  if (select.dataset.options === key) return; // Rebuilding an open menu would close it.
  select.dataset.options = key;
  const chosen = select.value;
  select.replaceChildren(...options.map(([value, label]) => new Option(label, value, false, `${value}` === chosen)));
}

export function say(text, bad = false) {
  const line = html("p", { class: bad && "bad", onclick: () => line.remove() }, text);
  $("#messages").append(line);
  setTimeout(() => line.remove(), bad ? 9000 : 3500);
}

/** Wrap an action so that its failure is shown: in the open dialog, or else as a message. */
export const reporting = (action) => async (...values) => {
  const line = [...document.querySelectorAll("dialog[open] .error")].at(-1);
  line?.replaceChildren();
  try {
    await action(...values);
  } catch (error) {
    if (line?.closest("dialog").open) line.textContent = error.message;
    else say(error.message, true);
  }
};

export function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    reporting(action)(new FormData(form));
  });
}

export function openDialog(dialog) {
  $(".error", dialog)?.replaceChildren();
  if (!dialog.open) dialog.showModal();
}

export function save(blob, name) {
  const address = URL.createObjectURL(blob);
  html("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}
