// Handing things to the person: files, and the clipboard.

import { t, translated } from "./language";
import { toast } from "./ui/toasts";

export function save(content: Blob, name: string) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export async function download(call: Promise<{ data?: Blob; response: Response }>) {
  const { data, response } = await call;
  const header = (name: string) => decodeURIComponent(response.headers.get(name) ?? "");
  const name = header("Content-Disposition").replace(/^.*?''/, "");
  save(data as Blob, name);
  toast(t("Saved among your downloads: {name}", { name }));
  for (const fault of header("X-Faults").split("\n").filter(Boolean)) toast(translated(fault), { isBad: true });
}

export async function copy(text: string) {
  if (navigator.clipboard) await navigator.clipboard.writeText(text);
  else {
    // A phone reaches the page over plain HTTP, where there is no clipboard API.
    const area = document.body.appendChild(Object.assign(document.createElement("textarea"), { value: text }));
    area.select();
    document.execCommand("copy");
    area.remove();
  }
  toast(t("Copied."));
}
