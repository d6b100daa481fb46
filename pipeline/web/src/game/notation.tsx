// Moves in the person's own piece letters, or in figurines.

import type { Step } from "../api";
import { site } from "../event/state";
import { language } from "../language";
import { remembered } from "../remembered";
import { game } from "./state";

const [STANDARD, FIGURINES] = ["PNBRQK", "♟♞♝♜♛♚"];

export const pieces = remembered("pieces", "auto");
export const ownLetters = () => site.value?.letters[language.value] ?? [...STANDARD];

function letters() {
  const [own, sheets] = [ownLetters(), site.value?.letters[game.value?.language ?? ""]];
  const isOther = sheets && `${sheets}` !== `${own}`;
  return pieces.value === "figurines" || (pieces.value === "auto" && isOther) ? [...FIGURINES] : own;
}

export const spelled = (move: string) =>
  game.value?.kind === "chess"
    ? move.replace(/[NBRQK]/g, (letter) => letters()[STANDARD.indexOf(letter)] ?? letter)
    : move;

export function MoveText({ text }: { text: string }) {
  const [, before, figurine, after] = /^(.*?)([♚-♟]?)([^♚-♟]*)$/.exec(spelled(text)) ?? [];
  return (
    <span class="san">
      {before}
      {figurine && <span class="figurine">{figurine}</span>}
      {after}
    </span>
  );
}

export const numberOf = (step: Step) => `${step.number}${step.side ? "…" : "."}`;
