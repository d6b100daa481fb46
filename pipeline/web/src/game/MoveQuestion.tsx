// One move: its handwriting beside our reading, and the other moves that it could be.

import { Check } from "lucide-preact";
import { type Game, pictureOf, type Step } from "../api";
import { capital, t, worded } from "../language";
import { Button } from "../ui/controls";
import { answer, play, wasPlayed } from "./answers";
import { MoveText, numberOf, spelled } from "./notation";
import { Shown } from "./Shown";
import { current, either, goTo, isInserting, keyOf, previewed } from "./state";

const MOST_OFFERED = 4;

export function Crops({ game, step }: { game: Game; step: Step }) {
  return (
    <div class="crops">
      {step.cells.map(({ page: id, cell }) => {
        const page = game.pages.find((one) => one.id === id);
        return page && <img key={id} src={pictureOf(page, `cells/${cell}`)} alt={t("The move as it is written")} />;
      })}
      {!(step.cells.length || game.outdated) && <span class="quiet">{t("Not on a sheet")}</span>}
    </div>
  );
}

export const WasPlayed = ({ step }: { step: Step }) =>
  step.illegal && (
    <Button class="link" onClick={() => wasPlayed(step)}>
      {t("{move} was played, though it is illegal", { move: step.illegal })}
    </Button>
  );

function Candidates({ step, isCurrent }: { step: Step; isCurrent: boolean }) {
  return (
    <div class="candidates">
      {step.candidates.slice(0, MOST_OFFERED).map(({ move, text }, index) => (
        <button
          type="button"
          key={move}
          class={index ? "" : "reading"}
          onClick={() => answer(step.ply, "move", move)}
          onPointerEnter={() => isCurrent && Object.assign(previewed, { value: move })}
          onPointerLeave={() => Object.assign(previewed, { value: undefined })}
        >
          <MoveText text={text} />
          {step.fixed && <Check size={16} aria-label={t("Checked")} />}
        </button>
      ))}
    </div>
  );
}

export function Either() {
  return (
    <div class="either">
      <span>{t("Which do you mean?")}</span>
      {either.value.map((one, index) => (
        <button type="button" key={one.move} onClick={() => play([one])}>
          <kbd>{index + 1}</kbd> <MoveText text={one.move} />
          <small class="quiet">
            {one.origin}–{one.target}
          </small>
        </button>
      ))}
    </div>
  );
}

export function MoveQuestion({ game, step }: { game: Game; step: Step }) {
  const isCurrent = step === current.value;
  const notes = [
    step.illegal && t("The sheet seems to have {move}, which is not legal here.", { move: step.illegal }),
    step.note && !step.illegal && capital(worded(step.note, spelled)),
    step.draw_offer && t("A draw was offered."),
    step.claim && t("A draw may be claimed after this move: {rule}", { rule: t(step.claim) }),
    ...step.comments,
  ].filter(Boolean);
  return (
    <Shown
      id={keyOf(step)}
      class={`move ${step.flagged ? "doubt" : ""} ${isCurrent ? "current" : ""}`}
      label={`${numberOf(step)} ${spelled(step.text)}`}
      onSelect={() => goTo(step.ply)}
    >
      <b class="number">{numberOf(step)}</b>
      <Crops game={game} step={step} />
      <Candidates step={step} isCurrent={isCurrent} />
      {isCurrent && isInserting.value ? (
        <p class="remark">{t("Type or play the move that is missing before this one.")}</p>
      ) : (
        notes.length > 0 && (
          <p class="remark">
            {notes.join(" · ")} {isCurrent && <WasPlayed step={step} />}
          </p>
        )
      )}
    </Shown>
  );
}
