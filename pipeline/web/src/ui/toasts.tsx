// Short messages at the foot of the page. A bad one stays until it is closed.

import { signal } from "@preact/signals";
import { X } from "lucide-preact";
import { capital, t, translated } from "../language";
import { IconButton } from "./controls";

interface Toast {
  text: string;
  isBad?: boolean;
  undo?: () => unknown;
}

const SHOWN_MS = 6000;
const MOST_SHOWN = 3;
const toasts = signal<Toast[]>([]);

function close(toast: Toast) {
  toasts.value = toasts.value.filter((other) => other !== toast);
}

export function withdrawUndo() {
  toasts.value = toasts.value.filter((other) => !other.undo);
}

export function toast(text: string, options: Omit<Toast, "text"> = {}) {
  const made = { text: capital(text), ...options };
  const kept = toasts.value.filter((other) => other.text !== made.text && !(made.undo && other.undo));
  toasts.value = [...kept.slice(1 - MOST_SHOWN), made];
  if (!made.isBad) setTimeout(() => close(made), SHOWN_MS);
}

export const reasonOf = (error: unknown) => capital(translated(error instanceof Error ? error.message : `${error}`));
export const complain = (error: unknown) => toast(reasonOf(error), { isBad: true });

export function Toasts() {
  return (
    <div class="toasts" role="status">
      {toasts.value.map((one) => (
        <div key={one.text} class={one.isBad ? "toast bad" : "toast"}>
          <span>{one.text}</span>
          {one.undo && (
            <button
              type="button"
              onClick={() => {
                close(one);
                one.undo?.();
              }}
            >
              {t("Undo")}
            </button>
          )}
          <IconButton icon={X} label={t("Close")} onClick={() => close(one)} />
        </div>
      ))}
    </div>
  );
}
