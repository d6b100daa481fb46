// Checking a game: its questions, the board and the sheet.

import {
  ArrowLeft,
  ChevronLeft,
  ChevronRight,
  ChevronsLeft,
  ChevronsRight,
  FileText,
  Grid2x2,
  ListOrdered,
  Redo2,
  Repeat2,
  TriangleAlert,
  Undo2,
} from "lucide-preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { api, data, type Game, type Schema } from "../api";
import { unreadable } from "../event/Notices";
import { t, tn } from "../language";
import { openGame } from "../route";
import { Button, IconButton } from "../ui/controls";
import { reasonOf } from "../ui/toasts";
import { joined, placeOf, playersOf, resultText, statusOf } from "../words";
import { canUndo, keepDraft, redo, undo } from "./answers";
import { Board, isFlipped } from "./Board";
import { Moves } from "./Moves";
import { GameMenu } from "./menus";
import { Questions } from "./Questions";
import { Sheet } from "./Sheet";
import { fetchGame, game, goTo, isOutdated, pane, show, stepBy, waiting } from "./state";

const FEW_QUESTIONS = 4;

/** The games whose moves a longer search has been asked about, by digest. */
const searched = new Set<string>();
let isSearching = false;

/** One at a time. It changes nothing: its moves are only offered. */
async function searchLonger() {
  const before = game.value;
  if (!before?.digest || isSearching || waiting.value || searched.has(before.digest)) return;
  isSearching = true;
  searched.add(before.digest);
  const next = await data(api.POST("/api/games/{game}/reread", { params: { path: { game: before.id } } })).catch(
    () => {},
  );
  isSearching = false;
  const now = game.value;
  if (next && now?.id === next.id && now.digest === next.digest) {
    game.value = now.outdated && !next.outdated ? next : { ...now, offer: next.offer };
  }
  await searchLonger();
}

/** What someone else has changed is only announced, unless there is nothing to answer yet. */
async function catchUp(id: number) {
  const [before, latest] = [game.value, await fetchGame(id)];
  if (waiting.value || game.value?.revision !== before?.revision || latest.revision === before?.revision) return;
  if (before?.steps.length && latest.steps.length) isOutdated.value = true;
  else show(latest);
}

function Controls({ open }: { open: Game }) {
  const panes = [
    ["board", Grid2x2, t("The board")],
    ["sheet", FileText, t("Sheet")],
    ["moves", ListOrdered, t("Moves")],
  ] as const;
  return (
    <div class="controls repeats">
      {panes.map(([name, icon, label]) => (
        <IconButton
          key={name}
          class={`narrow to-${name}`}
          icon={icon}
          label={label}
          aria-pressed={name === pane.value}
          onClick={() => Object.assign(pane, { value: name })}
        />
      ))}
      <IconButton
        icon={Repeat2}
        label={t("Flip the board")}
        onClick={() => Object.assign(isFlipped, { value: !isFlipped.value })}
      />
      <IconButton class="roomy" icon={ChevronsLeft} label={t("First move")} onClick={() => goTo(1)} />
      <IconButton icon={ChevronLeft} label={t("Previous move")} onClick={() => stepBy(-1)} />
      <IconButton icon={ChevronRight} label={t("Next move")} onClick={() => stepBy(1)} />
      <IconButton
        class="roomy"
        icon={ChevronsRight}
        label={t("The end of the game")}
        onClick={() => goTo(open.steps.length)}
      />
    </div>
  );
}

function GameBar({ open, now }: { open?: Game; now: Schema["State"] }) {
  const refused = now.refused.length + unreadable(now).length;
  return (
    <header class="bar">
      <IconButton
        icon={ArrowLeft}
        alt="B"
        label={now.paired ? t("Back to the boards") : t("Back to the games")}
        onClick={() => openGame(null)}
      />
      <div class="titles">
        <h1>
          {open && playersOf(open)}
          {open && open.result !== "*" && (
            <>
              {" "}
              · <data>{resultText(open.result)}</data>
            </>
          )}
        </h1>
        <span class="quiet">{joined(now.name, open && placeOf(open))}</span>
      </div>
      {refused > 0 && (
        <Button class="chip unreadable shrinks" icon={TriangleAlert} onClick={() => openGame(null)}>
          {tn("{count} file could not be read", "{count} files could not be read", refused)}
        </Button>
      )}
      {open && open.status !== "empty" && (
        <>
          <span class={`chip roomy ${open.status}`}>{statusOf(open)}</span>
          <IconButton
            id="undo"
            class="repeats"
            icon={Undo2}
            alt="U"
            label={t("Undo")}
            disabled={!canUndo()}
            onClick={() => undo()}
          />
          <IconButton
            id="redo"
            class="roomy repeats"
            icon={Redo2}
            alt="R"
            label={t("Redo")}
            disabled={!open.can_redo}
            onClick={redo}
          />
          <GameMenu game={open} />
        </>
      )}
    </header>
  );
}

export function GameScreen({ id, now }: { id: number; now: Schema["State"] }) {
  const open = game.value?.id === id ? game.value : undefined;
  const [error, setError] = useState("");
  useEffect(() => {
    setError("");
    fetchGame(id).then(show, (failure) => setError(reasonOf(failure)));
    return () => {
      keepDraft();
      game.value = undefined;
    };
  }, [id]);
  useEffect(() => {
    if (open && now.open_revision !== open.revision) catchUp(id).catch(() => {});
  }, [now]);
  useEffect(() => void searchLonger(), [open?.digest, waiting.value]);
  const scans = open?.pages.filter((page) => page.state !== "typed") ?? [];
  // The layout stays as it was when the game opened, or the next question would move from under the pointer.
  const isCrowded = useMemo(() => (open?.doubts ?? 0) > FEW_QUESTIONS, [open?.id]);
  return (
    <>
      <GameBar open={open} now={now} />
      {open?.steps.length ? (
        <main
          key={id}
          class={`checking on-${pane.value} ${scans.length ? "" : "sheetless"} ${isCrowded ? "crowded" : ""}`}
        >
          <Questions game={open} />
          <Board game={open} />
          <Controls open={open} />
          <Moves game={open} />
          {scans.length > 0 && <Sheet game={open} scans={scans} />}
        </main>
      ) : (
        <main class="nothing quiet">
          {error ||
            (open &&
              (open.status === "pending" ? t("Being read") : t("This game has been removed, or joined to another.")))}
        </main>
      )}
    </>
  );
}
