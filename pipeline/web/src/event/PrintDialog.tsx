// Printing sheets, with the first page as it will be.

import { ImagePlus, Trash } from "lucide-preact";
import { useState } from "preact/hooks";
import { api, data, type Schema, withFile } from "../api";
import { capital, language, languageName, t, tn, translated } from "../language";
import { route } from "../route";
import { download } from "../saving";
import { Button, Choice, chooseFiles, Field, Tick, useAnswer } from "../ui/controls";
import { Dialog } from "../ui/dialogs";
import { reasonOf } from "../ui/toasts";
import { exampleOf, fieldName, joined, kindName, roundText } from "../words";
import { kind, site } from "./state";

type Job = Schema["PrintJob"];

const LETTER_REGIONS = /-(US|CA|MX|PH|CL|CO|VE)$/;
/** These stay for the event's later rounds. */
let lasting: Job = {};

const templateName = (name: string, index: number) =>
  ({ "chess-children": t("For children"), "chess-club": t("Club sheet"), "othello-diagram": t("With a diagram") })[
    name
  ] ?? (index ? name : t("Standard"));

function Form({ now, printer }: { now: Schema["State"]; printer: Schema["Printer"] }) {
  const { habits } = printer;
  const [job, setJob] = useState<Job>({
    ...habits,
    paper: habits.paper ?? (LETTER_REGIONS.test(navigator.language) ? "letter" : "a4"),
    language: habits.language ?? (printer.languages.includes(language.value) ? language.value : "en"),
    round: now.paired_rounds.includes(now.round) ? now.round : (now.paired_rounds.at(-1) ?? (now.paired ? "" : null)),
    section: route.value.section,
    game: kind.value,
    ...lasting,
  });
  const [logo, setLogo] = useState({ has: printer.has_logo, turn: 0, error: "" });
  const templates = printer.templates[job.game ?? ""] ?? [];
  const body = { ...job, template: templates.find((one) => one === job.template) ?? templates[0] };
  const proof = useAnswer(() => data(api.POST("/api/printing/proof", { body })), [body, logo.turn], 350);
  const set = (change: Job) => setJob({ ...job, ...change });
  const text = (name: "boards" | "site" | "time_control" | "start") => ({
    value: job[name] ?? "",
    onInput: (event: { currentTarget: HTMLInputElement }) => set({ [name]: event.currentTarget.value }),
  });

  const changeLogo = (call: Promise<unknown>, has: boolean) =>
    call.then(
      () => setLogo({ has, turn: logo.turn + 1, error: "" }),
      (error) => setLogo({ ...logo, error: reasonOf(error) }),
    );
  const chooseLogo = () =>
    chooseFiles(
      ([file]) =>
        file &&
        changeLogo(api.PUT("/api/printing/logo", { params: { query: { name: file.name } }, ...withFile(file) }), true),
      { accept: "image/*", multiple: false },
    );

  async function print() {
    await download(api.POST("/api/printing/sheets", { body, parseAs: "blob" }));
    lasting = { site: job.site, time_control: job.time_control };
  }

  const rounds = now.paired_rounds.length || !now.paired ? now.paired_rounds : [""];
  const turning = job.two_up
    ? t("Print on both sides, turning on the short edge.")
    : t("Print on both sides, turning on the long edge.");
  return (
    <Dialog large title={t("Print sheets")} action={t("Download PDF")} act={print} error={logo.error || proof.error}>
      <div class="beside">
        <div class="fields">
          <Choice
            wide
            label={t("Sheets")}
            value={job.round ?? "blank"}
            options={[
              ...rounds.map((one) => [one, joined(roundText(one), t("with the players' names"))] as const),
              ["blank", t("Blank sheets")],
            ]}
            onChange={(round) => set(round === "blank" ? { round: null, boards: "" } : { round })}
          />
          {!now.paired && (
            <p class="wide quiet">{t("These sheets are blank. To head them with names, add a pairings file first.")}</p>
          )}
          {job.round !== null && (
            <>
              <Choice
                label={t("Section")}
                value={job.section ?? ""}
                options={[["", t("All sections")], ...now.sections.map((name) => [name, name] as const)]}
                onChange={(section) => set({ section })}
              />
              <Field
                wide={!now.sections.length}
                label={t("Only these boards")}
                placeholder="1-10, 14"
                {...text("boards")}
              />
            </>
          )}
          <Choice
            label={t("Design")}
            value={body.template ?? ""}
            options={templates.map((name, index) => [name, templateName(name, index)])}
            onChange={(template) => set({ template, duplex: job.duplex || template === "chess-children" })}
          />
          <Choice
            label={t("Language")}
            value={job.language ?? "en"}
            options={printer.languages.map((code) => [code, languageName(code, language.value)])}
            onChange={(language) => set({ language })}
          />
          <Field label={fieldName("Site")} {...text("site")} />
          <Field label={fieldName("TimeControl")} placeholder={exampleOf("TimeControl")} {...text("time_control")} />
          <Choice
            label={t("Paper")}
            value={job.paper ?? "a4"}
            options={[
              ["a4", "A4"],
              ["letter", "US Letter"],
              ["a5", "A5"],
            ]}
            onChange={(paper) => set({ paper })}
          />
          <Choice
            label={t("Kind of game")}
            value={job.game ?? ""}
            options={site.value?.kinds.map((name) => [name, kindName(name)] as const) ?? []}
            onChange={(game) => set({ game, start: "" })}
          />
          {job.game === "chess" && (
            <Field wide label={fieldName("FEN")} placeholder={exampleOf("FEN")} {...text("start")} />
          )}
          <Tick label={t("Two sheets to a page")} value={job.two_up} onChange={(two_up) => set({ two_up })} />
          <Tick label={t("More moves on the back")} value={job.duplex} onChange={(duplex) => set({ duplex })} />
          <div class="row wide">
            <Button icon={ImagePlus} onClick={chooseLogo}>
              {logo.has ? t("Change the logo") : t("Add a logo")}
            </Button>
            {logo.has && (
              <Button icon={Trash} onClick={() => changeLogo(api.DELETE("/api/printing/logo"), false)}>
                {t("Remove")}
              </Button>
            )}
          </div>
        </div>
        <figure class={proof.isFresh ? "proof" : "proof stale"}>
          {proof.value && (
            <>
              <img src={proof.value.picture} alt={t("The first page")} />
              <figcaption>
                {joined(
                  tn("{count} sheet", "{count} sheets", proof.value.sheets),
                  tn("{count} page", "{count} pages", proof.value.pages),
                  job.duplex && turning,
                )}
                {proof.value.warnings.map((line) => (
                  <p key={line} class="note">
                    {capital(translated(line))}
                  </p>
                ))}
              </figcaption>
            </>
          )}
        </figure>
      </div>
    </Dialog>
  );
}

export function PrintDialog({ now }: { now: Schema["State"] }) {
  const { value, error } = useAnswer(() => data(api.GET("/api/printing")), []);
  return value ? <Form now={now} printer={value} /> : error ? <Dialog title={t("Print sheets")} error={error} /> : null;
}
