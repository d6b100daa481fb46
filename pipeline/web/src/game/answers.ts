// The changes that a person makes to the open game. They are made one after another, in the order given.

import type { paths } from "../../generated/api";
import { api, data, type Game, isOutdated as isRefusedAsOld, type Schema, type Step } from "../api";
import { overview, refresh } from "../event/state";
import { language, t, tn } from "../language";
import { openGame, route } from "../route";
import { save } from "../saving";
import { confirm } from "../ui/dialogs";
import { reasonOf, toast, withdrawUndo } from "../ui/toasts";
import { joined, playersOf } from "../words";
import { numberOf, spelled } from "./notation";
import {
  accepting,
  chosenBoard,
  current,
  doubts,
  draft,
  either,
  fetchGame,
  fillIn,
  game,
  goTo,
  isFinished,
  isInserting,
  mistake,
  nextToCheck,
  show,
  steps,
  typed,
  waiting,
  wantedPly,
} from "./state";

type Action = paths["/api/games/{game}/moves"]["post"]["requestBody"]["content"]["application/json"]["action"];
type Request = (open: Game, params: { path: { game: number } }) => Promise<{ data?: Game } | undefined>;

/** Figures that are a result. 0-0 is castling. */
const RESULT = /^(?!0-0(-0)?[+#]?$)([\d½=][\d½=/.,:\s–-]*|[+-][/:-]?[+-])$/;

let turn: Promise<unknown> = Promise.resolve();
/** The game that was last left by accepting it, so that this can be undone from the next. */
let left: Game | undefined;

/** Resolves to the changed game, or to nothing if it was refused, which is then shown. */
function change(request: Request): Promise<Game | undefined> {
  const asked = game.value;
  waiting.value++;
  const done = turn.then(async () => {
    const open = game.value?.id === asked?.id ? game.value : asked;
    if (!open) return;
    try {
      const next = (await request(open, { path: { game: open.id } }))?.data;
      if (next) show(next);
      return next;
    } catch (error) {
      if (isRefusedAsOld(error)) show(await fetchGame(open.id));
      if (`${open.id}` === route.value.game) mistake.value = reasonOf(error);
      else toast(joined(playersOf(open), reasonOf(error)), { isBad: true });
    } finally {
      waiting.value--;
      refresh();
    }
  });
  turn = done.catch(() => {});
  return done;
}

const placeOf = (step?: Step) => JSON.stringify(step?.cells ?? []);
const isOpen = (id?: number) => `${id}` === route.value.game;

/**
 * The person goes on to the next question at once, and may answer it while this one is searched.
 * `meaning` finds the move once the earlier answers are in.
 */
async function answerAt(ply: number, action: Action, meaning: (open: Game) => Promise<string | undefined>) {
  const [id, asked] = [game.value?.id, steps.value[ply - 1]];
  const onward = (wasDoubt = asked?.flagged) =>
    wasDoubt
      ? (doubts.value.find((step) => step.ply > ply) ?? doubts.value.find((step) => step.ply !== ply))?.ply
      : ply + 1;
  const goal = action === "move" || action === "insert" ? (onward() ?? ply) : ply;
  goTo(goal);
  let options: Schema["BoardMove"][] = [];
  const next = await change(async (open, params) => {
    if (asked?.cells.length && placeOf(open.steps[ply - 1]) !== placeOf(asked)) {
      throw new Error(t("The earlier answer has moved this one. Look at it again."));
    }
    const move = await meaning(open);
    options = either.value;
    const isSo = action === "move" && open.steps[ply - 1]?.fixed && open.steps[ply - 1]?.move === move;
    if (move === undefined || isSo) return isSo ? { data: open } : undefined;
    return api.POST("/api/games/{game}/moves", { params, body: { digest: open.digest, action, ply, move } });
  });
  if (!isOpen(id) || wantedPly.value !== goal || waiting.value || typed.value) return next;
  const told = mistake.value;
  const skipped = next?.questions.others.find((one) => one.kind === "skipped");
  goTo(next ? (skipped?.ply ?? (goal === ply && !asked?.flagged ? ply : (onward() ?? steps.value.length))) : ply);
  if (!next) [mistake.value, either.value, isInserting.value] = [told, options, action === "insert"];
  return next;
}

export const answer = (ply: number, action: Action, move = "") => answerAt(ply, action, async () => move);

/** Give the one move, or ask which of several is meant. */
export function play(moves: Schema["BoardMove"][]) {
  const [first, second] = moves;
  if (second) either.value = moves;
  else if (first && current.value) answer(current.value.ply, isInserting.value ? "insert" : "move", first.move);
}

export async function takeTyped() {
  const picked = /^[1-4]$/.test(typed.value.trim()) && current.value?.candidates[Number(typed.value) - 1];
  if (picked && !waiting.value) {
    typed.value = "";
    return play([{ move: picked.move, origin: null, target: "" }]);
  }
  const [text, id, ply] = [
    typed.value.trim(),
    game.value?.id,
    waiting.value ? wantedPly.value : (current.value?.ply ?? 1),
  ];
  typed.value = "";
  const next = RESULT.test(text)
    ? await giveResult(text)
    : await answerAt(ply, isInserting.value ? "insert" : "move", async (open) => {
        const moves = await meaningsOf(open.id, ply, text);
        if (moves.length === 1) return moves[0]?.move;
        if (typed.value || waiting.value > 1) throw new Error(t("{text} can be more than one move.", { text }));
        either.value = moves;
      });
  if (!next && isOpen(id) && !typed.value && !either.value.length && current.value?.ply === ply) typed.value = text;
}

/** Whether the person still means to end the game here, once told of the written moves that would go. */
async function mayEnd(ply: number) {
  const going = steps.value.slice(ply - 1).filter((step) => step.move).length + (game.value?.left_over ?? 0);
  const note = tn("{count} written move will be left out.", "{count} written moves will be left out.", going);
  return !going || confirm(t("End the game here?"), note, t("End the game"));
}

export async function endAt(ply: number) {
  if ((await mayEnd(ply)) && (await answer(ply, "end"))) goTo(ply);
}

export async function strikeOut(step: Step) {
  const next = await answer(step.ply, "delete");
  const [name, edit] = [`${numberOf(step)} ${spelled(step.text)}`.trim(), next?.edits.at(-1)?.id];
  if (next) toast(t("{name} is removed.", { name }), { undo: () => isOpen(next.id) && undo(edit) });
}

/** The legal moves that a text can be, also in the person's own letters. It throws if there is none. */
export function meaningsOf(id: number, ply: number, text: string) {
  const params = { path: { game: id, ply }, query: { text, language: language.value } };
  return data(api.GET("/api/games/{game}/meanings/{ply}", { params }));
}

export async function wasPlayed(step: Step) {
  const [move, note] = [
    step.illegal ?? "",
    t("The game ends before it. That move and the rest are kept as a comment."),
  ];
  if (await confirm(t("{move} was played, though it is illegal", { move }), note, t("End the game")))
    answer(step.ply, "played", move);
}

/** Names and a result that were given are the person's own word, and are kept whatever else is accepted. */
export async function keepDraft() {
  const { tags: typed, result } = draft.value;
  const known = Object.fromEntries(game.value?.fields.map(({ name, value }) => [name, value]) ?? []);
  const given = Object.entries({ ...typed, ...(result && { Result: result }) }).filter(
    ([name, value]) => value !== known[name],
  );
  if (!given.length) return true;
  const body = {
    tags: Object.fromEntries(given),
    seen: Object.fromEntries(given.map(([name]) => [name, known[name] ?? ""])),
  };
  const next = await change((_, params) => api.POST("/api/games/{game}/tags", { params, body }));
  if (isOpen(next?.id)) fillIn({ tags: undefined, result: undefined });
  return Boolean(next);
}

/** Where the game breaks off, a result also ends it there. */
async function giveResult(result: string) {
  const end = game.value?.complete ? undefined : steps.value.length;
  if (end && !(await mayEnd(end))) return;
  return change(({ revision }, params) =>
    api.POST("/api/games/{game}/accept", { params, body: { revision, plies: [], end, tags: { Result: result } } }),
  );
}

/** Where the main button leads once the game has no question left. */
export const onward = () => (nextToCheck.value ? "next" : overview.value?.paired ? "list" : "download");

export function goOn() {
  if (onward() === "download") downloadGame();
  else openGame(nextToCheck.value?.id ?? null);
}

/** The main button. Nothing is accepted while a search may change what is shown. */
export async function accept() {
  const [{ body, isEmpty, finishes }, revision] = [accepting.value, game.value?.revision ?? 0];
  if (waiting.value) return;
  if (game.value?.questions.board && draft.value.board?.trim() && !chosenBoard.value) {
    mistake.value = t("Choose the board first.");
    return;
  }
  if (isEmpty && isFinished.value) return goOn();
  if (isEmpty || (draft.value.board && chosenBoard.value && !body.pairing)) {
    const unseen = `.question.unseen${draft.value.board ? ":not(.which-board)" : ""}`;
    return document.querySelector(unseen)?.scrollIntoView({ block: "nearest" });
  }
  const goesOn = finishes && onward() !== "download";
  const next = await change((_, params) =>
    api.POST("/api/games/{game}/accept", { params, body: { revision, ...body } }),
  );
  if (!next || !isOpen(next.id)) return;
  draft.value = {};
  if (!(goesOn && isFinished.value)) return goTo(doubts.value[0]?.ply ?? steps.value.length);
  left = next;
  toast(t("{name} is ready.", { name: playersOf(next) }), { undo: undoLeft });
  goOn();
}

async function undoLeft() {
  const [id, edit] = [left?.id, left?.edits.at(-1)?.id];
  left = undefined;
  withdrawUndo();
  if (!id) return;
  const next = await data(api.POST("/api/games/{game}/undo", { params: { path: { game: id } }, body: { edit } }));
  if (!isOpen(id)) openGame(id);
  show(next);
}

export const canUndo = () => Boolean(left ?? game.value?.edits.some((edit) => edit.stands));

/** Make a change, and go to the first move that it has changed. */
async function changeAndFollow(request: Request) {
  const before = steps.value;
  withdrawUndo();
  const next = await change(request);
  const differs = (step: Step, at: number) => step.move !== before[at]?.move || step.fixed !== before[at]?.fixed;
  const first = isOpen(next?.id) && next?.steps.find(differs);
  if (first) goTo(first.ply);
}

export function undo(edit?: number) {
  const last = game.value?.edits.findLast((one) => one.stands)?.id ?? 0;
  if (!edit && left && (left.edits.at(-1)?.id ?? 0) > last) return undoLeft();
  return changeAndFollow(({ revision }, params) =>
    api.POST("/api/games/{game}/undo", { params, body: { edit, revision } }),
  );
}

export const redo = () =>
  changeAndFollow(({ revision }, params) => api.POST("/api/games/{game}/redo", { params, body: { revision } }));
export const takeOffer = () =>
  changeAndFollow(({ digest }, params) => api.POST("/api/games/{game}/offer", { params, body: { digest } }));

export function dismiss(kind: string) {
  const revision = game.value?.revision ?? 0;
  return change((_, params) => api.POST("/api/games/{game}/confirm", { params, body: { revision, kind } }));
}

export const setTag = (name: string, value: string) =>
  change(({ revision }, params) =>
    api.POST("/api/games/{game}/accept", { params, body: { revision, plies: [], tags: { [name]: value } } }),
  );

export async function join(other: number) {
  if (await change((_, params) => api.POST("/api/games/{game}/join", { params, body: { other } }))) openGame(other);
}

/** As it now is, whatever another tab has done to it. */
export async function latestText() {
  if (!(await keepDraft())) throw new Error(mistake.value);
  const latest = await fetchGame(game.value?.id ?? 0);
  if (!latest.text) throw new Error(t("This game has no moves."));
  return latest;
}

export async function downloadGame() {
  const { text, file_name } = await latestText();
  save(new Blob([text]), file_name);
  toast(t("Saved among your downloads: {name}", { name: file_name }));
}
