// Modal dialogs. One may open another.

import { signal } from "@preact/signals";
import { X } from "lucide-preact";
import { type ComponentChildren, createContext, type VNode } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../language";
import { Button, IconButton } from "./controls";
import { reasonOf } from "./toasts";

interface Opened {
  id: number;
  content: VNode;
  close: (isDone: boolean) => void;
}

export const dialogs = signal<Opened[]>([]);
const Closing = createContext((_isDone: boolean) => {});
let opened = 0;

// A dialog belongs to the place at which it was opened.
addEventListener("popstate", () => {
  for (const { close } of dialogs.value) close(false);
});

export const useClose = () => useContext(Closing);

/** Resolves to whether its main button was pressed with success. */
export const openDialog = (content: VNode) =>
  new Promise<boolean>((resolve) => {
    const id = ++opened;
    const close = (isDone: boolean) => {
      dialogs.value = dialogs.value.filter((other) => other.id !== id);
      resolve(isDone);
    };
    dialogs.value = [...dialogs.value, { id, content, close }];
  });

export const Dialogs = () => (
  <>
    {dialogs.value.map(({ id, content, close }) => (
      <Closing.Provider key={id} value={close}>
        {content}
      </Closing.Provider>
    ))}
  </>
);

interface Props {
  title: string;
  children?: ComponentChildren;
  /** The main button. What `act` throws is shown, and the dialog stays. */
  action?: string;
  act?: (fields: Record<string, string>) => unknown;
  /** Shown with a progress bar while it acts. */
  working?: string;
  disabled?: boolean;
  error?: string;
  grave?: boolean;
  large?: boolean;
  buttons?: ComponentChildren;
}

export function Dialog({ title, children, action, act, working, disabled, error, grave, large, buttons }: Props) {
  const [dialog, close] = [useRef<HTMLDialogElement>(null), useClose()];
  const [[isBusy, failure], setState] = useState([false, ""]);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    const first = matchMedia("(pointer: fine)").matches && element?.querySelector<HTMLElement>("[autofocus]");
    (
      first ||
      element?.querySelector<HTMLElement>("footer .primary:enabled") ||
      element?.querySelector("form")
    )?.focus();
    return () => element?.close();
  }, []);

  async function submit(event: SubmitEvent) {
    event.preventDefault();
    if (isBusy || disabled || !action) return;
    setState([true, ""]);
    try {
      await act?.(Object.fromEntries(new FormData(event.currentTarget as HTMLFormElement)) as Record<string, string>);
      close(true);
    } catch (error) {
      setState([false, reasonOf(error)]);
    }
  }

  return (
    <dialog ref={dialog} class={large ? "large" : ""} aria-label={title} onClose={() => close(false)}>
      <form onSubmit={submit} onInput={() => failure && setState([false, ""])} tabIndex={-1}>
        <header>
          <h2>{title}</h2>
          <IconButton icon={X} label={t("Close")} onClick={() => close(false)} />
        </header>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
        <div class="body" tabIndex={0}>
          {children}
        </div>
        {(failure || error) && (
          <p class="error" role="alert">
            {failure || error}
          </p>
        )}
        {(action || buttons) && (
          <footer>
            {isBusy && working ? (
              <label class="working">
                <progress /> {working}
              </label>
            ) : (
              buttons
            )}
            {action && (
              <Button type="submit" class={grave ? "grave" : "primary"} disabled={disabled || isBusy}>
                {action}
              </Button>
            )}
          </footer>
        )}
      </form>
    </dialog>
  );
}

export const confirm = (title: string, note: ComponentChildren, action: string) =>
  openDialog(
    <Dialog title={title} action={action}>
      <p>{note}</p>
    </Dialog>,
  );
