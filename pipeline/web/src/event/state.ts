// What the server last said of the event. It is asked again every few seconds, and after each change.

import { computed, effect, signal } from "@preact/signals";
import { api, data, type Logged, type Schema } from "../api";
import { adjust, route } from "../route";
import { reasonOf, toast } from "../ui/toasts";

const [IDLE_MS, BUSY_MS] = [3000, 700];

export const site = signal<Schema["Site"]>();
export const overview = signal<Schema["State"]>();
/** Why the server cannot be reached. */
export const outage = signal("");
const chosenKind = signal("");

/** The game that is read on forms without our code. */
export const kind = Object.assign(
  computed(() => chosenKind.value || (overview.value?.kinds.length === 1 && overview.value.kinds[0]) || "chess"),
  { choose: (name: string) => Object.assign(chosenKind, { value: name }) },
);
export const atComputer = () => !site.value?.is_phone;

let timer = 0;
let turn = 0;

export async function refresh() {
  clearTimeout(timer);
  const own = ++turn;
  const { round, section, status, words, game } = route.peek();
  try {
    const query = { round, section, status, words, open: Number(game) || 0 };
    const latest = await data(api.GET("/api/overview", { params: { query } }));
    if (own !== turn) return;
    [overview.value, outage.value] = [latest, ""];
    if (round === undefined && latest.round) adjust({ round: latest.round });
  } catch (error) {
    if (own === turn) outage.value = reasonOf(error);
  } finally {
    if (own === turn)
      timer = setTimeout(() => document.hidden || refresh(), overview.peek()?.progress ? BUSY_MS : IDLE_MS);
  }
}

export async function connect() {
  const filters = computed(() => JSON.stringify({ ...route.value, move: "" }));
  site.value = await data(api.GET("/api/site"));
  effect(() => void (filters.value && refresh()));
  document.addEventListener("visibilitychange", refresh);
}

export async function undoEdit(edit: number) {
  await api.POST("/api/undo", { body: { edit } });
  await refresh();
}

/** Make an edit, and say so with a button that takes it back. */
export async function undoable(call: Promise<{ data?: Logged | null }>, text: string) {
  const edit = await data(call);
  if (edit) toast(text, { undo: atComputer() ? () => undoEdit(edit.id) : undefined });
  await refresh();
  return edit;
}
