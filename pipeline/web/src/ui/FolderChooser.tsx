import { ArrowUp, Folder } from "lucide-preact";
import { api, data } from "../api";
import { t } from "../language";
import { Button, Field, IconButton, useAnswer } from "./controls";

export const lastPart = (path: string) => path.split(/[\\/]/).findLast(Boolean) ?? path;

/** A folder of the computer that scoresheet runs on, typed or walked to. Empty is the person's documents. */
export function FolderChooser({ path, onChange }: { path: string; onChange: (path: string) => void }) {
  const { value, error } = useAnswer(() => data(api.GET("/api/folders", { params: { query: { path } } })), [path], 150);
  return (
    <div class="folders wide">
      <div class="row">
        <Field
          label={t("Folder")}
          value={path}
          placeholder={value?.path}
          maxLength={4096}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
        <IconButton
          icon={ArrowUp}
          class="repeats"
          label={t("The folder above")}
          disabled={!value?.parent}
          onClick={() => onChange(value?.parent ?? "")}
        />
      </div>
      <div class="inner">
        {value?.inner.map((one) => (
          <Button key={one} icon={Folder} onClick={() => onChange(one)}>
            {lastPart(one)}
          </Button>
        ))}
        {error && <p class="quiet">{error}</p>}
      </div>
    </div>
  );
}
