// A game's names and other details, beside the head of its sheets.

import { useState } from "preact/hooks";
import { api, data, type Game, isOutdated, pictureOf } from "../api";
import { PlayerNames } from "../event/PlayerNames";
import { refresh } from "../event/state";
import { t } from "../language";
import { Button, Choice, Field, useAnswer } from "../ui/controls";
import { Dialog } from "../ui/dialogs";
import { exampleOf, fieldName, titleOf } from "../words";
import { fetchGame, show } from "./state";

type Tags = Record<string, string>;

const tagsOf = (game: Game): Tags => Object.fromEntries(game.fields.map(({ name, value }) => [name, value]));

export function DetailsDialog({ game }: { game: Game }) {
  const params = { path: { game: game.id } };
  const { value: boards = [] } = useAnswer(() => data(api.GET("/api/games/{game}/boards", { params })), []);
  const [[known, setKnown], [typed, setTyped], [board, setBoard]] = [
    useState(tagsOf(game)),
    useState<Tags>({}),
    useState(""),
  ];
  // Another board's number means that board's players, unless names are typed too.
  const isNumbered = ({ row }: (typeof boards)[0]) =>
    row.board === typed.Board?.trim() &&
    row.round === (typed.Round ?? known.Round) &&
    row.section === (typed.Section ?? known.Section);
  const listed = (boards.find(({ row }) => `${row.pairing}` === board) ?? boards.find(isNumbered))?.tags ?? {};
  // A rating or an ID goes with the player who is replaced.
  const replaced = game.sides.filter((side) => listed[side] && known[side] && listed[side] !== known[side]);
  const shown = (name: string) =>
    typed[name] ?? listed[name] ?? (replaced.some((side) => name.startsWith(side)) ? "" : (known[name] ?? ""));

  function pick(pairing: string) {
    const naming = [...game.sides, "Round", "Board", "Section"];
    setTyped(Object.fromEntries(Object.entries(typed).filter(([name]) => !naming.includes(name))));
    setBoard(pairing);
  }

  async function save() {
    const changed = Object.keys(known).filter((name) => shown(name).trim() !== known[name]);
    const of = (value: (name: string) => string) => Object.fromEntries(changed.map((name) => [name, value(name)]));
    const body = { tags: of(shown), seen: of((name) => known[name] ?? "") };
    try {
      if (changed.length) show(await data(api.POST("/api/games/{game}/tags", { params, body })));
    } catch (error) {
      if (!isOutdated(error)) throw error;
      const now = tagsOf(await fetchGame(game.id));
      const news = Object.entries(now).filter(([name, value]) => value !== known[name]);
      setKnown({ ...known, ...now });
      const changes = news.map(([name, value]) => `${fieldName(name)}: ${value || "–"}`).join(", ");
      throw new Error(
        `${t("This game has been changed elsewhere.")} ${changes} ${t("Nothing was saved. Check, and save again.")}`,
      );
    }
    refresh();
  }

  const scans = game.pages.filter(
    (page, at) => page.state === "read" && page.player_copy !== game.pages[at - 1]?.player_copy,
  );
  return (
    <Dialog large={scans.length > 0} title={t("Names and details")} action={t("Save")} act={save}>
      <div class={scans.length ? "beside" : ""}>
        <div class="fields">
          <Choice
            wide
            label={t("Fill in from the pairings")}
            value={board}
            options={[["", "–"], ...boards.map(({ row }) => [`${row.pairing}`, titleOf(row)] as const)]}
            onChange={pick}
          />
          {game.fields.map(({ name, guess }, index) => (
            <div key={name} class={name === "FEN" ? "wide" : ""}>
              <Field
                name={name}
                label={fieldName(name)}
                list={index < 2 ? "players" : undefined}
                autofocus={!index}
                placeholder={exampleOf(name)}
                value={shown(name)}
                onInput={(event) => setTyped({ ...typed, [name]: event.currentTarget.value })}
              />
              {guess && !shown(name) && (
                <Button class="link" onClick={() => setTyped({ ...typed, [name]: guess })}>
                  {t("Read as {text}", { text: guess })}
                </Button>
              )}
            </div>
          ))}
        </div>
        <div class="headers">
          {scans.map((page) => (
            <img key={page.id} src={pictureOf(page, "header")} alt={t("The head and foot of the sheet")} />
          ))}
        </div>
      </div>
      <PlayerNames />
    </Dialog>
  );
}
