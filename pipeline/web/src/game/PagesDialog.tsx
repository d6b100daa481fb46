// Moving pages between games, and removing them.

import { Scan, Trash, Undo2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { api, data, type Game, type Page, pictureOf } from "../api";
import { atComputer, refresh, undoable, undoEdit } from "../event/state";
import { capital, t, translated } from "../language";
import { openGame, route } from "../route";
import { Button, Choice, useAnswer } from "../ui/controls";
import { Dialog, openDialog, useClose } from "../ui/dialogs";
import { reasonOf } from "../ui/toasts";
import { titleOf } from "../words";
import { CornersDialog } from "./CornersDialog";
import { pageName } from "./Sheet";
import { fetchGame, show } from "./state";

export function PagesDialog({ pages, game }: { pages: Page[]; game?: Game }) {
  const query = { round: route.value.round ?? "" };
  const { value: list } = useAnswer(() => data(api.GET("/api/overview", { params: { query } })), []);
  const [close, [failure, setFailure], [targets, setTargets]] = [
    useClose(),
    useState(""),
    useState<Record<number, string>>({}),
  ];
  const [pictureless, setPictureless] = useState<number[]>([]);
  const others = list?.rows.filter((row) => row.id && row.id !== game?.id) ?? [];

  /** A game that has lost its last page is left for the one that has it now. */
  async function finish(act: () => Promise<unknown>) {
    try {
      const now = ((await act()) as { game?: number | null } | null)?.game ?? null;
      const latest = game && (await fetchGame(game.id));
      if (latest?.status === "empty") openGame(now === latest.id ? null : now);
      else if (latest) show(latest);
      close(true);
      await refresh();
    } catch (error) {
      setFailure(reasonOf(error));
    }
  }

  function Item({ page }: { page: Page }) {
    const [params, target] = [{ path: { page: page.id } }, targets[page.id] ?? "new"];
    const to = target === "new" || target === "none" ? target : Number(target);
    const mark = async () => (await openDialog(<CornersDialog page={page} />)) && finish(async () => null);
    const hasPicture = page.state !== "typed" && !pictureless.includes(page.id);
    const lose = () => setPictureless((ids) => [...ids, page.id]);
    return (
      <li>
        {hasPicture && <img src={pictureOf(page, "picture")} alt="" loading="lazy" onError={lose} />}
        <div>
          <b>{pageName(page, pages)}</b>
          <p class="quiet">
            {page.problem ? capital(translated(page.problem)) : page.player_copy !== null && page.name}
          </p>
          {["read", "typed"].includes(page.state) && (
            <div class="row">
              <Choice
                label={t("Move to")}
                value={target}
                options={[
                  ["new", t("A game of its own")],
                  ["none", t("No game")],
                  ...others.map((row) => [`${row.id}`, titleOf(row)] as const),
                ]}
                onChange={(value) => setTargets({ ...targets, [page.id]: value })}
              />
              <Button onClick={() => finish(() => data(api.POST("/api/pages/{page}/game", { params, body: { to } })))}>
                {t("Move")}
              </Button>
            </div>
          )}
          <div class="options">
            {hasPicture && (
              <Button icon={Scan} onClick={mark}>
                {t("Mark the corners")}
              </Button>
            )}
            {atComputer() && (
              <Button
                icon={Trash}
                onClick={() => finish(() => undoable(api.POST("/api/pages/{page}/remove", { params }), t("Removed.")))}
              >
                {t("Remove")}
              </Button>
            )}
            {atComputer() && page.edit && (
              <Button icon={Undo2} onClick={() => finish(() => undoEdit(page.edit ?? 0))}>
                {t("Undo its last change")}
              </Button>
            )}
          </div>
        </div>
      </li>
    );
  }

  return (
    <Dialog title={game ? t("Pages of this game") : t("Pages that are in no game")} error={failure}>
      <ul class="pages">{pages.map((page) => Item({ page }))}</ul>
    </Dialog>
  );
}
