// The open game, where the person is in it, and what they have filled in but not yet accepted.

import { batch, computed, signal } from "@preact/signals";
import { api, data, type Game, type Row, type Schema, type Step } from "../api";
import { overview } from "../event/state";
import { adjust, route } from "../route";
import { isDone } from "../words";

export const game = signal<Game>();
/** The changes that the server has yet to answer. */
export const waiting = signal(0);
export const isOutdated = signal(false);
export const typed = signal("");
export const mistake = signal("");
export const isInserting = signal(false);
/** Where what was typed or played can be several moves. */
export const either = signal<Schema["BoardMove"][]>([]);
export const previewed = signal<string>();
export const isAtHeader = signal(false);
/** What a narrow screen shows above the questions. */
export const pane = signal<"board" | "sheet" | "moves">("board");

interface Draft {
  /** What is typed for the board. */
  board?: string;
  pairing?: number;
  result?: string;
  tags?: Record<string, string>;
}

export const draft = signal<Draft>({});
/** The questions that have been on the screen. Only those can be accepted. */
export const seen = signal<ReadonlySet<string>>(new Set());

export function fillIn(change: Draft) {
  [draft.value, mistake.value] = [{ ...draft.value, ...change }, ""];
}

export const steps = computed(() => game.value?.steps ?? []);
export const doubts = computed(() => steps.value.filter((step) => step.flagged));
export const keyOf = (step: Step) => `${step.ply} ${step.move} ${step.cells[0]?.cell}`;

/** It may lie past the end, while a move that was added there is searched. */
export const wantedPly = computed(() => Number(route.value.move) || (doubts.value[0]?.ply ?? steps.value.length));
export const current = computed(() => steps.value[Math.min(Math.max(wantedPly.value, 1), steps.value.length) - 1]);

export function goTo(ply: number) {
  batch(() => {
    [isInserting.value, either.value, mistake.value, isAtHeader.value] = [false, [], "", false];
    previewed.value = undefined;
    adjust({ move: `${Math.max(ply, 1)}` });
  });
}

export const stepBy = (plies: number) => goTo(Math.min((current.value?.ply ?? 1) + plies, steps.value.length));

export function toDoubt(direction: 1 | -1) {
  const [ply, all] = [current.value?.ply ?? 0, direction > 0 ? doubts.value : doubts.value.toReversed()];
  const target = all.find((step) => (step.ply - ply) * direction > 0) ?? all[0];
  if (target) goTo(target.ply);
}

export const fetchGame = (id: number) => data(api.GET("/api/games/{game}", { params: { path: { game: id } } }));

/** Show a game, unless the person has gone on to another. */
export function show(next: Game) {
  if (`${next.id}` !== route.value.game) return;
  batch(() => {
    if (next.id !== game.value?.id) {
      [draft.value, seen.value, typed.value, mistake.value] = [{}, new Set(), "", ""];
      [isInserting.value, either.value, pane.value] = [false, [], "board"];
      isAtHeader.value = Boolean(next.questions.board) && !route.value.move;
    }
    [game.value, isOutdated.value] = [next, false];
  });
}

const folded = (text: string) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

/** The boards that fit what is typed: a number, or a part of a name. Free ones come first. */
export const fittingBoards = computed(() => {
  const [asked, text] = [
    game.value?.questions.board,
    folded(draft.value.board ?? game.value?.board ?? "").replace(/^0+/, ""),
  ];
  const fits = (row: Row) =>
    /^[\d.]+$/.test(text) ? row.board === text : folded(`${row.first} ${row.second}`).includes(text);
  const isTaken = (row: Row) => Number(asked?.taken.includes(row.pairing ?? 0));
  return (text && asked ? asked.boards.filter(fits) : []).toSorted((one, other) => isTaken(one) - isTaken(other));
});

export const chosenBoard = computed(() => {
  const [asked, { board, pairing }] = [game.value?.questions.board, draft.value];
  if (board?.trim() && !pairing) return fittingBoards.value.length === 1 ? fittingBoards.value[0] : undefined;
  return asked?.boards.find((row) => row.pairing === (pairing ?? asked.likely));
});

/** The pairings' result is shown but not sent: the server compares it with the sheets. */
export const listedResult = computed(() => chosenBoard.value?.result.replace("*", ""));
export const chosenResult = computed(
  () =>
    game.value?.questions.result && (draft.value.result ?? (listedResult.value || game.value.questions.result.likely)),
);

/** What accepting would send now, and whether that leaves no question. */
export const accepting = computed(() => {
  const [open, shown, { board, result, tags: names }] = [game.value, seen.value, draft.value];
  const asked = open?.questions;
  const plies = doubts.value.filter((step) => shown.has(keyOf(step))).map((step) => step.ply);
  // A board's result in the pairings settles whether the game ends, so that question must have been seen too.
  const settlesUnseen = listedResult.value && asked?.result?.finding && !shown.has("result");
  const isBoardShown = board || draft.value.pairing || shown.has(`board ${asked?.board?.likely}`);
  const pairing = isBoardShown && !settlesUnseen ? chosenBoard.value?.pairing : undefined;
  const isFree = pairing && !asked?.board?.taken.includes(pairing);
  const tags: Record<string, string> = {};
  if (chosenResult.value && (result !== undefined || (shown.has("result") && !listedResult.value))) {
    tags.Result = chosenResult.value;
  }
  for (const [name, value] of Object.entries(
    asked?.names ? { ...(shown.has("names") && asked.names.tags), ...names } : {},
  )) {
    if (value.trim() !== open?.fields.find((field) => field.name === name)?.value) tags[name] = value;
  }
  const unseen = doubts.value.length - plies.length;
  const hasResult = !asked?.result?.finding || tags.Result || (pairing && listedResult.value);
  return {
    body: { plies, pairing, tags },
    isEmpty: !(plies.length || pairing || Object.keys(tags).length),
    unseen,
    finishes: Boolean(!unseen && !asked?.others.length && (!asked?.board || isFree) && hasResult),
  };
});

/** The next one of the list that has a question. */
export const nextToCheck = computed(() => {
  const rows = overview.value?.rows ?? [];
  const at = rows.findIndex((row) => row.id === game.value?.id);
  return [...rows.slice(at + 1), ...rows].find((row) => row.status === "review" && row.id !== game.value?.id);
});

export const isFinished = computed(() => Boolean(game.value && isDone(game.value)));
