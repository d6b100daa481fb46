// Above the list: what went wrong, and what is going on.

import { FolderSync, LoaderCircle, type LucideIcon, RadioTower, Smartphone, TriangleAlert } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { api, type Page, type Schema } from "../api";
import { PagesDialog } from "../game/PagesDialog";
import { capital, t, tn, translated } from "../language";
import { Button } from "../ui/controls";
import { openDialog } from "../ui/dialogs";
import { joined, roundText } from "../words";
import { shutOutPhones } from "./devices";
import { atComputer, refresh } from "./state";
import { unsent } from "./uploading";

type Props = { now: Schema["State"] };

export const unreadable = (now: Schema["State"]) => now.loose.filter((page) => page.state === "unreadable");
const lookAt = (pages: Page[]) => openDialog(<PagesDialog pages={pages} />);

function Notice({ icon: Icon, kind = "", children }: { icon: LucideIcon; kind?: string; children: ComponentChildren }) {
  return (
    <div class={`notice ${kind}`} role={kind === "bad" ? "alert" : undefined}>
      <Icon size={20} aria-hidden="true" />
      {children}
    </div>
  );
}

function Refused({ now }: Props) {
  const count = now.refused.length + unreadable(now).length;
  if (!count) return null;
  return (
    <Notice icon={TriangleAlert} kind="bad">
      <div>
        <b>{tn("{count} file could not be read", "{count} files could not be read", count)}</b>
        <ul>
          {now.refused.map((line) => (
            <li key={line}>
              <span>{translated(line)}</span>
              <Button onClick={() => api.POST("/api/refusals/dismiss", { body: { lines: [line] } }).then(refresh)}>
                {t("Dismiss")}
              </Button>
            </li>
          ))}
          {unreadable(now).map((page) => (
            <li key={page.id}>
              <span>{translated(page.problem)}</span>
              <Button onClick={() => lookAt([page])}>{t("Look at it")}</Button>
            </li>
          ))}
        </ul>
        {now.refused.length > 2 && (
          <Button
            class="link"
            onClick={() =>
              api.POST("/api/refusals/dismiss", { body: { lines: now.refused.slice(0, 200) } }).then(refresh)
            }
          >
            {t("Dismiss all")}
          </Button>
        )}
      </div>
    </Notice>
  );
}

function Reading({ now: { progress } }: Props) {
  if (!progress && !unsent.value) return null;
  const count = progress?.total ? `${progress.done} / ${progress.total}` : "";
  return (
    <Notice icon={LoaderCircle} kind="busy">
      <span role="status">
        {unsent.value
          ? tn("Adding {count} file", "Adding {count} files", unsent.value)
          : joined(progress && t(progress.stage), count)}
      </span>
      {!unsent.value && progress?.total ? (
        <progress max={progress.total} value={progress.done} aria-hidden="true" />
      ) : null}
    </Notice>
  );
}

function Order({ now, kind }: Props & { kind: "watch" | "broadcast" }) {
  const order = now.orders[kind];
  if (!order) return null;
  const values = { path: order.path };
  const text = kind === "watch" ? t("Reading what arrives in {path}", values) : t("Keeping {path} up to date", values);
  return (
    <Notice icon={kind === "watch" ? FolderSync : RadioTower} kind={order.failure ? "bad" : ""}>
      <span>{joined(text, roundText(order.round), translated(order.failure))}</span>
      <Button onClick={() => api.DELETE("/api/orders/{kind}", { params: { path: { kind } } }).then(refresh)}>
        {t("Stop")}
      </Button>
    </Notice>
  );
}

export function Notices({ now }: Props) {
  const aside = now.loose.filter((page) => page.state !== "unreadable");
  return (
    <>
      {now.failure && (
        <Notice icon={TriangleAlert} kind="bad">
          <span>{capital(translated(now.failure))}</span>
        </Notice>
      )}
      <Refused now={now} />
      <Reading now={now} />
      <Order now={now} kind="watch" />
      <Order now={now} kind="broadcast" />
      {now.phones && atComputer() && (
        <Notice icon={Smartphone}>
          <span>{t("Phones that have the QR code can add and check games.")}</span>
          <Button onClick={shutOutPhones}>{t("Stop")}</Button>
        </Notice>
      )}
      {aside.length > 0 && (
        <Button class="link aside" onClick={() => lookAt(aside.slice(0, 60))}>
          {tn("{count} page is blank or set aside", "{count} pages are blank or set aside", aside.length)}
        </Button>
      )}
    </>
  );
}
