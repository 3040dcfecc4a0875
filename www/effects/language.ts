import { getState, onTransition } from "../state/store";
import { rememberLanguage } from "../storage/language";

export function followLanguage(): void {
  document.documentElement.lang = getState().language;
  onTransition(({ language }, before) => {
    if (language === before.language) return;
    document.documentElement.lang = language;
    rememberLanguage(language);
  });
}
