import { language, languageName, languages, loadLanguage, t } from "../language";
import { Choice } from "./controls";

export const LanguageChoice = () => (
  <Choice
    wide
    label={t("Language")}
    value={language.value}
    options={languages.map((code) => [code, languageName(code)])}
    onChange={async (code) => {
      await loadLanguage(code);
      language.choose(code);
    }}
  />
);
