// Light or dark: the system's choice, until the user makes one.

const KEY = "affect-theme";

/** @param {HTMLElement} button */
export function setUpTheme(button) {
  const systemDark = matchMedia("(prefers-color-scheme: dark)");
  const current = () => localStorage.getItem(KEY) ?? (systemDark.matches ? "dark" : "light");
  const other = () => (current() === "dark" ? "light" : "dark");

  function apply() {
    document.documentElement.dataset.theme = current();
    button.textContent = other() === "dark" ? "Dark" : "Light";
    button.title = `Switch to the ${other()} theme`;
    document.dispatchEvent(new Event("themechange"));
  }

  button.addEventListener("click", () => {
    localStorage.setItem(KEY, other());
    apply();
  });
  systemDark.addEventListener("change", apply);
  apply();
}
