// The person's language. English texts are the keys of the catalogues.

import { signal } from "@preact/signals";
import type { Schema } from "./api";
import { remembered } from "./remembered";
import { fieldName } from "./words";

declare const LANGUAGES: string[];
type Values = Record<string, string | number>;

export const languages = LANGUAGES;
const preferred = navigator.languages.map((tag) => tag.slice(0, 2)).find((code) => languages.includes(code));
export const language = remembered("language", preferred ?? "en");
const messages = signal(new Map<string, string | string[]>());

export async function loadLanguage(code = language.value) {
  const known = code !== "en" && languages.includes(code);
  messages.value = new Map(known ? Object.entries(await (await fetch(`static/messages/${code}.json`)).json()) : []);
  document.documentElement.lang = known ? code : "en";
}

const filled = (text: string, values: Values) => text.replace(/\{(\w+)\}/g, (all, name) => `${values[name] ?? all}`);

export const t = (text: string, values: Values = {}) => filled((messages.value.get(text) as string) || text, values);

const PLURAL_ORDER = ["zero", "one", "two", "few", "many", "other"] as const;

export function tn(one: string, many: string, count: number, values: Values = {}): string {
  const own = messages.value.get(one) as string[] | undefined;
  const [forms, rules] = own?.[0]
    ? [own, new Intl.PluralRules(language.value)]
    : [[one, many], new Intl.PluralRules("en")];
  const used = PLURAL_ORDER.filter((form) => rules.resolvedOptions().pluralCategories.includes(form));
  return filled(forms[used.indexOf(rules.select(count))] ?? forms.at(-1) ?? many, { count, ...values });
}

export const capital = (text: string) =>
  text.replace(/^\p{Ll}(?=\p{Ll}*([:,]? |$|[’']|-\p{L}{2}))/u, (first) => first.toUpperCase());

/** A sentence of the server's. `move` puts a move into the person's letters. */
export function worded({ text, values = {}, one }: Schema["Phrase"], move = (text: string) => text): string {
  const words = Object.entries(values).map(([name, value]) => {
    const parts = [value].flat().map((part) => {
      if (typeof part === "object") return name === "tag" ? fieldName(part.text) : worded(part, move);
      if (name === "label") return `${part}`.replace(/[wr]$/, ".").replace(/b$/, "…");
      return ["move", "moves", "was"].includes(name) ? move(`${part}`) : `${part}`;
    });
    return [name, new Intl.ListFormat(language.value).format(parts)];
  });
  if (!words.length) return translated(text);
  return one ? tn(one, text, Number(values.count), Object.fromEntries(words)) : t(text, Object.fromEntries(words));
}

/**
 * An English line that was stored or raised as `file: cause; remedy`, with each part that the catalogue knows
 * translated. A remedy that names a command's option is left out.
 */
export function translated(line: string): string {
  const text = line.replace(/; [^;]*(\s--\w|`scoresheet)[^;]*$/, "");
  const whole = messages.value.get(text);
  if (typeof whole === "string") return whole;
  if (/^(chess|othello|xiangqi)$/.test(text)) return (messages.value.get(capital(text)) as string) ?? text;
  for (const [key, translation] of messages.value) {
    if (!key.includes("{0}")) continue;
    const pattern = key
      .replace(/[.*+?^$()|[\]\\]/g, "\\$&")
      .replace(/: \{0\}$/, ": (.+)")
      .replace(/\{\d\}/g, "([^;]+)");
    const [, ...values] = new RegExp(`^${pattern}$`).exec(text) ?? [];
    if (values.length) return filled(translation as string, Object.fromEntries(values.map(translated).entries()));
  }
  const [, file, rest] = /^(.+?): (.+)$/.exec(text) ?? [];
  if (file && rest && translated(rest) !== rest) return `${file}: ${translated(rest)}`;
  const [, cause, remedy] = /^(.+); (.+)$/.exec(text) ?? [];
  return cause && remedy ? `${translated(cause)}; ${translated(remedy)}` : text;
}

export const languageName = (code: string, within = code) =>
  capital(new Intl.DisplayNames(within, { type: "language" }).of(code) ?? code);

export const timeText = (time: string | number) =>
  new Date(time).toLocaleString(language.value, { dateStyle: "medium", timeStyle: "short" });

/** PGN's date, or as much of it as is known. */
export function dateText(date: string): string {
  const [year = 0, month = 0, day = 0] = date.split(".").map(Number);
  if (!(year && month && day)) return date;
  return new Date(year, month - 1, day).toLocaleDateString(language.value, { dateStyle: "medium" });
}
