// The check before publishing, and then a download or a file that is kept up to date.

import { signal } from "@preact/signals";
import { CircleCheck, RadioTower } from "lucide-preact";
import { useState } from "preact/hooks";
import { api, data, type Schema } from "../api";
import { t, tn, translated } from "../language";
import { openGame, route } from "../route";
import { download } from "../saving";
import { Button, Choice, Field, Tick, useAnswer } from "../ui/controls";
import { Dialog, openDialog, useClose } from "../ui/dialogs";
import { FolderChooser } from "../ui/FolderChooser";
import { kindName, roundText, titleOf } from "../words";
import { PlayerNames } from "./PlayerNames";
import { refresh } from "./state";

type Wanted = Schema["Wanted"];

const folder = signal("");

function Broadcast({ wanted, name }: { wanted: Wanted; name: string }) {
  const start = () => api.POST("/api/orders/broadcast", { body: { folder: folder.value, wanted } }).then(refresh);
  return (
    <Dialog title={t("Keep a file up to date")} action={t("Start")} act={start}>
      <p>
        {t(
          "{name} is written again whenever a game changes, until you stop this or quit. Give that file to your broadcast program.",
          { name },
        )}
      </p>
      <FolderChooser path={folder.value} onChange={(path) => Object.assign(folder, { value: path })} />
    </Dialog>
  );
}

function Checklist({ check }: { check: Schema["Check"] }) {
  const close = useClose();
  const show = (id: number) => () => {
    close(false);
    openGame(id);
  };
  if (!check.concerns.length) {
    return (
      <p class="all-well">
        <CircleCheck aria-hidden="true" /> {t("Nothing is missing or in doubt.")}
      </p>
    );
  }
  return (
    <div class="checklist">
      <h3>{t("Before you publish")}</h3>
      {check.concerns.map(({ heading, count, rows, lines }) => (
        <details key={heading}>
          <summary>
            {t(heading)} <span class="count">{count}</span>
          </summary>
          <ul>
            {rows.map((row) => (
              <li key={`${row.id} ${row.pairing}`}>
                {row.id ? (
                  <Button class="link" onClick={show(row.id)}>
                    {titleOf(row)}
                  </Button>
                ) : (
                  titleOf(row)
                )}
              </li>
            ))}
            {lines.map((line) => (
              <li key={line}>{translated(line)}</li>
            ))}
            {count > rows.length + lines.length && <li>…</li>}
          </ul>
        </details>
      ))}
    </div>
  );
}

export function PublishDialog({ now }: { now: Schema["State"] }) {
  const first = {
    form: "pgn" as const,
    round: now.round,
    section: route.value.section ?? "",
    game: now.kinds[0] ?? "",
  };
  const [[wanted, setWanted], close] = [useState<Wanted>(first), useClose()];
  const params = { query: wanted };
  const { value: check, error } = useAnswer(() => data(api.GET("/api/checklist", { params })), [wanted], 200);
  const set = (change: Wanted) => setWanted({ ...wanted, ...change });
  const [ready, doubtful] = [check?.tally.ready ?? 0, check?.tally.review ?? 0];
  const hasMoves = wanted.form === "pgn" || wanted.form === "html";
  const broadcast = async () =>
    (await openDialog(<Broadcast wanted={wanted} name={check?.file_name ?? ""} />)) && close(true);
  return (
    <Dialog
      title={now.paired ? t("Publish") : t("Export")}
      action={
        hasMoves && check
          ? tn("Download {count} game", "Download {count} games", ready + (wanted.all ? doubtful : 0))
          : t("Download")
      }
      act={() => download(api.GET("/api/export", { params, parseAs: "blob" }))}
      error={error}
      disabled={!check}
      buttons={
        wanted.form !== "pdf" && (
          <Button icon={RadioTower} disabled={!check} onClick={broadcast}>
            {t("Keep a file up to date")}
          </Button>
        )
      }
    >
      {check && <Checklist check={check} />}
      <div class="fields">
        <Choice
          wide
          label={t("What to publish")}
          value={wanted.form ?? "pgn"}
          options={[
            ["pgn", t("Games (PGN)")],
            ["csv", t("Results, for a spreadsheet (CSV)")],
            ["html", t("A web page with boards (HTML)")],
            ["pdf", t("The signed sheets (PDF)")],
          ]}
          onChange={(form) => set({ form })}
        />
        <Choice
          label={t("Round")}
          value={wanted.round ?? ""}
          options={[["", t("All rounds")], ...now.rounds.map((one) => [one, roundText(one)] as const)]}
          onChange={(round) => set({ round })}
        />
        <Choice
          label={t("Section")}
          value={wanted.section ?? ""}
          options={[["", t("All sections")], ...now.sections.map((name) => [name, name] as const)]}
          onChange={(section) => set({ section })}
        />
        <Field
          label={t("Player")}
          list="players"
          placeholder={t("Everyone")}
          value={wanted.player ?? ""}
          onInput={(event) => set({ player: event.currentTarget.value })}
        />
        <Choice
          label={t("Kind of game")}
          value={wanted.game ?? ""}
          options={now.kinds.map((name) => [name, kindName(name)])}
          onChange={(game) => set({ game })}
        />
        {doubtful > 0 && wanted.form !== "pdf" && (
          <Tick
            label={tn(
              "Include {count} game that is not checked yet",
              "Include {count} games that are not checked yet",
              doubtful,
            )}
            value={wanted.all}
            onChange={(all) => set({ all })}
          />
        )}
      </div>
      <PlayerNames />
    </Dialog>
  );
}
