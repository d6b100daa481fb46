// The page that lists a person's events.

import { Camera, ChevronRight, FolderOpen, Power, Trophy } from "lucide-preact";
import { useState } from "preact/hooks";
import { api, data, type Schema } from "../api";
import { t, timeText } from "../language";
import { Button, Field, useAnswer } from "../ui/controls";
import { Dialog, openDialog } from "../ui/dialogs";
import { FolderChooser } from "../ui/FolderChooser";
import { LanguageChoice } from "../ui/LanguageChoice";

const enter = async (call: Promise<{ data?: Schema["Address"] }>) => location.assign((await data(call)).url);
const open = (folder: string) => enter(api.POST("/api/events/open", { body: { folder } }));

function Elsewhere() {
  const [path, setPath] = useState("");
  return (
    <Dialog title={t("Open an event from another folder")} action={t("Open")} act={() => open(path)}>
      <FolderChooser path={path} onChange={setPath} />
    </Dialog>
  );
}

export function StartPage() {
  const { value, error } = useAnswer(() => data(api.GET("/api/events")), []);
  const [hasQuit, setQuit] = useState(false);

  function create(event: SubmitEvent) {
    event.preventDefault();
    const name = `${new FormData(event.currentTarget as HTMLFormElement).get("name")}`;
    enter(api.POST("/api/events", { body: { name } }));
  }

  if (hasQuit) {
    return (
      <main class="start ended">
        <h1>{t("scoresheet has quit")}</h1>
        <p>{t("Everything is saved. You can close its tabs.")}</p>
      </main>
    );
  }
  return (
    <>
      <header class="bar">
        <img src="static/icon.svg" alt="" />
        <h1>scoresheet</h1>
        <LanguageChoice />
        <Button icon={Power} onClick={() => api.POST("/api/quit").then(() => setQuit(true))}>
          {t("Quit")}
        </Button>
      </header>
      <main class="start">
        <section class="card way">
          <Camera aria-hidden="true" />
          <h2>{t("Type up my games")}</h2>
          <p>{t("Photograph your scoresheet, and get the game as PGN.")}</p>
          <Button class="primary" onClick={() => enter(api.POST("/api/own-games", { body: { name: t("My games") } }))}>
            {t("My games")}
          </Button>
        </section>
        <form class="card way" onSubmit={create}>
          <Trophy aria-hidden="true" />
          <h2>{t("Run an event")}</h2>
          <p>{t("Print each round's sheets, read them back, and publish the games.")}</p>
          <div class="row">
            <Field label={t("Name of the new event")} name="name" required />
            <Button type="submit" class="primary">
              {t("Create")}
            </Button>
          </div>
        </form>
        <section class="card recent">
          <h2>{t("Recent events")}</h2>
          {error && <p class="error">{error}</p>}
          {value?.events.map((one) => (
            <button type="button" key={one.folder} title={one.folder} onClick={() => open(one.folder)}>
              <b>{one.name}</b>
              <span class="quiet">{timeText(one.used * 1000)}</span>
              <ChevronRight size={18} aria-hidden="true" />
            </button>
          ))}
          <Button icon={FolderOpen} onClick={() => openDialog(<Elsewhere />)}>
            {t("Open an event from another folder")}
          </Button>
        </section>
        <p class="quiet">
          {value && t("Everything stays on this computer, in {folder}.", { folder: value.home })}{" "}
          {t("Closing the browser leaves scoresheet running. Quit ends it.")}
        </p>
      </main>
    </>
  );
}
