// A round's boards, or one player's games.

import { ArrowRight, Camera, Plus, Search, Send, Upload } from "lucide-preact";
import type { Schema } from "../api";
import { t, tn } from "../language";
import { addressOf, adjust, openGame, route } from "../route";
import { Button, Choice, IconButton } from "../ui/controls";
import { openDialog } from "../ui/dialogs";
import { joined, roundText, statusNames } from "../words";
import { EventBar } from "./EventBar";
import { Notices } from "./Notices";
import { PublishDialog } from "./PublishDialog";
import { Rows } from "./Rows";
import { atComputer, site } from "./state";
import { addFiles, addSamples, photograph, unsent } from "./uploading";

type Props = { now: Schema["State"] };

function Welcome() {
  return (
    <section class="welcome">
      <Upload size={40} aria-hidden="true" />
      <h2>{t("Drop scoresheets here")}</h2>
      <p>{t("One photo or a whole round, on any club's form. Add both players' copies if you have them.")}</p>
      <Button class="primary" onClick={() => addFiles()}>
        {t("Choose files")}
      </Button>
      <p class="quiet">
        {t("Pictures, PDF, ZIP or PGN, up to {number} MB each.", { number: (site.value?.upload_limit ?? 0) / 2 ** 20 })}
        <br />
        {t("Running an event? Drop the round's pairings file first.")}
      </p>
      <Button class="link" onClick={addSamples}>
        {t("Try the sample sheets")}
      </Button>
    </section>
  );
}

function Rounds({ now }: Props) {
  const rounds = [...new Set([...now.rounds, now.round])].filter(Boolean);
  // One player's games have rounds too, but few in each.
  const isEvent =
    now.paired || now.round || (!now.owner && now.rows.filter((row) => row.round).length > 2 * rounds.length);
  if (!rounds.length || !isEvent) return null;
  return (
    <nav class="rounds" aria-label={t("Round")}>
      {[...rounds, ""].map((round) => (
        <a
          key={round}
          href={addressOf({ round, section: "", status: "" })}
          aria-current={round === now.round && "page"}
        >
          {roundText(round) || t("All rounds")}
        </a>
      ))}
    </nav>
  );
}

function Summary({ now }: Props) {
  const [waiting, isFiltered] = [
    now.rows.filter((row) => row.status === "review"),
    route.value.words || route.value.status,
  ];
  const values = { done: now.done };
  return (
    <section class="summary">
      <div>
        <h2>
          {now.paired
            ? tn("{done} of {count} board done", "{done} of {count} boards done", now.total, values)
            : joined(now.owner, tn("{count} game", "{count} games", now.total))}
        </h2>
        {now.paired && <progress max={now.total || 1} value={now.done} aria-hidden="true" />}
      </div>
      {waiting[0] ? (
        <Button class="primary" icon={ArrowRight} onClick={() => openGame(waiting[0]?.id ?? null)}>
          {tn("Check {count} game", "Check {count} games", waiting.length)}
        </Button>
      ) : (
        now.paired &&
        !isFiltered &&
        atComputer() &&
        Boolean(now.tally.ready) && (
          <Button class="primary" icon={Send} onClick={() => openDialog(<PublishDialog now={now} />)}>
            {now.round ? t("Publish round {number}", { number: now.round }) : t("Publish")}
          </Button>
        )
      )}
    </section>
  );
}

function Filters({ now }: Props) {
  const { words = "", section = "", status } = route.value;
  const shown = Object.entries(statusNames()).filter(([id]) => now.tally[id] || id === status);
  const hint = now.paired ? t("Player or file") : t("Opponent, event, opening, result or date");
  return (
    <div class="filters">
      <label class="search">
        <Search size={18} aria-hidden="true" />
        <input
          id="search"
          type="search"
          aria-label={t("Search")}
          placeholder={hint}
          maxLength={255}
          value={words}
          onInput={(event) => adjust({ words: event.currentTarget.value })}
          onKeyDown={({ key }) => key === "Enter" && document.querySelector<HTMLElement>(".rows .open")?.click()}
        />
      </label>
      <Choice
        label={t("Section")}
        value={section}
        options={
          [["", t("All sections")], ...now.sections.map((name) => [name, name] as const)].slice(
            now.sections.length > 1 || section ? 0 : Infinity,
          ) as [string, string][]
        }
        onChange={(section) => adjust({ section })}
      />
      <div class="tally">
        {shown.map(([id, name]) => (
          <Button
            key={id}
            class={`chip ${id}`}
            aria-pressed={id === status}
            onClick={() => adjust({ status: id === status ? "" : id })}
          >
            {name} <b>{now.tally[id] ?? 0}</b>
          </Button>
        ))}
      </div>
    </div>
  );
}

export function ListScreen({ now }: Props) {
  const isEmpty = !Object.keys(now.tally).length && !now.rounds.length;
  return (
    <>
      <EventBar now={now} />
      <main class="list">
        <Notices now={now} />
        <Rounds now={now} />
        {isEmpty ? (
          !(now.progress || unsent.value) && <Welcome />
        ) : (
          <>
            <Summary now={now} />
            <Filters now={now} />
            <Rows now={now} />
          </>
        )}
      </main>
      <footer class="shutter narrow">
        <Button class="primary" icon={Camera} onClick={() => photograph()}>
          {t("Photograph a sheet")}
        </Button>
        <IconButton icon={Plus} label={t("Add files")} onClick={() => addFiles()} />
      </footer>
    </>
  );
}
