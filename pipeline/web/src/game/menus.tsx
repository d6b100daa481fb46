// The rarer things that are done to a move, and to a game.

import {
  Ban,
  Copy,
  Download,
  ExternalLink,
  Files,
  Flag,
  Grid3x3,
  History,
  ListPlus,
  ListX,
  MessageSquare,
  Redo2,
  Tags,
  Trash,
} from "lucide-preact";
import { api, type Game, type Step } from "../api";
import { HistoryDialog } from "../event/HistoryDialog";
import { SettingsItems } from "../event/SettingsDialog";
import { atComputer, undoable } from "../event/state";
import { t } from "../language";
import { openGame } from "../route";
import { copy } from "../saving";
import { Button, Field, Menu } from "../ui/controls";
import { Dialog, openDialog } from "../ui/dialogs";
import { playersOf } from "../words";
import { answer, downloadGame, endAt, latestText, meaningsOf, redo, strikeOut, undo } from "./answers";
import { position } from "./Board";
import { DetailsDialog } from "./DetailsDialog";
import { numberOf, spelled } from "./notation";
import { PagesDialog } from "./PagesDialog";
import { isInserting } from "./state";

function insert() {
  isInserting.value = !isInserting.value;
  document.getElementById("typed")?.focus();
}

const comment = (step: Step) =>
  openDialog(
    <Dialog
      title={`${numberOf(step)} ${spelled(step.text)}`}
      action={t("Save")}
      act={({ text }) => text !== step.comment && answer(step.ply, "comment", text)}
    >
      <Field label={t("Comment, for the PGN")} name="text" maxLength={2000} defaultValue={step.comment} autofocus />
    </Dialog>,
  );

/** The server refuses a legal move, but knows only the sheet's letters. */
async function givePlayed(game: Game, step: Step, text: string) {
  const [legal] = await meaningsOf(game.id, step.ply, text).catch(() => []);
  return answer(step.ply, "played", legal?.move ?? text);
}

const illegal = (game: Game, step: Step) =>
  openDialog(
    <Dialog
      title={t("An illegal move was played here")}
      action={t("End the game")}
      act={({ text = "" }) => givePlayed(game, step, text)}
    >
      <p>{t("The game ends before it. That move and the rest are kept as a comment.")}</p>
      <Field
        label={t("The move that was played")}
        name="text"
        maxLength={40}
        defaultValue={step.illegal ?? ""}
        required
        autofocus
      />
    </Dialog>,
  );

export function MoveMenu({ game, step }: { game: Game; step: Step }) {
  const isTyped = game.pages.some((page) => page.state === "typed");
  const isWritten = step.cells.length > 0 || step.fixed || Boolean(step.move && isTyped);
  return (
    <Menu label={t("More for this move")}>
      <Button id="insert" icon={ListPlus} alt="I" disabled={!step.move && !step.cells.length} onClick={insert}>
        {t("A move is missing here")}
      </Button>
      <Button id="delete" icon={ListX} alt="X" disabled={!isWritten} onClick={() => strikeOut(step)}>
        {t("This box is not a move")}
      </Button>
      <Button
        icon={Flag}
        alt="E"
        disabled={step.ply === 1 || (!step.move && game.complete)}
        onClick={() => endAt(step.ply)}
      >
        {t("The game ended before this move")}
      </Button>
      <Button icon={Ban} disabled={step.ply === 1} onClick={() => illegal(game, step)}>
        {t("An illegal move was played here")}
      </Button>
      <Button icon={MessageSquare} alt="M" disabled={!step.move} onClick={() => comment(step)}>
        {t("Comment on this move")}
      </Button>
    </Menu>
  );
}

async function remove(game: Game) {
  const params = { path: { game: game.id } };
  await undoable(api.POST("/api/games/{game}/remove", { params }), t("{name} is removed.", { name: playersOf(game) }));
  openGame(null);
}

export function GameMenu({ game }: { game: Game }) {
  const { fen, lichess } = position.value ?? {};
  return (
    <Menu>
      <Button
        icon={Tags}
        alt="T"
        disabled={!game.fields.length}
        onClick={() => openDialog(<DetailsDialog game={game} />)}
      >
        {t("Names and details")}
      </Button>
      <Button icon={Files} alt="G" onClick={() => openDialog(<PagesDialog pages={game.pages} game={game} />)}>
        {t("Pages of this game")}
      </Button>
      <Button icon={History} alt="L" onClick={() => openDialog(<HistoryDialog game={game.id} undo={undo} />)}>
        {t("History")}
      </Button>
      <Button class="narrow" icon={Redo2} disabled={!game.can_redo} onClick={redo}>
        {t("Redo")}
      </Button>
      <hr />
      <Button icon={Download} alt="S" disabled={!game.text} onClick={downloadGame}>
        {t("Download PGN")}
      </Button>
      <Button icon={Copy} alt="C" disabled={!game.text} onClick={async () => copy((await latestText()).text)}>
        {t("Copy the game")}
      </Button>
      {fen && (
        <Button icon={Grid3x3} alt="F" onClick={() => copy(fen)}>
          {t("Copy the position")}
        </Button>
      )}
      {lichess && (
        <a
          class="button"
          href={lichess}
          target="_blank"
          rel="noreferrer"
          title={t("Sends the moves to lichess.org, and no names")}
        >
          <ExternalLink size={18} aria-hidden="true" /> {t("Open in Lichess")}
        </a>
      )}
      <hr />
      <SettingsItems />
      {atComputer() && (
        <Button icon={Trash} onClick={() => remove(game)}>
          {t("Remove this game")}
        </Button>
      )}
    </Menu>
  );
}
