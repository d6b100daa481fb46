// Buttons, menus and fields.

import { Ellipsis, type LucideIcon } from "lucide-preact";
import type { ButtonHTMLAttributes, ComponentChildren } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { t } from "../language";
import { reasonOf } from "./toasts";

type ButtonProps = ButtonHTMLAttributes<HTMLButtonElement> & { icon?: LucideIcon; alt?: string };

/** With Alt, the letter `alt` presses it. */
export function Button({ icon: Icon, alt, children, ...rest }: ButtonProps) {
  return (
    <button type="button" aria-keyshortcuts={alt && `Alt+${alt}`} {...rest}>
      {Icon && <Icon size={18} aria-hidden="true" />}
      {children && <span>{children}</span>}
    </button>
  );
}

export function IconButton({ label, class: more, ...rest }: ButtonProps & { label: string }) {
  return <Button class={`icon ${more ?? ""}`} aria-label={label} title={label} {...rest} />;
}

export function Menu({ children, label = t("More") }: { children: ComponentChildren; label?: string }) {
  const [id, list] = [useId(), useRef<HTMLDivElement>(null)];

  function place({ currentTarget }: { currentTarget: HTMLElement }) {
    const { top, bottom, right } = currentTarget.getBoundingClientRect();
    const isLow = top > innerHeight / 2;
    Object.assign(list.current?.style ?? {}, {
      inset: isLow ? `auto auto ${innerHeight - top + 4}px 8px` : `${bottom + 4}px ${innerWidth - right}px auto auto`,
      maxHeight: `${(isLow ? top : innerHeight - bottom) - 12}px`,
    });
  }

  return (
    <>
      <IconButton icon={Ellipsis} label={label} popovertarget={id} onClick={place} />
      <div id={id} ref={list} popover="auto" class="menu" onClickCapture={() => list.current?.togglePopover(false)}>
        {children}
      </div>
    </>
  );
}

interface FieldProps {
  label: string;
  wide?: boolean;
  id?: string;
  name?: string;
  type?: "number";
  list?: string;
  value?: string;
  defaultValue?: string;
  placeholder?: string;
  min?: number;
  max?: number;
  maxLength?: number;
  required?: boolean;
  autofocus?: boolean;
  enterKeyHint?: "done";
  onInput?: (event: { currentTarget: HTMLInputElement }) => unknown;
}

export function Field({ label, wide, ...rest }: FieldProps) {
  return (
    <label class={wide ? "field wide" : "field"}>
      <span>{label}</span>
      <input autocomplete="off" maxLength={255} {...(rest as object)} />
    </label>
  );
}

interface ChoiceProps<T> {
  label: string;
  value: T;
  options: (readonly [T, string])[];
  onChange: (value: T) => unknown;
  wide?: boolean;
}

/** With nothing to choose between, it is not shown. */
export function Choice<T extends string>({ label, value, options, onChange, wide }: ChoiceProps<T>) {
  if (options.length < 2) return null;
  return (
    <label class={wide ? "field wide" : "field"}>
      <span>{label}</span>
      <select value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
        {options.map(([own, text]) => (
          <option key={own} value={own}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Tick({
  label,
  value,
  onChange,
}: {
  label: string;
  value?: boolean;
  onChange: (on: boolean) => unknown;
}) {
  return (
    <label class="tick wide">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

/** Opens the system's chooser of files, or a phone's camera. */
export function chooseFiles(
  take: (files: File[]) => unknown,
  options: { accept?: string; multiple?: boolean; capture?: string } = {},
) {
  // Safari forgets a chooser that is not in the document.
  document.querySelector("body > input[type=file]")?.remove();
  const input = document.createElement("input");
  Object.assign(input, {
    type: "file",
    hidden: true,
    multiple: options.multiple ?? true,
    accept: options.accept ?? "",
  });
  if (options.capture) input.setAttribute("capture", options.capture);
  input.onchange = () => take([...(input.files ?? [])]);
  document.body.appendChild(input).click();
}

/** The answer to a request that is made anew when `keys` change. The last one stays meanwhile. */
export function useAnswer<T>(ask: () => Promise<T>, keys: unknown[], delayMs = 0) {
  const [state, setState] = useState<{ value?: T; error?: string; of?: string }>({});
  const key = JSON.stringify(keys);
  useEffect(() => {
    let isWanted = true;
    const timer = setTimeout(
      () =>
        ask().then(
          (value) => isWanted && setState({ value, of: key }),
          (error) => isWanted && setState({ error: reasonOf(error), of: key }),
        ),
      state.of ? delayMs : 0,
    );
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [key]);
  return { ...state, isFresh: state.of === key };
}
