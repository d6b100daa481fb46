// The lines of the list. A result can be entered in each.

import { Camera, Plus } from "lucide-preact";
import { api, data, type Logged, type Row, type Schema } from "../api";
import { dateText, t, tn } from "../language";
import { addressOf, gameRoute, openGame } from "../route";
import { Button } from "../ui/controls";
import { Dialog, openDialog, useClose } from "../ui/dialogs";
import { toast } from "../ui/toasts";
import { isDone, joined, OUTCOMES, placeOf, playersOf, resultText, roundText, statusOf } from "../words";
import { atComputer, refresh } from "./state";
import { addFiles, photograph } from "./uploading";

const typeIn = (row: Row, body: { result?: string; moves?: string }) =>
  api.POST("/api/boards/{pairing}", { params: { path: { pairing: row.pairing ?? 0 } }, body });

/** A game that is only a result goes with it. */
async function setResult(row: Row, result: string) {
  const [params, seen] = [{ path: { game: row.id } }, { Result: row.result.replace("*", "") }];
  let edit: Logged | null | undefined;
  if (!row.id) edit = await data(typeIn(row, { result }));
  else if (["result", "forfeit"].includes(row.status) && !result && atComputer())
    edit = await data(api.POST("/api/games/{game}/remove", { params }));
  else
    edit = (
      await data(api.POST("/api/games/{game}/tags", { params, body: { tags: { Result: result }, seen } }))
    ).edits.at(-1);
  const back = { params: { path: { game: edit?.game ?? 0 } }, body: { edit: edit?.id } };
  toast(joined(playersOf(row), resultText(result) || t("No result")), {
    undo: () => api.POST("/api/games/{game}/undo", back).finally(refresh),
  });
  await refresh();
}

function ResultDialog({ row }: { row: Row }) {
  const [close, current] = [useClose(), row.result.replace("*", "")];
  const offer = (result: string, text: string) => (
    <Button
      key={result}
      aria-pressed={result === current}
      onClick={() => {
        close(true);
        // Giving the result that is shown vouches for it.
        if (result !== current || (result && !isDone(row) && row.status !== "unreadable")) setResult(row, result);
      }}
    >
      {text}
    </Button>
  );
  return (
    <Dialog title={playersOf(row)}>
      <div class="ways outcomes">{OUTCOMES.map((result) => offer(result, resultText(result)))}</div>
      <div class="ways">
        {offer("+/-", t("{name} wins by forfeit", { name: row.first || "?" }))}
        {offer("-/+", t("{name} wins by forfeit", { name: row.second || "?" }))}
        {offer("-/-", t("Neither player came"))}
      </div>
      <div class="options">
        {["1/2-0", "0-1/2"].map((result) => offer(result, resultText(result)))}
        {row.id > 0 && offer("", t("No result"))}
      </div>
    </Dialog>
  );
}

const ResultButton = ({ row }: { row: Row }) => (
  <Button
    class={row.result === "*" ? "score none" : "score"}
    title={joined(t("Result"), playersOf(row))}
    disabled={row.status === "pending"}
    onClick={() => openDialog(<ResultDialog row={row} />)}
  >
    {resultText(row.result) || "–"}
  </Button>
);

function EmptyBoard({ row }: { row: Row }) {
  const [close, where] = [useClose(), { round: row.round, section: row.section, board: row.board, game: row.kind }];
  const then = (add: typeof addFiles) => () => {
    add(where);
    close(false);
  };
  return (
    <Dialog
      title={playersOf(row)}
      action={t("Enter the moves")}
      act={async ({ moves }) => openGame((await typeIn(row, { moves })).data?.game ?? null)}
    >
      <p class="quiet">{placeOf(row)}</p>
      <div class="ways">
        <Button class="narrow primary" icon={Camera} onClick={then(photograph)}>
          {t("Photograph its sheet")}
        </Button>
        <Button icon={Plus} onClick={then(addFiles)}>
          {t("Add its scans")}
        </Button>
      </div>
      <label class="field">
        <span>{t("Or paste the moves here, or leave this empty to play them on the board")}</span>
        <textarea name="moves" rows={4} spellcheck={false} autocapitalize="none" />
      </label>
    </Dialog>
  );
}

