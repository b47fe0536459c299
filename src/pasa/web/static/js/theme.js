// Marks on the root element for the styles. A classic script, to run before the first paint.
{
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    let theme = "auto";
    try {
      theme = JSON.parse(localStorage.getItem("pasa:preferences") ?? "{}").theme ?? theme;
    } catch {
      // Storage is blocked: follow the system.
    }
    const automatic = dark.matches ? "dark" : "light";
    document.documentElement.dataset.theme = theme === "auto" ? automatic : theme;
  };
  apply();
  dark.addEventListener("change", apply);
  addEventListener("preferenceschange", apply);
  for (const input of ["keydown", "pointerdown"]) {
    addEventListener(input, () =>
      document.documentElement.toggleAttribute("data-keyboard", input === "keydown"),
    );
  }
}
