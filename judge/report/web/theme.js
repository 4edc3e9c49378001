// Light or dark: the system's choice, until the reader makes another.

const THEME_KEY = "worldwright-theme";
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const systemTheme = () => (systemIsDark.matches ? "dark" : "light");

export function restoreTheme() {
  withStorage((storage) => showTheme(storage.getItem(THEME_KEY)));
}

/** Switching back to the system's theme follows the system again. */
export function toggleTheme() {
  const other = (document.documentElement.dataset.theme || systemTheme()) === "dark" ? "light" : "dark";
  const choice = other === systemTheme() ? "" : other;
  showTheme(choice);
  withStorage((storage) => storage.setItem(THEME_KEY, choice));
}

function showTheme(choice) {
  document.documentElement.dataset.theme = choice ?? "";
}

function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    // Some browsers give a page on disk no storage. The choice then lasts until the page is closed.
  }
}
