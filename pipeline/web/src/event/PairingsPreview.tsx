// What a pairings file would change, before it is applied.

import { useState } from "preact/hooks";
import type { Row, Schema } from "../api";
import { capital, t, translated } from "../language";
import { Field, useAnswer } from "../ui/controls";
import { Dialog } from "../ui/dialogs";
import { toast } from "../ui/toasts";
import { joined, playersOf, resultText, roundText } from "../words";
import { overview, undoEdit } from "./state";
import { send } from "./uploading";

interface Props {
  file: File;
  game?: string;
  first: Schema["Receipt"];
  onApplied: (rounds: string[]) => void;
}

const groupOf = (row: Row) => joined(roundText(row.round), row.section);
const textOf = (row: Row) => joined(row.board, playersOf(row), resultText(row.result));

function Changes({ title, kind, rows }: { title: string; kind: string; rows: { now: Row; was?: Row }[] }) {
  return [...new Set(rows.map(({ now }) => groupOf(now)))].map((group) => {
    const own = rows.filter(({ now }) => groupOf(now) === group);
    return (
      <section key={group} class={`changes ${kind}`}>
        <h3>
          {joined(title, group)} <span class="count">{own.length}</span>
        </h3>
        <ul>
          {own.map(({ now, was }) => (
            <li key={`${now.pairing} ${now.id}`}>
              <b>{now.board}</b>
              <span>
                {playersOf(now)}{" "}
                {now.id > 0 && <span class="chip unreadable">{t("That board has a game already.")}</span>}
                {was && groupOf(was) + textOf(was) !== group + textOf(now) && (
                  <del>{joined(groupOf(was) !== group && groupOf(was), textOf(was))}</del>
                )}
              </span>
              <b>{resultText(now.result)}</b>
            </li>
          ))}
        </ul>
      </section>
    );
  });
}

export function PairingsPreview({ file, game, first, onApplied }: Props) {
  const asked = first.preview as Schema["Preview"];
  const [[round, section], setPlace] = useState([asked.round ?? "", asked.section ?? ""]);
  const where = { game, round, section, answered: true };
  const isOpen = asked.round !== null || asked.section !== null;
  const { value, error, isFresh } = useAnswer(async () => (isOpen ? send(file, where) : first), [round, section], 300);
  const changes = value?.preview ?? asked;
  const count = changes.new.length + changes.corrected.length + changes.withdrawn.length;

  async function apply() {
    const receipt = await send(file, { ...where, agreed: true });
    if (receipt.problems[0]) throw new Error(receipt.problems[0]);
    const { edit } = receipt;
    toast(t("The pairings are in."), { undo: edit ? () => undoEdit(edit) : undefined });
    onApplied(receipt.rounds);
  }

  return (
    <Dialog
      title={t("Pairings from {name}", { name: file.name })}
      action={t("Apply")}
      act={apply}
      error={error}
      disabled={isOpen && !isFresh}
    >
      <div class="fields">
        {asked.round !== null && (
          <Field
            label={t("Which round is this?")}
            type="number"
            min={1}
            max={999}
            required
            autofocus
            value={round}
            onInput={(event) => setPlace([event.currentTarget.value, section])}
          />
        )}
        {asked.section !== null && (
          <Field
            label={t("Section, if there are several")}
            value={section}
            list="sections"
            onInput={(event) => setPlace([round, event.currentTarget.value])}
          />
        )}
      </div>
      <datalist id="sections">
        {overview.value?.sections.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      {first.notes.map((note) => (
        <p key={note} class="note">
          {capital(translated(note))}
        </p>
      ))}
      {Object.entries(changes.renamed).map(([was, now]) => (
        <p key={was} class="note">
          {t("{was} will be renamed {now}. If this is another event, make one for it instead.", { was, now })}
        </p>
      ))}
      {!count && <p>{t("It changes nothing.")}</p>}
      <Changes title={t("Withdrawn")} kind="withdrawn" rows={changes.withdrawn.map((now) => ({ now }))} />
      <Changes title={t("Changed")} kind="changed" rows={changes.corrected} />
      <Changes title={t("New")} kind="new" rows={changes.new.map((now) => ({ now }))} />
    </Dialog>
  );
}
