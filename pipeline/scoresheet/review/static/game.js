// The open game: where the reviewer is in it, and the corrections that they make.

import { drawBoard } from "./board.js";
import { $, html, onSubmit, openDialog, reporting, save, say } from "./elements.js";
import { drawChoices, drawMoves, drawQuestion } from "./question.js";
import { chipText, nameOf, placeOf } from "./queue.js";
import { get, post } from "./server.js";
import { drawSheet } from "./sheet.js";
import { editTags } from "./tags.js";

export let game = null;
let ply = 1;
let inserting = false;
let busy = false;
let choices = [];
let enterPicks = false;
let drawing = 0;

const step = () => game.steps[ply - 1];
const announce = (name) => document.dispatchEvent(new Event(name));
const doubtFrom = (start) => game.steps.find((other) => other.flagged && other.ply >= start)?.ply;

/** Show a game, at a ply or else at its first doubt. */
export function show(next, at) {
  game = next?.pages.length ? next : null;
  $("#game").hidden = !game;
  if (!game) return;
  $("#title").textContent = nameOf(game);
  $("#state").className = `chip ${game.status}`;
  $("#state").textContent = chipText(game);
  $("#subtitle").textContent = [game.event, placeOf(game)].filter(Boolean).join(" · ");
  $("#undo").disabled = !game.edits.some((edit) => edit.stands);
  $("#copy").disabled = $("#download").disabled = !game.text;
  goTo(at ?? doubtFrom(1) ?? game.steps.length);
}

/** Take up a change that was made elsewhere, and stay at the same place. */
export async function reload() {
  const latest = await get(`games/${game.id}`);
  if (!busy && latest.id === game?.id && latest.revision >= game.revision) show(latest, ply);
}

export function goTo(target, insert = false) {
  ply = Math.min(Math.max(target, 1), game.steps.length);
  inserting = insert;
  $("#typed").value = "";
  if (!$("dialog[open]") && !document.activeElement.closest("#queue, #bar")) $("#stage").focus({ preventScroll: true });
  drawQuestion(game, step(), inserting);
  drawMoves(game, step(), goTo);
  drawChoicesAndBoard();
  reporting(drawSheet)(game, step(), goTo);
}

export const stepBy = (plies) => goTo(ply + plies);

export function toDoubt(direction) {
  const doubts = game.steps.filter((other) => other.flagged).map((other) => other.ply);
  const target = direction > 0 ? doubtFrom(ply + 1) ?? doubts[0] : doubts.findLast((at) => at < ply) ?? doubts.at(-1);
  if (target) goTo(target);
}

export const pick = (index) => choices[index]?.pick();
export const accept = () => enterPicks && pick(0);

function offer(offered, enter, preview) {
  [choices, enterPicks] = [offered, enter];
  drawChoices(choices, enter, preview);
}

const drawChoicesAndBoard = reporting(async () => {
  const [here, turn] = [step(), ++drawing];
  const candidates = inserting ? [] : here.candidates;
  let position = null;
  const draw = (shown) => position && drawBoard(position, { shown, play });
  const finished = !here.move && game.status === "ready";
  offer([
    ...(finished ? [{ text: "Next game to review", pick: () => announce("next-game") }] : []),
    ...candidates.map((candidate) => ({ ...candidate, pick: () => play([candidate.move]) })),
    ...(here.faulty ? [{ text: "No move is hidden", pick: acceptFaults }] : []),
    ...here.results.map((result) => ({ text: result.replaceAll("1/2", "½"), pick: () => setTags({ Result: result }) })),
  ], finished || candidates.length > 0, draw);
  position = await get(`games/${game.id}/board/${ply}?v=${game.revision}`);
  if (turn !== drawing) return;
  draw(candidates[0]?.move);
  // This only saves time, so its failure is left for the answer itself to report.
  if (here.flagged) post(`games/${game.id}/ahead`, { ply }).catch(() => {});
});

function play(moves) {
  if (moves.length > 1) offer(moves.map((move) => ({ text: move, pick: () => play([move]) })), true);
  else correct(inserting ? "insert" : "move", moves[0]);
}

/** One change at a time: a key pressed while the game is searched must not accept a move unseen. */
async function change(path, body, place) {
  if (busy) return;
  const { id, revision } = game;
  busy = document.body.classList.toggle("busy", true);
  try {
    const next = await post(`games/${id}/${path}`, { revision, ...body });
    if (game?.id === id) show(next, place(next));
  } catch (error) {
    if (error.status === 409) show(await get(`games/${id}`), ply);
    throw error;
  } finally {
    busy = document.body.classList.toggle("busy", false);
    announce("game-changed");
  }
}

const correct = reporting((action, move) => {
  const [at, wasDoubt] = [ply, step().flagged];
  return change("moves", { action, ply, move }, (next) => {
    if (action === "delete") return at;
    if (action === "end") return undefined;
    // Someone who answers doubts wants the next doubt; someone who steps through wants the next ply.
    return wasDoubt ? next.steps.find((other) => other.flagged && other.ply > at)?.ply : at + 1;
  });
});

const saveTags = (tags) => change("tags", { tags }, () => ply);
const setTags = reporting(saveTags);
const acceptFaults = reporting(() => change("faults", {}, () => undefined));

/** Go back to the first ply that the undoing changes. */
const undo = reporting((edit) => change("undo", { edit }, (next) => {
  const differs = (other, index) => other.move !== game.steps[index]?.move || other.fixed !== game.steps[index]?.fixed;
  return next.steps.find(differs)?.ply ?? ply;
}));

function showLog() {
  $("#log").replaceChildren(...game.edits.toReversed().map((edit) =>
    html("li", {},
      html("span", { class: "quiet small" }, new Date(edit.time).toLocaleString([], { dateStyle: "short", timeStyle: "short" })),
      html("span", { class: `what ${edit.undone ? "undone" : ""}` }, edit.description),
      edit.stands && html("button", { onclick: () => ($("#log-dialog").close(), undo(edit.id)) }, "Undo"))));
  if (!game.edits.length) $("#log").append(html("li", { class: "quiet" }, "None yet."));
  openDialog($("#log-dialog"));
}

async function copy() {
  if (navigator.clipboard) await navigator.clipboard.writeText(game.text);
  else {
    // A phone reaches the page over plain HTTP, where there is no clipboard API.
    const area = document.body.appendChild(html("textarea", {}, game.text));
    area.select();
    document.execCommand("copy");
    area.remove();
  }
  say("Copied.");
}

const actions = {
  "#back": () => stepBy(-1),
  "#forward": () => stepBy(1),
  "#earlier-doubt": () => toDoubt(-1),
  "#later-doubt": () => toDoubt(1),
  "#insert": () => goTo(ply, !inserting),
  "#delete": () => correct("delete"),
  "#end": () => correct("end"),
  "#undo": () => undo(),
  "#open-log": showLog,
  "#open-tags": () => editTags(game, saveTags),
  "#copy": copy,
  "#download": () => save(new Blob([game.text]), game.file_name),
};
for (const [button, action] of Object.entries(actions)) $(button).addEventListener("click", reporting(action));

onSubmit($("#typing"), () => ($("#typed").value.trim() ? play([$("#typed").value.trim()]) : accept()));
