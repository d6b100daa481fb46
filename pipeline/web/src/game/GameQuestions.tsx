// The questions about a whole game: its board, its result, its players, and whatever else is wrong.

import { type Game, pictureOf, type Row, type Schema } from "../api";
import { PlayerNames } from "../event/PlayerNames";
import { addFiles } from "../event/uploading";
import { capital, t, worded } from "../language";
import { openGame } from "../route";
import { Button, Field } from "../ui/controls";
import { openDialog } from "../ui/dialogs";
import { exampleOf, fieldName, joined, OUTCOMES, placeOf, playersOf, resultText, titleOf } from "../words";
import { answer, dismiss, endAt, join, setTag } from "./answers";
import { DetailsDialog } from "./DetailsDialog";
import { Crops, WasPlayed } from "./MoveQuestion";
import { spelled } from "./notation";
import { PagesDialog } from "./PagesDialog";
import { Shown } from "./Shown";
import {
  chosenBoard,
  chosenResult,
  current,
  draft,
  fillIn,
  fittingBoards,
  goTo,
  isAtHeader,
  listedResult,
  pane,
  typed,
} from "./state";

const MOST_FITTING = 6;

function toHeader(event: Event) {
  isAtHeader.value = true;
  if ((event.target as Element).matches("img")) pane.value = "sheet";
}

const noteOf = (question: Schema["Question"]) => capital(worded(question.note, spelled));

function Header({ game, part = "head" }: { game: Game; part?: "head" | "header" }) {
  const page = game.pages.find((one) => one.state === "read");
  return page ? (
    <img class={`cut-out ${part}`} src={pictureOf(page, part)} alt={t("The head and foot of the sheet")} />
  ) : null;
}

const Dismissal = ({ question, as = "link" }: { question: Schema["Question"]; as?: string }) =>
  question.confirmation ? (
    <Button class={as} onClick={() => dismiss(question.kind)}>
      {capital(t(question.confirmation))}
    </Button>
  ) : null;

function typeBoard(text: string) {
  const isResult = /^\d-/.test(text);
  fillIn({ board: isResult ? "" : text, pairing: undefined });
  if (!isResult) return;
  typed.value = text;
  document.getElementById("typed")?.focus();
}

export function BoardQuestion({ game, asked }: { game: Game; asked: Schema["BoardQuestion"] }) {
  const [chosen, text] = [chosenBoard.value, draft.value.board];
  const others = fittingBoards.value.filter((row) => row !== chosen).slice(0, MOST_FITTING);
  const where = (row: Row) => (game.round ? placeOf({ ...row, round: "" }) : placeOf(row));
  return (
    <Shown id={`board ${asked.likely}`} class="doubt which-board" label={t("Which board?")} onSelect={toHeader}>
      <Header game={game} />
      <div class="row">
        <Field
          id="board-number"
          label={t("Which board?")}
          placeholder={chosen?.board ?? t("No. or name")}
          value={text ?? ""}
          enterKeyHint="done"
          onInput={(event) => typeBoard(event.currentTarget.value)}
        />
        <output class={chosen ? "reading" : "quiet"}>
          {chosen ? (
            <>
              <b>{playersOf(chosen)}</b>
              <small>{joined(where(chosen), resultText(chosen.result))}</small>
            </>
          ) : (
            <>
              {text?.trim() && !others.length && t("No such board.")}
              {asked.finding.kind === "no_board" && <Dismissal question={asked.finding} as="" />}
            </>
          )}
        </output>
      </div>
      {others.length > 0 && (
        <div class="options">
          {others.map((row) => (
            <Button key={row.pairing} onClick={() => fillIn({ pairing: row.pairing ?? undefined })}>
              {joined(where(row), playersOf(row))}
            </Button>
          ))}
        </div>
      )}
      <p class="remark">
        {chosen && asked.taken.includes(chosen.pairing ?? 0) && <b>{t("That board has a game already.")} </b>}
        {asked.finding.kind === "no_board"
          ? chosen && text === undefined && <Dismissal question={asked.finding} />
          : noteOf(asked.finding)}
      </p>
    </Shown>
  );
}

