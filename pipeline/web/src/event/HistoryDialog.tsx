import type { Logged } from "../api";
import { capital, t, timeText } from "../language";
import { Button } from "../ui/controls";
import { Dialog, useClose } from "../ui/dialogs";

/** The changes to one game or to all, from which any can be undone. */
export function HistoryDialog({ edits, undo }: { edits: Logged[]; undo: (edit: number) => unknown }) {
  const close = useClose();
  return (
    <Dialog title={t("History")}>
      <ul class="history">
        {edits.toReversed().map((edit) => (
          <li key={edit.id}>
            <div>
              <span lang="en" class={edit.undone ? "undone" : ""}>
                {capital(edit.description)}
              </span>
              <small class="quiet">
                #{edit.id} · {timeText(edit.time)}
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
      {!edits.length && <p class="quiet">{t("Nothing has been changed yet.")}</p>}
    </Dialog>
  );
}
