// Files in: scans, games, pairings and lists of players.

import { effect, signal } from "@preact/signals";
import { api, data, Refusal, type Schema, withFile } from "../api";
import { t, tn, translated } from "../language";
import { openGame, route, visit } from "../route";
import { chooseFiles } from "../ui/controls";
import { confirm, dialogs, openDialog } from "../ui/dialogs";
import { complain, toast } from "../ui/toasts";
import { joined, kindName, roundText } from "../words";
import { PairingsPreview } from "./PairingsPreview";
import { kind, overview, refresh, site } from "./state";

export interface Where {
  round?: string;
  section?: string;
  board?: string;
  game?: string;
  answered?: boolean;
  agreed?: boolean;
}

const FEW_FILES = 2;
/** The names of pictures that were added by themselves, and so are no blank backs from a scanner. */
export const photos = new Set<string>();
export const unsent = signal(0);
export const isDropping = signal(false);

export function send(file: File, where: Where) {
  // Its size is enough to have it refused.
  const body = withFile(file.size > (site.value?.upload_limit ?? 0) ? null : file);
  return data(api.POST("/api/uploads", { params: { query: { name: file.name, size: file.size, ...where } }, ...body }));
}

async function uploadOne(file: File, where: Where): Promise<Schema["Receipt"]> {
  const receipt = await send(file, where);
  if (receipt.preview) {
    const paired = (rounds: string[]) => visit({ round: rounds.length === 1 ? rounds[0] : "", section: "", game: "" });
    await openDialog(<PairingsPreview file={file} game={where.game} first={receipt} onApplied={paired} />);
    return receipt;
  }
  for (const note of receipt.notes) toast(translated(note));
  if (receipt.removed) {
    toast(t("{name} was removed earlier. The history can bring it back.", { name: file.name }), { isBad: true });
  }
  if (receipt.players) toast(tn("{count} player listed.", "{count} players listed.", receipt.players));
  return receipt;
}

const isScan = (file: File) => Number(/^image\/|pdf|zip/.test(file.type));

export async function upload(files: File[], board?: Where) {
  const before = overview.value;
  const receipts = new Map<File, Schema["Receipt"]>();
  const where = () => ({ game: kind.value, ...(board ?? { round: route.value.round, section: route.value.section }) });
  let chosen = where();
  for (const file of files.length > FEW_FILES ? [] : files) if (file.type.startsWith("image/")) photos.add(file.name);
  unsent.value += files.length;
  // Pairings go first, so that the sheets that come with them are read against their names, and go to their round.
  for (const file of files.toSorted((one, other) => isScan(one) - isScan(other))) {
    try {
      receipts.set(file, await uploadOne(file, chosen));
      if (receipts.get(file)?.preview) chosen = where();
    } catch (error) {
      const isListed = error instanceof Refusal && error.status === 413;
      if (!isListed) complain(new Error(`${file.name}: ${(error as Error).message}`));
    }
    await refresh();
    unsent.value--;
  }
  // A live board's file has known games beside those that have grown.
  const counts = [...receipts.values()].map(({ added, known }) => ({ added, known: added ? 0 : known }));
  const sum = (part: "added" | "known") => counts.reduce((all, one) => all + one[part], 0);
  const elsewhere = files.filter((file) => receipts.get(file)?.elsewhere);
  // A folder that grows round by round is dropped again and again, so its earlier files move only when that is meant.
  if (elsewhere.length && !sum("added")) await offerToMove(elsewhere, chosen);
  else if (sum("known")) toast(tn("{count} file was here already.", "{count} files were here already.", sum("known")));
  if (sum("added") && before && !before.paired) openWhenRead(before);
}

async function offerToMove(files: File[], where: Where) {
  const place = joined(roundText(where.round ?? ""), where.section, kindName(where.game ?? ""));
  const names = files.slice(0, 3).map((file) => file.name);
  const note = t("Already in this event, but not as {place}: {names}", { place, names: names.join(", ") });
  if (!(await confirm(tn("Move {count} file?", "Move {count} files?", files.length), note, t("Move")))) return;
  for (const file of files) await send(file, { ...where, answered: true });
  await refresh();
}

/** Someone who adds one game to a list, and waits there, wants to see it. */
function openWhenRead(before: Schema["State"]) {
  const known = new Set(before.rows.map((row) => row.id));
  const stop = effect(() => {
    const [now, isElsewhere] = [overview.value, route.value.game || route.value.words || dialogs.value.length];
    if (!isElsewhere && (now?.progress || unsent.value)) return;
    queueMicrotask(() => stop());
    const [first, ...more] = now?.rows.filter((row) => !known.has(row.id)) ?? [];
    if (first && !more.length && !isElsewhere && !now?.refused.length) openGame(first.id);
  });
}

export const addFiles = (board?: Where) => chooseFiles((files) => upload(files, board));
export const photograph = (board?: Where) =>
  chooseFiles((files) => upload(files, board), { accept: "image/*", multiple: false, capture: "environment" });

export async function addSamples() {
  const sample = async (name: "photo.jpg" | "scan.png") =>
    new File(
      [await data(api.GET("/api/samples/{name}", { params: { path: { name } }, parseAs: "blob" }))],
      `sample-${name}`,
    );
  await upload([await sample("photo.jpg"), await sample("scan.png")]);
}

async function filesUnder(entry: FileSystemEntry): Promise<File[]> {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) return [await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends))];
  const [reader, files] = [(entry as FileSystemDirectoryEntry).createReader(), [] as File[]];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (!batch.length) return files;
    for (const inner of batch) files.push(...(await filesUnder(inner)));
  }
}

export function listenForFiles() {
  addEventListener("paste", ({ clipboardData }) => clipboardData?.files.length && upload([...clipboardData.files]));
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    isDropping.value = true;
  });
  addEventListener("dragleave", (event) => {
    isDropping.value &&= Boolean(event.relatedTarget);
  });
  addEventListener("drop", async (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    isDropping.value = false;
    const entries = [...event.dataTransfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
    await upload(entries.length ? (await Promise.all(entries.map(filesUnder))).flat() : [...event.dataTransfer.files]);
  });
}
