// Where the person is. It is all in the address, so a reload and the Back button keep it.

import { signal } from "@preact/signals";

export interface Route {
  round?: string;
  section?: string;
  status?: string;
  words?: string;
  game?: string;
  move?: string;
}

const read = (): Route => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export const route = signal(read());

addEventListener("popstate", () => {
  route.value = read();
});

export function addressOf(change: Route): string {
  const parts = Object.entries({ ...route.value, ...change }).filter(([name, value]) =>
    name === "round" ? value !== undefined : value,
  );
  return `#${new URLSearchParams(parts as [string, string][])}`;
}

/** A step that the Back button takes back. */
export function visit(change: Route) {
  history.pushState(null, "", addressOf(change));
  route.value = read();
}

export function adjust(change: Route) {
  history.replaceState(null, "", addressOf(change));
  route.value = read();
}

export const gameRoute = (id: number | null): Route => ({ game: id ? `${id}` : "", move: "" });
export const openGame = (id: number | null) => visit(gameRoute(id));
