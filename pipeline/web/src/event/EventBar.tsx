// The top of the list: the event's name, and all that can be done with it.

import {
  Archive,
  Eraser,
  Files,
  FolderSync,
  History,
  House,
  ListOrdered,
  ListPlus,
  Plus,
  Printer,
  Send,
  Smartphone,
  Tags,
} from "lucide-preact";
import { api, type Schema } from "../api";
import { t } from "../language";
import { download } from "../saving";
import { Button, Menu } from "../ui/controls";
import { openDialog } from "../ui/dialogs";
import { PhoneDialog, WatchDialog } from "./devices";
import { HistoryDialog } from "./HistoryDialog";
import { PrintDialog } from "./PrintDialog";
import { PublishDialog } from "./PublishDialog";
import { SettingsItems } from "./SettingsDialog";
import { atComputer, site, undoEdit } from "./state";
import { AnotherRound, BoardsFromFiles, DetailsForAll, ErasePlayer, RoundLists } from "./tools";
import { addFiles } from "./uploading";

export const saveCopy = () => download(api.GET("/api/copy", { parseAs: "blob" }));

export function EventBar({ now }: { now: Schema["State"] }) {
  const [home, games] = [site.value?.start_page, now.rows.filter((row) => row.id)];
  const main = (place: string) => (
    <>
      <Button class={place} icon={Smartphone} onClick={() => openDialog(<PhoneDialog />)}>
        {t("Use a phone")}
      </Button>
      <Button class={place} icon={Printer} alt="P" onClick={() => openDialog(<PrintDialog now={now} />)}>
        {t("Print sheets")}
      </Button>
      <Button class={place} icon={Send} alt="O" onClick={() => openDialog(<PublishDialog now={now} />)}>
        {now.paired ? t("Publish") : t("Export")}
      </Button>
    </>
  );
  return (
    <header class="bar">
      {home ? (
        <a class="button icon" href={home} aria-label={t("All events")} title={t("All events")}>
          <House size={20} aria-hidden="true" />
        </a>
      ) : (
        <img src="static/icon.svg" alt="" />
      )}
      <h1>{now.name}</h1>
      <Button class="roomy" icon={Plus} alt="A" onClick={() => addFiles()}>
        {t("Add files")}
      </Button>
      {atComputer() && main("roomy")}
      <Menu>
        {atComputer() && (
          <>
            {main("narrow")}
            <Button icon={FolderSync} onClick={() => openDialog(<WatchDialog now={now} />)}>
              {t("Watch a scanner's folder")}
            </Button>
            <Button icon={Archive} onClick={saveCopy}>
              {t("Save a copy")}
            </Button>
            <hr />
            <Button icon={ListPlus} onClick={() => openDialog(<AnotherRound now={now} />)}>
              {t("Add sheets to another round")}
            </Button>
            <Button
              icon={Files}
              disabled={games.every((row) => row.board)}
              onClick={() => openDialog(<BoardsFromFiles />)}
            >
              {t("Take the boards from the files")}
            </Button>
            <Button icon={Tags} disabled={!games.length} onClick={() => openDialog(<DetailsForAll games={games} />)}>
              {t("Set details for all these games")}
            </Button>
            <Button icon={ListOrdered} disabled={!now.paired} onClick={() => openDialog(<RoundLists />)}>
              {t("Rename or remove pairings")}
            </Button>
            <Button icon={History} alt="L" onClick={() => openDialog(<HistoryDialog undo={undoEdit} />)}>
              {t("History")}
            </Button>
            <Button icon={Eraser} onClick={() => openDialog(<ErasePlayer />)}>
              {t("Erase a player")}
            </Button>
            <hr />
          </>
        )}
        <SettingsItems />
      </Menu>
    </header>
  );
}
