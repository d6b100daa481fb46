import { Upload } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { GameScreen } from "../game/GameScreen";
import { listenToKeys } from "../keys";
import { t } from "../language";
import { route } from "../route";
import { joined, roundText } from "../words";
import { ListScreen } from "./ListScreen";
import { outage, overview } from "./state";
import { isDropping, listenForFiles } from "./uploading";

export function EventPage() {
  const [now, { game, round, section }] = [overview.value, route.value];
  useEffect(() => {
    listenForFiles();
    listenToKeys();
  }, []);
  useEffect(() => {
    document.title = joined(now?.name, "scoresheet");
  }, [now?.name]);
  return (
    <>
      {outage.value && (
        <p class="outage" role="alert">
          {outage.value}
        </p>
      )}
      {now && (game ? <GameScreen id={Number(game)} now={now} /> : <ListScreen now={now} />)}
      {isDropping.value && (
        <div class="dropping">
          <Upload size={48} aria-hidden="true" />
          <b>{t("Drop to add")}</b>
          {joined(now?.name, roundText(round ?? ""), section)}
        </div>
      )}
    </>
  );
}
