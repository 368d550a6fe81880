// Not a module, because it must run before the first paint.
{
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const system = () => (dark.matches ? "dark" : "light");
  const root = document.documentElement;
  const apply = () => (root.dataset.theme = remembered.getItem("theme") ?? system());

  apply();
  dark.addEventListener("change", apply);
  addEventListener("click", (event) => {
    if (!event.target.closest("[data-theme-switch]")) return;
    const other = root.dataset.theme === "dark" ? "light" : "dark";
    if (other === system()) remembered.removeItem("theme");
    else remembered.setItem("theme", other);
    apply();
  });
}
