import { useEffect, useRef } from "preact/hooks";
import type { Game } from "../api";
import { t } from "../language";
import { resultText } from "../words";
import { MoveText, numberOf } from "./notation";
import { current, goTo } from "./state";

const CLAIM_MARKS: Record<string, string> = { "threefold repetition": "3×", "fifty moves": "50" };

export function Moves({ game }: { game: Game }) {
  const list = useRef<HTMLElement>(null);
  useEffect(
    () => list.current?.querySelector("[aria-current=true]")?.scrollIntoView({ block: "center" }),
    [current.value],
  );
  return (
    <nav ref={list} class="moves repeats" aria-label={t("Moves")}>
      {game.steps.map((step, index) => (
        <button
          type="button"
          key={step.ply}
          tabIndex={step === current.value ? 0 : -1}
          class={`${step.flagged ? "flagged" : ""} ${step.fixed ? "fixed" : ""}`}
          aria-current={step === current.value}
          title={step.move ? undefined : t("The end of the game")}
          onClick={() => goTo(step.ply)}
        >
          {step.move && !(step.side && index) && <span class="number">{numberOf(step)}</span>}
          {step.move ? <MoveText text={step.text} /> : <b>{resultText(game.result) || "…"}</b>}
          {step.claim && <sup title={t(step.claim)}>{CLAIM_MARKS[step.claim] ?? "="}</sup>}
        </button>
      ))}
    </nav>
  );
}
