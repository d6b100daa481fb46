// All of a game's questions as one form, with the field for a move and the button that accepts them.

import { ArrowRight, Check, CircleCheck, CornerDownLeft, Download } from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { Game } from "../api";
import { capital, t, tn, worded } from "../language";
import { openGame } from "../route";
import { Button } from "../ui/controls";
import { accept, onward, takeOffer, takeTyped } from "./answers";
import { BoardQuestion, NamesQuestion, OtherQuestion, ResultQuestion } from "./GameQuestions";
import { Either, MoveQuestion } from "./MoveQuestion";
import { MoveMenu } from "./menus";
import { numberOf, spelled } from "./notation";
import {
  accepting,
  current,
  doubts,
  either,
  fetchGame,
  isAtHeader,
  isFinished,
  isInserting,
  isOutdated,
  mistake,
  nextToCheck,
  show,
  typed,
  waiting,
} from "./state";

function MainButton() {
  const { isEmpty, finishes, unseen, body } = accepting.value;
  const where = onward();
  if (typed.value.trim()) return <Submit icon={CornerDownLeft} text={t("Use this")} />;
  if (isEmpty && isFinished.value) {
    const text = { next: t("Next game"), list: t("Back to the boards"), download: t("Download PGN") }[where];
    return <Submit icon={where === "download" ? Download : ArrowRight} text={text} />;
  }
  if (isEmpty && !doubts.value.length) {
    return (
      <>
        <button type="submit" hidden />
        <Button class="main" icon={ArrowRight} onClick={() => openGame(nextToCheck.value?.id ?? null)}>
          {t("Leave it for later")}
        </Button>
      </>
    );
  }
  let text = t("Accept");
  if (unseen && body.plies.length)
    text = tn("Accept the {count} move shown", "Accept the {count} moves shown", body.plies.length);
  else if (finishes && where !== "download")
    text = where === "next" ? t("Accept, and next game") : t("Accept, and finish");
  return <Submit icon={Check} text={text} isWaiting={isEmpty || waiting.value > 0} />;
}

const Submit = ({ icon, text, isWaiting }: { icon: typeof Check; text: string; isWaiting?: boolean }) => (
  <Button type="submit" class="main primary" icon={icon} aria-disabled={isWaiting} aria-keyshortcuts="Enter">
    {text}
  </Button>
);

function Answering({ game }: { game: Game }) {
  const step = current.value;
  const hint = isInserting.value ? t("The missing move") : step?.move ? t("Another move") : t("Next move, or result");
  return (
    <div class="answering">
      {either.value.length > 0 && <Either />}
      {mistake.value && (
        <p class="error" role="alert">
          {mistake.value}
        </p>
      )}
      <label class="typing">
        <b>{step && numberOf(step)}</b>
        <input
          id="typed"
          aria-label={hint}
          placeholder={hint}
          value={typed.value}
          maxLength={40}
          autocomplete="off"
          autocapitalize="none"
          autocorrect={"off" as never}
          spellcheck={false}
          onInput={(event) => {
            [typed.value, mistake.value, isAtHeader.value] = [event.currentTarget.value, "", false];
          }}
        />
      </label>
      {step && <MoveMenu game={game} step={step} />}
      <MainButton />
    </div>
  );
}

export const submit = () => (typed.value.trim() ? takeTyped() : either.value.length || accept());

export function Questions({ game }: { game: Game }) {
  const [{ board, result, names, others }, step] = [game.questions, current.value];
  const rows = game.steps.filter((one) => one.flagged || (one === step && one.move));
  useEffect(() => {
    if (!isAtHeader.value) document.querySelector(".question.current")?.scrollIntoView({ block: "nearest" });
  }, [step, isAtHeader.value]);
  return (
    <form
      class="questions"
      aria-busy={waiting.value > 0}
      onSubmit={(event) => {
        event.preventDefault();
        submit();
      }}
    >
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <div class="asked" tabIndex={0}>
        {isOutdated.value && (
          <p class="note">
            {t("This game has been changed elsewhere.")}
            <Button onClick={async () => show(await fetchGame(game.id))}>{t("Show it as it is now")}</Button>
          </p>
        )}
        {game.offer !== null && (
          <p class="note">
            {t("A longer search reads other moves from move {number} on.", { number: game.offer })}
            <Button onClick={takeOffer}>{t("Take them")}</Button>
          </p>
        )}
        {board && <BoardQuestion game={game} asked={board} />}
        {board && result && <ResultQuestion game={game} asked={result} />}
        {rows.map((one) => (
          <MoveQuestion key={one.ply} game={game} step={one} />
        ))}
        {others.map((one) => (
          <OtherQuestion key={JSON.stringify(one.note)} game={game} asked={one} />
        ))}
        {isFinished.value && (
          <p class="all-well">
            <CircleCheck aria-hidden="true" /> {game.steps.length > 1 ? t("No move is in doubt.") : t("Result only")}
          </p>
        )}
        {names && <NamesQuestion game={game} asked={names} />}
        {!board && result && <ResultQuestion game={game} asked={result} />}
        {game.warnings.map((one) => (
          <p key={JSON.stringify(one)} class="note">
            {capital(worded(one, spelled))}
          </p>
        ))}
      </div>
      <Answering game={game} />
    </form>
  );
}
