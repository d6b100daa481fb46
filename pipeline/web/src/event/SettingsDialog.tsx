import { ownLetters, pieces } from "../game/notation";
import { t } from "../language";
import { Choice } from "../ui/controls";
import { Dialog } from "../ui/dialogs";
import { LanguageChoice } from "../ui/LanguageChoice";
import { kindName } from "../words";
import { kind, site } from "./state";

export const SettingsDialog = () => (
  <Dialog title={t("Language and notation")} action={t("Done")}>
    <div class="fields">
      <LanguageChoice />
      <Choice
        wide
        label={t("Pieces")}
        value={pieces.value}
        options={[
          ["auto", t("My letters, but figurines if the sheet has others")],
          ["letters", ownLetters().slice(1).toReversed().join(" ")],
          ["figurines", "♚ ♛ ♜ ♝ ♞"],
        ]}
        onChange={pieces.choose}
      />
      <Choice
        wide
        label={t("Read new scans as")}
        value={kind.value}
        options={site.value?.kinds.map((name) => [name, kindName(name)] as const) ?? []}
        onChange={kind.choose}
      />
    </div>
  </Dialog>
);
