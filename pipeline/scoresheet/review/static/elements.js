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

/** Tell the other modules, such as that a game has changed. */
export const announce = (name) => document.dispatchEvent(new Event(name));

export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** Give a menu these [value, label] options, and keep what was chosen. */
export function setOptions(select, options) {
  const key = JSON.stringify(options);
  if (select.dataset.options === key) return; // Rebuilding an open menu would close it.
  select.dataset.options = key;
  const chosen = select.value;
  select.replaceChildren(...options.map(([value, label]) => new Option(label, value, false, `${value}` === chosen)));
}

const READING_MS_A_LETTER = 80;

export function say(text, bad = false, button = null) {
  const line = html("p", { class: bad && "bad", onclick: () => line.remove() }, text, button);
  $("#messages").append(line);
  setTimeout(() => line.remove(), Math.max(bad || button ? 9000 : 3500, READING_MS_A_LETTER * text.length));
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

/** A form is not sent again while it is being sent. */
export function onSubmit(form, action) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = true;
    await reporting(action)(new FormData(form));
    form.ariaBusy = null;
  });
}

// The second click of a double click would land on whatever the first one brought up, unseen.
// Not every phone counts taps, so theirs are timed.
const DOUBLE_TAP_MS = 300;
const FINGER_PIXELS = 24;
let lastTap = null;

export function ignoreDoubleClicks(except) {
  document.addEventListener("click", (event) => {
    if (!event.detail) return; // It came from the keyboard.
    const tapped = event.pointerType === "touch" && lastTap && event.timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS;
    const again = event.detail > 1 || (tapped && Math.hypot(event.x - lastTap.x, event.y - lastTap.y) < FINGER_PIXELS);
    lastTap = event;
    if (!again || event.target.closest(except)) return;
    event.preventDefault();
    event.stopPropagation();
  }, true);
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
