// The picture of a page, upright, with the cells of the game's moves marked on it.

import { $, html, reporting, svg } from "./elements.js";
import { get } from "./server.js";

const layouts = new Map();
let drawn = null;
let latest = 0;

/** A page's size and cells. They change only when its corners are marked, which changes `version`. */
export async function layoutOf(page) {
  const address = `pages/${page.id}?v=${page.version}`;
  if (!layouts.has(address)) layouts.set(address, await get(address));
  return layouts.get(address);
}

/** Fill an svg element with a page, turned clockwise. Returns the group to draw on, in the page's pixels. */
export function drawPage(element, page, { width, height }, quarterTurns) {
  const [x, y] = [[0, 0], [height, 0], [width, height], [0, width]][quarterTurns];
  const overlay = svg("g");
  element.setAttribute("viewBox", quarterTurns % 2 ? `0 0 ${height} ${width}` : `0 0 ${width} ${height}`);
  element.setAttribute("preserveAspectRatio", "xMidYMin");
  element.replaceChildren(
    svg("g", { transform: `translate(${x} ${y}) rotate(${90 * quarterTurns})` },
      svg("image", { href: `api/pages/${page.id}/picture?v=${page.version}`, width, height }), overlay),
  );
  return overlay;
}

/** Show the page that holds the step, in the copy that is already shown, unless one is `chosen`. */
export async function drawSheet(game, step, goTo, chosen = null) {
  const scans = game.pages.filter((page) => page.state !== "typed");
  const turn = ++latest;
  $("#game").classList.toggle("sheetless", !scans.length);
  if (!scans.length) return;
  const holding = scans.filter((page) => step?.cells.some((cell) => cell.page === page.id));
  const shown = scans.find((page) => page.id === drawn?.id);
  const page = chosen ?? holding.find((page) => page.copy === shown?.copy) ?? shown ?? holding[0] ?? scans[0];
  const tabs = scans.map((other) =>
    html("button", {
      "aria-pressed": `${other === page}`, title: other.name,
      onclick: reporting(() => ($("#stage").focus(), drawSheet(game, step, goTo, other))),
    }, other.label));
  $("#tabs").replaceChildren(...(tabs.length > 1 ? tabs : []));
  const layout = await layoutOf(page);
  if (turn !== latest) return;
  if (drawn?.id !== page.id || drawn.layout !== layout) {
    drawn = { id: page.id, layout, overlay: drawPage($("#sheet"), page, layout, layout.quarter_turns) };
  }
  drawn.overlay.replaceChildren(...game.steps.flatMap((other) =>
    other.cells.filter((cell) => cell.page === page.id && layout.cells[cell.cell]).map((cell) =>
      svg("polygon", {
        points: layout.cells[cell.cell].join(" "),
        class: `${other.flagged ? "flagged" : ""} ${other === step ? "current" : ""}`,
        onclick: () => goTo(other.ply),
      }))));
}
