// Makes the browser's Back button lead from a case to the casebook. Python then rewrites the new entry.

if (SERVED) {
  const leave = () => {
    history.replaceState(null, "", location.pathname + location.search);
    history.pushState(null, "");
  };
  view.root.addEventListener("click", ({ target, ctrlKey, metaKey, shiftKey }) => {
    if (target.closest("[data-leads-away]") && !(ctrlKey || metaKey || shiftKey)) leave();
  });
  view.root.addEventListener("submit", ({ target }) => {
    if (target.querySelector("#case-search")?.value.trim()) leave();
  });
  addEventListener("popstate", () => {
    // A link within the page, such as "Skip to content", is no change of case.
    if (!location.hash) view.send("revisit", { link: Object.fromEntries(new URLSearchParams(location.search)) });
  }, { signal: view.signal });
}
