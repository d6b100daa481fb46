import { Keyboard, Languages } from "lucide-preact";
import { ownLetters, pieces } from "../game/notation";
import { KeysDialog } from "../keys";
import { t } from "../language";
import { Button, Choice } from "../ui/controls";
import { Dialog, openDialog } from "../ui/dialogs";
import { LanguageChoice } from "../ui/LanguageChoice";
import { kindName } from "../words";
import { kind, site } from "./state";

const SettingsDialog = () => (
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

export const SettingsItems = () => (
  <>
    <Button icon={Languages} onClick={() => openDialog(<SettingsDialog />)}>
      {t("Language and notation")}
    </Button>
    <Button class="roomy" icon={Keyboard} onClick={() => openDialog(<KeysDialog />)}>
      {t("Keys")}
    </Button>
  </>
);
