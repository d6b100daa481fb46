// Builds the page into the package. `make page` runs this after generating the types and the messages.

import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const out = "../scoresheet/review/static";
const languages = ["en", ...readdirSync("generated/messages").map((name) => name.replace(".json", ""))];

rmSync(out, { recursive: true, force: true });
cpSync("public", out, { recursive: true });
cpSync("generated/messages", `${out}/messages`, { recursive: true });
await build({
  entryPoints: { page: "src/main.tsx" },
  outdir: out,
  bundle: true,
  minify: true,
  lineLimit: 500,
  format: "esm",
  target: ["es2022", "safari17"],
  legalComments: "none",
  define: { LANGUAGES: JSON.stringify(languages) },
});

const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8"));
const notices = Object.entries(packages)
  .filter(([folder, { dev }]) => folder && !dev)
  .map(([folder, { version, license }]) => {
    const file = readdirSync(folder).find((name) => /^(mit-)?licen[cs]e/i.test(name));
    return `${folder.replace("node_modules/", "")} ${version}, ${license}\n\n${readFileSync(`${folder}/${file}`, "utf8")}`;
  });
writeFileSync(`${out}/LICENSES.txt`, notices.join(`\n${"#".repeat(100)}\n\n`));
