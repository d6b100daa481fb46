// The keyboard. Plain letters spell moves, so the buttons' shortcuts take Alt.

import { overview } from "./event/state";
import { play } from "./game/answers";
import { submit } from "./game/Questions";
import { either, game, goTo, stepBy, steps, toDoubt, typed } from "./game/state";
import { t } from "./language";
import { openGame, route } from "./route";
import { Dialog, dialogs, openDialog } from "./ui/dialogs";

type Action = (() => unknown) | false | null | undefined;

const press = (id: string) => () => document.getElementById(id)?.click();
const focus = (id: string) => document.getElementById(id)?.focus();

function neighbour(step: number) {
  const games = overview.value?.rows.filter((row) => row.id) ?? [];
  const next = games[games.findIndex((row) => row.id === game.value?.id) + step];
  if (next) openGame(next.id);
}

const MOVING: Record<string, Action> = {
  ArrowLeft: () => stepBy(-1),
  ArrowRight: () => stepBy(1),
  ArrowUp: () => toDoubt(-1),
  ArrowDown: () => toDoubt(1),
  Home: () => goTo(1),
  End: () => goTo(steps.value.length),
  PageUp: () => neighbour(-1),
  PageDown: () => neighbour(1),
};

function cancel() {
  typed.value = "";
  (document.activeElement as HTMLElement | null)?.blur();
  stepBy(0);
}

/** A digit says which of several moves is meant, or starts the board's number if that is asked for. */
function forDigit(digit: number): Action {
  const meant = either.value[digit - 1];
  if (either.value.length) return () => meant && play([meant]);
  return void focus(game.value?.questions.board ? "board-number" : "typed");
}

function inGame(event: KeyboardEvent, target: HTMLElement): Action {
  const { key } = event;
  if (key === "Escape") return cancel;
  // A held key must not answer questions unseen.
  if (event.repeat && /^(Enter|Delete|\d)$/.test(key) && !(target.matches("input") && key !== "Enter")) return () => {};
  if (
    target.id === "board-number" &&
    /^\d+$/.test((target as HTMLInputElement).value) &&
    /^\p{L}$/u.test(key) &&
    !event.ctrlKey &&
    !event.metaKey
  )
    focus("typed");
  const isField = target.matches("input, select");
  // An empty field for a move or a board leaves the arrows, the digits and undoing to the game.
  if (isField && ((target as HTMLInputElement).value || !["typed", "board-number"].includes(target.id))) return null;
  if (event.ctrlKey || event.metaKey)
    return { z: press(event.shiftKey ? "redo" : "undo"), y: press("redo") }[key.toLowerCase()];
  if (key in MOVING) return MOVING[key];
  if (/^[1-9]$/.test(key)) return forDigit(Number(key));
  if (isField) return null;
  if (key === "Insert" || key === "Delete") return press(key.toLowerCase());
  // Enter presses a button only if the keyboard led there.
  if (key === "Enter") return !(target.matches("button, a") && hasTabbed) && submit;
  if (/^\S$/u.test(key)) focus("typed"); // The character then lands in the field.
  return null;
}

let hasTabbed = false;

function actionFor(event: KeyboardEvent): Action {
  const [{ key }, target] = [event, event.target as HTMLElement];
  if (event.altKey && !event.ctrlKey) {
    // On a Mac, Alt changes the key's letter; on a French keyboard, the code is another letter's.
    const letter = /^[a-z]$/.test(key) ? key.toUpperCase() : /^Key([A-Z])$/.exec(event.code)?.[1];
    const button = document.querySelector<HTMLElement>(`[aria-keyshortcuts="Alt+${letter}"]`);
    return button && (() => button.click());
  }
  if (!target.matches("input, select")) {
    if (key === "?") return () => openDialog(<KeysDialog />);
    if (key === "/") return () => (route.value.game ? openGame(null) : null) ?? setTimeout(() => focus("search"));
  }
  return steps.value.length > 0 && inGame(event, target);
}

export function listenToKeys() {
  addEventListener("pointerdown", () => (hasTabbed = false), true);
  addEventListener("keydown", (event) => {
    hasTabbed = event.key === "Tab" || (hasTabbed && ["Enter", "Shift", " "].includes(event.key));
    if (dialogs.value.length || event.isComposing || document.querySelector(":popover-open")) return;
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}

export function KeysDialog() {
  const buttons = [...document.querySelectorAll("[aria-keyshortcuts^=Alt]")];
  const keys = new Map([
    ["Enter", t("Accept all that is shown")],
    ["a–z", t("Type another move, then Enter")],
    ["1–9", t("Type the board's number if it is asked for, or else a candidate's place, then Enter")],
    ["↑ ↓", t("Previous or next doubtful move")],
    ["← → Home End", t("Step through the game")],
    ["PgUp PgDn", t("Previous or next game")],
    ["Insert", t("A move is missing here")],
    ["Delete", t("This box is not a move")],
    ["Ctrl+Z", t("Undo")],
    ["Ctrl+Y", t("Redo")],
    ["/", t("Search")],
    ...buttons.map((one) => [one.getAttribute("aria-keyshortcuts") ?? "", one.ariaLabel ?? one.textContent] as const),
  ]);
  return (
    <Dialog title={t("Keys")}>
      <dl class="keys">
        {[...keys].map(([key, meaning]) => (
          <div key={key}>
            <dt>
              <kbd>{key}</kbd>
            </dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
