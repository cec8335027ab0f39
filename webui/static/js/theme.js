// A classic, blocking script: the theme and the size of type must be set before the first paint.
(() => {
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

  function chosen(setting) {
    try {
      return JSON.parse(localStorage.getItem(`pipsight.${setting}`));
    } catch {
      return null;
    }
  }

  function apply(theme) {
    const dark = theme === "dark" || (theme !== "light" && systemIsDark.matches);
    document.documentElement.dataset.theme = dark ? "dark" : "light";
  }

  document.documentElement.dataset.mode = chosen("mode") === "family" ? "family" : "expert";
  apply(chosen("theme"));
  systemIsDark.addEventListener("change", () => apply(chosen("theme")));
  addEventListener("pipsight:theme", (event) => apply(event.detail));
})();
