import { signal } from "@preact/signals";

const YEAR_SECONDS = 365 * 24 * 3600;

/** A setting of this browser's. It is a cookie, as each event has a port of its own, and so storage of its own. */
export function remembered(name: string, usual: string) {
  const key = `scoresheet-${name}`;
  const setting = signal(new RegExp(`(?:^| )${key}=([a-z]{2,9})(?:;|$)`).exec(document.cookie)?.[1] ?? usual);
  return Object.assign(setting, {
    choose(value: string) {
      setting.value = value;
      // biome-ignore lint/suspicious/noDocumentCookie: a phone's plain HTTP has no cookie store
      document.cookie = `${key}=${value}; path=/; max-age=${YEAR_SECONDS}; samesite=strict`;
    },
  });
}
