// The lines of the list. A result can be entered in each.

import { Camera, Plus } from "lucide-preact";
import { api, type Row, type Schema } from "../api";
import { dateText, t, tn } from "../language";
import { addressOf, gameRoute, openGame } from "../route";
import { Button } from "../ui/controls";
import { Dialog, openDialog, useClose } from "../ui/dialogs";
import { toast } from "../ui/toasts";
import { joined, OUTCOMES, placeOf, playersOf, resultText, roundText, statusOf } from "../words";
import { atComputer, refresh, undoable } from "./state";
import { addFiles, photograph } from "./uploading";

const typeIn = (row: Row, body: { result?: string; moves?: string }) =>
  api.POST("/api/boards/{pairing}", { params: { path: { pairing: row.pairing ?? 0 } }, body });

async function setResult(row: Row, result: string) {
  const text = joined(playersOf(row), resultText(result));
  if (!row.id) return result && undoable(typeIn(row, { result }), text);
  const [params, seen] = [{ path: { game: row.id } }, { Result: row.result.replace("*", "") }];
  const { data } = await api.POST("/api/games/{game}/tags", { params, body: { tags: { Result: result }, seen } });
  const edit = data?.edits.at(-1)?.id;
  toast(joined(playersOf(row), resultText(data?.result ?? "")), {
    undo: () => api.POST("/api/games/{game}/undo", { params, body: { edit } }).finally(refresh),
  });
  await refresh();
}

function ResultMenu({ row }: { row: Row }) {
  const current = row.result.replace("*", "");
  const forfeits = {
    "+/-": t("{name} wins by forfeit", { name: row.first || "?" }),
    "-/+": t("{name} wins by forfeit", { name: row.second || "?" }),
    "-/-": t("Neither player came"),
  };
  const results = [...new Set([...OUTCOMES, ...Object.keys(forfeits), "1/2-0", "0-1/2", current, ""])];
  return (
    <span class={current ? "result" : "result none"}>
      <span aria-hidden="true">{resultText(current) || "–"}</span>
      <select
        aria-label={joined(t("Result"), playersOf(row))}
        value={current}
        disabled={row.status === "pending"}
        onChange={({ currentTarget }) => {
          setResult(row, currentTarget.value);
          currentTarget.value = current;
        }}
      >
        {results.map((result) => (
          <option key={result} value={result}>
            {joined(resultText(result), forfeits[result as "+/-"]) || t("No result")}
          </option>
        ))}
      </select>
    </span>
  );
}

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

function BoardRow({ row }: { row: Row }) {
  const isNamed = row.first || row.second;
  const where = { round: row.round, section: row.section, board: row.board, game: row.kind };
  return (
    <li class="board">
      <span class="number">{row.board || "·"}</span>
      <Opener row={row}>
        <b>{isNamed ? row.first || "?" : playersOf(row)}</b>
        {isNamed && <b>{row.second || "?"}</b>}
      </Opener>
      <ResultMenu row={row} />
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
  const isLight = (side === 0) !== (row.kind === "othello");
  return (
    <li class="game">
      <span class="date">{dateText(row.date) || null}</span>
      <Opener row={row}>
        <b>
          {side >= 0 && <i class={isLight ? "disc" : "disc dark"} title={isLight ? t("White") : t("Black")} />}
          {side < 0 ? playersOf(row) : (side ? row.first : row.second) || "?"}
        </b>
        <span class="quiet">{joined(row.event, placeOf(row))}</span>
      </Opener>
      <span class="opening quiet">{row.opening}</span>
      <ResultMenu row={row} />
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
