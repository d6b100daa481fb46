// Letting in phones, and watching a scanner's folder.

import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { api, data, type Schema, svgAddress } from "../api";
import { t } from "../language";
import { Button, Choice, useAnswer } from "../ui/controls";
import { Dialog, useClose } from "../ui/dialogs";
import { FolderChooser } from "../ui/FolderChooser";
import { roundText } from "../words";
import { kind, refresh } from "./state";

export const shutOutPhones = () => api.DELETE("/api/phones").then(refresh);

export function PhoneDialog() {
  const { value = [], error } = useAnswer(() => data(api.POST("/api/phones")).finally(refresh), []);
  const [[url, setUrl], close] = [useState(""), useClose()];
  const shown = value.find((one) => one.url === url) ?? value[0];
  const stop = <Button onClick={() => shutOutPhones().then(() => close(false))}>{t("Stop letting phones in")}</Button>;
  return (
    <Dialog title={t("Use a phone")} error={error} action={shown && t("Done")} buttons={shown && stop}>
      {shown && (
        <div class="invitation">
          <img src={svgAddress(shown.qr)} alt={t("QR code")} />
          <p>{t("Put the phone on this computer's Wi-Fi, and point its camera here.")}</p>
          <code>{shown.url}</code>
          <Choice
            label={t("If it does not connect, try another network")}
            value={shown.url}
            options={value.map((one) => [one.url, new URL(one.url).hostname])}
            onChange={setUrl}
          />
          <p class="quiet">
            {t(
              "It can add and check this event's games, and erase nothing. The connection is not encrypted, so use a network that you trust.",
            )}
          </p>
        </div>
      )}
    </Dialog>
  );
}

const folder = signal("");

export function WatchDialog({ now }: { now: Schema["State"] }) {
  const [round, setRound] = useState(now.round);
  const rounds = [...new Set([...now.rounds, now.round])].filter(Boolean);
  const watch = () =>
    api.POST("/api/orders/watch", { body: { folder: folder.value, round, game: kind.value } }).then(refresh);
  return (
    <Dialog title={t("Watch a scanner's folder")} action={t("Watch this folder")} act={watch} disabled={!folder.value}>
      <p>{t("Every scan that is in the folder, or arrives there, is read until you stop this or quit.")}</p>
      <div class="fields">
        <FolderChooser path={folder.value} onChange={(path) => Object.assign(folder, { value: path })} />
        <Choice
          wide
          label={t("The sheets' round, until the next one is paired")}
          value={round}
          options={[...rounds.map((one) => [one, roundText(one)] as const), ["", t("Any round")]]}
          onChange={setRound}
        />
      </div>
    </Dialog>
  );
}
