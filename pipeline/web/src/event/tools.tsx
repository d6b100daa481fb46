// The rarer things that are done to many games at once.

import { useState } from "preact/hooks";
import { api, data, type Row, type Schema } from "../api";
import { t, tn, translated, worded } from "../language";
import { route, visit } from "../route";
import { Button, Choice, Field, useAnswer } from "../ui/controls";
import { Dialog, openDialog, useClose } from "../ui/dialogs";
import { toast } from "../ui/toasts";
import { exampleOf, fieldName, joined, roundText } from "../words";
import { PlayerNames } from "./PlayerNames";
import { refresh, undoable } from "./state";

const ROUND = { type: "number", min: 1, max: 999, name: "round" } as const;

export function AnotherRound({ now }: { now: Schema["State"] }) {
  const next = Math.max(0, ...now.rounds.map(Number).filter(Boolean)) + 1;
  return (
    <Dialog
      title={t("Add sheets to another round")}
      action={t("Open")}
      act={({ round }) => visit({ round: `${Number(round)}` })}
    >
      <Field label={t("Round")} {...ROUND} required autofocus defaultValue={`${next}`} />
    </Dialog>
  );
}

export function BoardsFromFiles() {
  const [source, setSource] = useState<"names" | "order">("names");
  async function act() {
    const { round, section } = route.value;
    const notes = await data(api.POST("/api/stack", { body: { source, round, section } }));
    for (const note of notes.slice(0, 3)) toast(translated(note), { isBad: true });
    await refresh();
  }
  return (
    <Dialog title={t("Take the boards from the files")} action={t("Set the boards")} act={act}>
      <p>{t("For the games that have no board yet. The history can undo it.")}</p>
      <Choice
        label={t("Go by")}
        value={source}
        options={[
          ["names", t("Their names, such as R2B7.jpg")],
          ["order", t("Their order: the first sheet is the first free board")],
        ]}
        onChange={setSource}
      />
    </Dialog>
  );
}

export function DetailsForAll({ games }: { games: Row[] }) {
  // Another round or section would take a game off its board. A list of pairings is moved with its games.
  const place = games.some((row) => row.pairing) ? [] : ["Round", "Section"];
  async function act(typed: Record<string, string>) {
    const tags = Object.fromEntries(Object.entries(typed).filter(([, value]) => value.trim()));
    const body = { games: games.map((row) => row.id), tags };
    if (Object.keys(tags).length) await undoable(api.POST("/api/tags", { body }), t("Saved."));
  }
  return (
    <Dialog
      title={tn("Details of {count} game", "Details of {count} games", games.length)}
      action={t("Save")}
      act={act}
    >
      <p>{t("These are the games in the list. An empty field changes nothing.")}</p>
      <div class="fields">
        {["Event", "Site", "Date", ...place, "TimeControl"].map((tag) => (
          <Field key={tag} name={tag} label={fieldName(tag)} placeholder={exampleOf(tag)} />
        ))}
      </div>
    </Dialog>
  );
}

export function RoundLists() {
  const { value: lists = [], error } = useAnswer(() => data(api.GET("/api/lists")), []);
  const [[id, setId], close] = [useState(""), useClose()];
  const list =
    lists.find((one) => `${one.id}` === id) ?? lists.find((one) => one.round === route.value.round) ?? lists[0];
  const params = { path: { id: list?.id ?? 0 } };
  const titleOf = (one: Schema["RoundList"]) =>
    joined(one.event, roundText(one.round), one.section, tn("{count} board", "{count} boards", one.boards));
  const move = ({ event, round, section }: Record<string, string>) =>
    undoable(
      api.POST("/api/lists/{id}", { params, body: { event: event ?? "", round: round ?? "", section: section ?? "" } }),
      t("Saved."),
    ).then(() => visit({ round: round ? `${Number(round)}` : "", section: "" }));
  const remove = () => undoable(api.POST("/api/lists/{id}/remove", { params }), t("Removed.")).then(() => close(true));
  return (
    <Dialog
      title={t("Rename or remove pairings")}
      action={t("Save")}
      act={move}
      error={error}
      disabled={!list}
      buttons={list && <Button onClick={remove}>{t("Remove these pairings")}</Button>}
    >
      {list && (
        <div class="fields" key={list.id}>
          <Choice
            wide
            label={t("Pairings")}
            value={`${list.id}`}
            options={lists.map((one) => [`${one.id}`, titleOf(one)])}
            onChange={setId}
          />
          <Field wide label={t("Event")} name="event" defaultValue={list.event} />
          <Field label={t("Round")} {...ROUND} defaultValue={list.round} />
          <Field label={t("Section")} name="section" defaultValue={list.section} />
        </div>
      )}
    </Dialog>
  );
}

export function ErasePlayer() {
  async function plan({ player = "" }: Record<string, string>) {
    const lines = await data(api.GET("/api/erasure", { params: { query: { player } } }));
    const erase = () => api.POST("/api/erasure", { body: { player } }).then(refresh);
    const asked = (
      <Dialog
        grave
        title={t("Erase {name} for good?", { name: player })}
        action={t("Erase for good")}
        act={erase}
        working={t("Erasing")}
      >
        <p>{t("This cannot be undone.")}</p>
        <ul class="plain">
          {lines.map((line) => (
            <li key={JSON.stringify(line)}>{worded(line)}</li>
          ))}
        </ul>
      </Dialog>
    );
    openDialog(asked).then((isDone) => isDone && toast(t("Erased.")));
  }
  return (
    <Dialog title={t("Erase a player")} action={t("Show what would go")} act={plan}>
      <p>{t("Nothing is erased until you have seen what would go.")}</p>
      <Field label={t("Whole name")} name="player" list="players" required autofocus />
      <PlayerNames />
    </Dialog>
  );
}
