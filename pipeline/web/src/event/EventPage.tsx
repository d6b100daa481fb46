import { Upload } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import type { Schema } from "../api";
import { GameScreen } from "../game/GameScreen";
import { listenToKeys } from "../keys";
import { t, translated } from "../language";
import { route } from "../route";
import { toast } from "../ui/toasts";
import { joined, roundText } from "../words";
import { ListScreen } from "./ListScreen";
import { unreadable } from "./Notices";
import { outage, overview } from "./state";
import { isDropping, listenForFiles, photos } from "./uploading";

/** A new failure is told wherever the person is: the list's head may be out of sight. */
function useFailures(now?: Schema["State"]) {
  const known = useRef<Set<string>>(null);
  useEffect(() => {
    if (!now) return;
    const blank = t("the page is blank or washed out; check that the written side was scanned");
    const blanks = now.loose.filter((page) => page.state === "blank" && photos.has(page.name.replace(/ \(\d+\)$/, "")));
    const listed = [...now.refused, ...unreadable(now).map((page) => page.problem)];
    const lines = [...listed, ...blanks.map((page) => `${page.name}: ${blank}`)];
    const isInSight = (document.querySelector(".notice.bad")?.getBoundingClientRect().top ?? 0) > 0;
    for (const line of lines.filter((line) => known.current?.has(line) === false)) {
      if (!(isInSight && listed.includes(line))) toast(translated(line), { isBad: true });
    }
    known.current = new Set(lines);
  }, [now]);
}

export function EventPage() {
  const [now, { game, round, section }] = [overview.value, route.value];
  useFailures(now);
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