export function ResultQuestion({ game, asked }: { game: Game; asked: Schema["ResultQuestion"] }) {
  const [chosen, { finding }] = [chosenResult.value, asked];
  const results = [...new Set([...OUTCOMES, ...asked.claimed, asked.likely ?? "", listedResult.value ?? ""])].filter(
    Boolean,
  );
  const isPlain = !finding || finding.kind === "no_ending";
  return (
    <Shown id="result" class={finding ? "doubt" : ""} label={t("Result")} onSelect={() => goTo(game.steps.length)}>
      {!game.questions.board && <Header game={game} part="header" />}
      {!isPlain && <p>{noteOf(finding)}</p>}
      <div class="results">
        <h3>{t("Result")}</h3>
        {results.map((result) => (
          <Button
            key={result}
            class={result === chosen ? "reading" : ""}
            aria-pressed={result === chosen}
            onClick={() => fillIn({ result })}
          >
            {resultText(result)}
          </Button>
        ))}
        <input
          aria-label={t("Another result")}
          placeholder={t("Other")}
          maxLength={20}
          value={results.includes(draft.value.result ?? "") ? undefined : draft.value.result}
          onInput={(event) => fillIn({ result: event.currentTarget.value.trim() || undefined })}
        />
      </div>
      <p class="remark">
        {draft.value.result === undefined && listedResult.value ? (
          t("As in the pairings. Check that the game ends here.")
        ) : finding?.kind === "no_ending" ? (
          <Button class="link" onClick={() => dismiss(finding.kind)}>
            {t("The game ends here, and its result is not known")}
          </Button>
        ) : (
          finding && <Dismissal question={finding} />
        )}
      </p>
    </Shown>
  );
}

export function NamesQuestion({ game, asked }: { game: Game; asked: Schema["NamesQuestion"] }) {
  const tags = { ...asked.tags, ...draft.value.tags };
  const set = (name: string, value: string) => fillIn({ tags: { ...draft.value.tags, [name]: value } });
  const free = Object.values(tags).includes(asked.owner) ? [] : game.sides.filter((side) => !tags[side]);
  return (
    <Shown id="names" class="names" label={t("Players")} onSelect={toHeader}>
      <Header game={game} />
      <div class="fields">
        {[...game.sides, "Date"].map((name) => (
          <Field
            key={name}
            label={fieldName(name)}
            list={name === "Date" ? undefined : "players"}
            placeholder={exampleOf(name)}
            value={tags[name]}
            onInput={(event) => set(name, event.currentTarget.value)}
          />
        ))}
      </div>
      {asked.owner && (
        <div class="options">
          {free.map((side) => (
            <Button key={side} onClick={() => set(side, asked.owner)}>
              {fieldName(side)}: {asked.owner}
            </Button>
          ))}
        </div>
      )}
      <PlayerNames />
    </Shown>
  );
}

/** None of these has a likely answer, so each takes a press of its own. */
export function OtherQuestion({ game, asked }: { game: Game; asked: Schema["Question"] }) {
  const end = game.steps.at(-1);
  const breaks = asked.topic === "break" && end;
  const isCurrent = breaks && current.value === end;
  const ply = asked.ply || (breaks ? end.ply : 0);
  const pages = () => openDialog(<PagesDialog pages={game.pages} game={game} />);
  const note = asked.kind === "shared_board" ? t("This board has another game too.") : noteOf(asked);
  return (
    <Shown
      id={asked.kind}
      class={`doubt other ${isCurrent ? "current" : ""}`}
      label={note}
      onSelect={() => ply && goTo(ply)}
    >
      {breaks && end.cells.length > 0 && <Crops game={game} step={end} />}
      {["copies", "tag", "pairing", "board"].includes(asked.topic) && <Header game={game} />}
      <p>{note}</p>
      {breaks && asked.kind !== "unreadable" && (
        <p class="quiet">{t("Type or play the next move, or type the result.")}</p>
      )}
      <div class="options">
        {asked.kind === "skipped" && (
          <Button onClick={() => answer(asked.ply, "skipped")}>{t("The move was skipped")}</Button>
        )}
        {breaks && end.ply > 1 && <Button onClick={() => endAt(end.ply)}>{t("The game ends here")}</Button>}
        {asked.values.map((value) => (
          <Button key={value} onClick={() => setTag(asked.tag, value)}>
            {value || "–"}
          </Button>
        ))}
        {asked.rivals.map((row) => (
          <>
            <Button onClick={() => openGame(row.id)}>{t("Look at {name}", { name: titleOf(row) })}</Button>
            <Button onClick={() => join(row.id)}>{t("They are the same game")}</Button>
          </>
        ))}
        <Dismissal question={asked} as="" />
        {(breaks || asked.topic === "picture") && game.pages.some((page) => page.state !== "typed") && (
          <Button onClick={() => addFiles({ round: game.round, section: game.section })}>{t("Add a page")}</Button>
        )}
        {(["picture", "copies"].includes(asked.topic) || asked.kind === "unreadable") && (
          <Button onClick={pages}>{t("Pages of this game")}</Button>
        )}
        {["pairing", "board"].includes(asked.topic) && (
          <Button onClick={() => openDialog(<DetailsDialog game={game} />)}>{t("Names and details")}</Button>
        )}
        {breaks && <WasPlayed step={end} />}
      </div>
    </Shown>
  );
}
