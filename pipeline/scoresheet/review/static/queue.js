// The list of games, with the pages that are in none and the boards that have no sheet.

import { $, count, html, setOptions } from "./elements.js";
import { get } from "./server.js";

export const STATUS = { review: "To review", ready: "Ready", unreadable: "Unreadable", pending: "Reading" };

export const nameOf = (game) =>
  game.first || game.second ? `${game.first || "?"} – ${game.second || "?"}` : game.page_name;

export const placeOf = (game) =>
  [game.round && `Round ${game.round}`, game.board && `Board ${game.board}`].filter(Boolean).join(" · ") ||
  `Game ${game.id}`;

export const chipText = (game) => (game.status === "review" ? count(game.doubts, "doubt") : STATUS[game.status]);

export const roundOptions = (queue) => [["", "All rounds"], ...queue.rounds.map((round) => [round, `Round ${round}`])];

/** The open game is asked about too, as the filters may leave it out. */
export function fetchQueue(open) {
  const filters = { open, words: $("#search").value, round: $("#round").value, status: $("#status").value };
  return get(`queue?${new URLSearchParams(Object.entries(filters).filter(([, value]) => value))}`);
}

let drawn = "";

export function drawQueue(queue, current, { openGame, openPage }) {
  const key = JSON.stringify([{ ...queue, progress: null, open: null }, current]);
  if (key === drawn) return; // Rebuilding the list would take the keyboard's focus from it.
  drawn = key;
  const statuses = Object.entries(STATUS).filter(([status]) => queue.counts[status] || status === $("#status").value);
  setOptions($("#round"), roundOptions(queue));
  setOptions($("#status"), [["", "All games"], ...statuses.map(([id, name]) => [id, `${name} (${queue.counts[id] ?? 0})`])]);
  $("#show-queue").textContent = queue.counts.review ? `Games (${queue.counts.review})` : "Games";
  $("#show-queue").classList.toggle("bad", queue.refused.length > 0);
  // One stop for Tab: the arrow keys move within the list.
  const stop = queue.games.find((game) => game.id === current) ?? queue.games[0];
  $("#games").replaceChildren(...queue.games.map((game) =>
    html("li", {}, html("button",
      { "aria-current": game.id === current, tabindex: game === stop ? 0 : -1, onclick: () => openGame(game.id) },
      html("b", {}, nameOf(game)),
      html("span", { class: "quiet small" }, placeOf(game), game.result !== "*" && ` · ${game.result.replaceAll("1/2", "½")}`),
      html("span", { class: `chip ${game.status}` }, chipText(game))))));
  const hidden = queue.found - queue.games.length;
  $("#more").textContent = hidden ? `${hidden} more: search, or choose a round.` : queue.found ? "" : "No games.";
  fold($("#loose"), `${count(queue.loose.length, "page")} in no game`, queue.loose.map((page) =>
    html("button", { onclick: () => openPage(page) }, html("b", {}, page.label), ` ${page.name}`)));
  fold($("#refused"), `${count(queue.refused.length, "file")} refused`, queue.refused);
  fold($("#missing"), `${count(queue.missing.length, "board")} missing`, queue.missing);
}

function fold(details, summary, items) {
  details.hidden = !items.length;
  $("summary", details).textContent = summary;
  $("ul", details).replaceChildren(...items.map((item) => html("li", {}, item)));
}

$("#games").addEventListener("keydown", (event) => {
  const item = event.target.closest("li");
  const next = { ArrowDown: item.nextElementSibling, ArrowUp: item.previousElementSibling }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  event.stopPropagation();
  next?.firstChild.focus();
});
