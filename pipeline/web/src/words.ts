// What games, boards, states and details are called.

import type { Row } from "./api";
import { t, tn } from "./language";

export const playersOf = (row: Row) =>
  row.first || row.second ? `${row.first || "?"} – ${row.second || "?"}` : row.file || t("Unnamed game");

export const roundText = (round: string) => round && t("Round {number}", { number: round });
export const boardText = (board: string) => board && t("Board {number}", { number: board });
export const joined = (...parts: (string | false | null | undefined)[]) => parts.filter(Boolean).join(" · ");
export const placeOf = (row: Row) => joined(roundText(row.round), row.section, boardText(row.board));
export const titleOf = (row: Row) => joined(placeOf(row), playersOf(row));

export const OUTCOMES = ["1-0", "1/2-1/2", "0-1"];

export const resultText = (result: string) =>
  result === "forfeit"
    ? t("Forfeit")
    : result
        .replace("*", "")
        .replaceAll("1/2", "½")
        .replace(/(?<=.)-(?=.)/, "–");

export const statusNames = (): Partial<Record<Row["status"], string>> => ({
  review: t("To check"),
  unreadable: t("Unreadable"),
  pending: t("Being read"),
  missing: t("No sheet yet"),
  ready: t("Ready"),
  result: t("Result only"),
  forfeit: t("Forfeit"),
});

export const statusOf = (row: Row) =>
  row.status === "review" ? tn("{count} question", "{count} questions", row.doubts) : statusNames()[row.status];

export const isDone = (row: Row) => ["ready", "result", "forfeit"].includes(row.status);

export const kindName = (kind: string) =>
  ({ chess: t("Chess"), othello: t("Othello"), xiangqi: t("Xiangqi") })[kind] ?? kind;

export function fieldName(tag: string): string {
  const [, side, detail] = /^(.+?)(Elo|FideId)$/.exec(tag) ?? [];
  if (side) return `${detail === "Elo" ? t("Rating") : t("FIDE ID")} (${fieldName(side)})`;
  const names: Record<string, string> = {
    White: t("White"),
    Black: t("Black"),
    Red: t("Red"),
    Result: t("Result"),
    Date: t("Date"),
    Event: t("Event"),
    Site: t("Venue"),
    Round: t("Round"),
    Board: t("Board"),
    Section: t("Section"),
    TimeControl: t("Time control"),
    FEN: t("Starting position"),
  };
  return names[tag] ?? tag;
}

export const exampleOf = (tag: string) =>
  ({ Date: t("yyyy.mm.dd"), Result: "1-0", TimeControl: "90+30", FEN: t("FEN, or a Chess960 number") })[tag];
