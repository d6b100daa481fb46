import { api, data } from "../api";
import { spelled } from "../game/notation";
import { capital, t, timeText, worded } from "../language";
import { Button, useAnswer } from "../ui/controls";
import { Dialog, useClose } from "../ui/dialogs";
import { joined, titleOf } from "../words";

/** The changes to one game or to all, from which any can be undone. */
export function HistoryDialog({ game, undo }: { game?: number; undo: (edit: number) => unknown }) {
  const ask = () => data(game ? api.GET("/api/games/{game}/log", { params: { path: { game } } }) : api.GET("/api/log"));
  const [{ value: edits, error }, close] = [useAnswer(ask, []), useClose()];
  return (
    <Dialog title={t("History")} error={error}>
      <ul class="history">
        {edits?.toReversed().map((edit) => (
          <li key={edit.id}>
            <div>
              <span class={edit.undone ? "undone" : ""}>
                {edit.takes_back && <b>{t("Taken back")}: </b>}
                {joined(...edit.said.map((one) => capital(worded(one, spelled))))}
              </span>
              <small class="quiet">
                {joined(!game && edit.row?.status !== "empty" && edit.row && titleOf(edit.row), timeText(edit.time))}
              </small>
            </div>
            {!edit.undone && (
              <Button
                onClick={() => {
                  close(true);
                  undo(edit.id);
                }}
              >
                {edit.stands ? t("Undo") : t("Redo")}
              </Button>
            )}
          </li>
        ))}
      </ul>
      {edits?.length === 0 && <p class="quiet">{t("Nothing has been changed yet.")}</p>}
    </Dialog>
  );
}
