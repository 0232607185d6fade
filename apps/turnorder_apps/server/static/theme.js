// Light or dark: the system's choice, until the reader makes one. Runs before the first paint.
(() => {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const systemTheme = () => (system.matches ? "dark" : "light");
  // A cookie, since unlike local storage it outlives a change of port.
  const chosen = () => document.cookie.match(/\bturnorder-theme=(light|dark)/)?.[1];

  function apply(theme = chosen() ?? systemTheme()) {
    document.documentElement.dataset.theme = theme;
    document.getElementById("theme")?.setAttribute("aria-pressed", theme === "dark");
  }

  addEventListener("click", ({ target }) => {
    if (!target.closest("#theme")) return;
    const theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
    const days = theme === systemTheme() ? 0 : 400;
    document.cookie = `turnorder-theme=${theme}; path=/; samesite=lax; max-age=${days * 86400}`;
    apply(theme);
  });
  system.addEventListener("change", () => apply());
  addEventListener("DOMContentLoaded", () => apply());
  apply();
})();