function Opener({ row, children }: { row: Row; children: preact.ComponentChildren }) {
  return row.id ? (
    <a class="open" href={addressOf(gameRoute(row.id))}>
      {children}
    </a>
  ) : (
    <button type="button" class="open" onClick={() => openDialog(<EmptyBoard row={row} />)}>
      {children}
    </button>
  );
}

const Status = ({ row }: { row: Row }) => <span class={`chip ${row.status}`}>{statusOf(row)}</span>;

function Disc({ row, side }: { row: Row; side: number }) {
  const isLight = (side === 0) !== (row.kind === "othello");
  return <i class={isLight ? "disc" : "disc dark"} title={isLight ? t("White") : t("Black")} />;
}

function BoardRow({ row }: { row: Row }) {
  const isNamed = row.first || row.second;
  const where = { round: row.round, section: row.section, board: row.board, game: row.kind };
  return (
    <li class="board">
      <span class="number">{row.board || "·"}</span>
      <Opener row={row}>
        <b>
          {isNamed && <Disc row={row} side={0} />}
          {isNamed ? row.first || "?" : playersOf(row)}
        </b>
        {isNamed && (
          <b>
            <Disc row={row} side={1} />
            {row.second || "?"}
          </b>
        )}
      </Opener>
      <ResultButton row={row} />
      <Status row={row} />
      {!atComputer() && row.board && (
        <Button
          class="icon"
          icon={Camera}
          aria-label={joined(t("Photograph its sheet"), playersOf(row))}
          onClick={() => photograph(where)}
        />
      )}
    </li>
  );
}

function GameRow({ row, owner }: { row: Row; owner: string }) {
  const side = owner ? [row.first, row.second].indexOf(owner) : -1;
  return (
    <li class="game">
      <span class="date">{dateText(row.date) || null}</span>
      <Opener row={row}>
        <b>
          {side >= 0 && <Disc row={row} side={side} />}
          {side < 0 ? playersOf(row) : (side ? row.first : row.second) || "?"}
        </b>
        <span class="quiet">{joined(row.event, placeOf(row))}</span>
      </Opener>
      <span class="opening quiet">{row.opening}</span>
      <ResultButton row={row} />
      <Status row={row} />
    </li>
  );
}

function moveFocus(event: KeyboardEvent) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const openers = [...document.querySelectorAll<HTMLElement>(".rows .open")];
  const at = openers.indexOf(event.target as HTMLElement);
  if (!step || at < 0) return;
  event.preventDefault();
  openers[at + step]?.focus();
}

export function Rows({ now }: { now: Schema["State"] }) {
  const groups = new Map<string, Row[]>();
  for (const row of now.rows) {
    const heading = row.pairing ? joined(!now.round && roundText(row.round), row.section) : t("Sheets without a board");
    const key = now.paired ? heading : "";
    groups.set(key, [...(groups.get(key) ?? []), row]);
  }
  return (
    <>
      {[...groups].map(([heading, rows]) => (
        <section key={heading} class="rows">
          {heading && <h3>{heading}</h3>}
          <ul class="card" onKeyDown={moveFocus}>
            {rows.map((row) =>
              now.paired ? (
                <BoardRow key={`${row.id} ${row.pairing}`} row={row} />
              ) : (
                <GameRow key={row.id} row={row} owner={now.owner} />
              ),
            )}
          </ul>
        </section>
      ))}
      {!now.rows.length && <p class="nothing quiet">{t("No games.")}</p>}
      {now.unlisted > 0 && (
        <p class="nothing quiet">
          {tn("{count} more: search, or choose a round.", "{count} more: search, or choose a round.", now.unlisted)}
        </p>
      )}
    </>
  );
}
