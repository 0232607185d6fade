// Starts Python in a worker, and once its view is ready puts that in the place of the page's text.

const element = (id) => document.getElementById(id);
const boot = JSON.parse(element("boot").textContent);
const root = new URL(element("boot").dataset.root, location.href).href;
const [status, bar, button] = element("loading").children;
const unsaved = element("unsaved");
const keptAs = `turnorder ${root} `;
const viewModule = import(root + boot.view);
const query = new URLSearchParams(location.search);

function say(text, label, onclick) {
  element("loading").hidden = false;
  status.textContent = text;
  bar.hidden = true;
  Object.assign(button, { textContent: label, onclick, hidden: false });
}

const fail = (text) => say(`The interactive part could not run. ${text}`, "Try again", () => location.reload());

/** The address may ask for another text than this file holds. */
async function showWhatWasAskedFor() {
  const asked = query.get(boot.itemKey);
  const name = boot.page === "lessons" && /^\d+$/.test(asked) ? boot.items[asked - 1] : asked;
  if (boot.page === "rules") {
    element(name)?.scrollIntoView();
  } else if (boot.items.includes(name) && name !== boot.query[boot.itemKey]) {
    const address = `${root}${boot.page}/${name}/`;
    const other = new DOMParser().parseFromString(await (await fetch(address)).text(), "text/html");
    for (const link of other.querySelectorAll("[href]:not([href^='#'])")) link.href = new URL(link.getAttribute("href"), address);
    document.head.append(...other.querySelectorAll(`link[href*="/${boot.page}-"]`));
    element("text")?.replaceChildren(...other.getElementById("text").children);
    boot.isTheView = boot.page === "lessons";
  }
}

function kept() {
  try {
    const ours = Object.entries(localStorage).filter(([key]) => key.startsWith(keptAs));
    return Object.fromEntries(ours.map(([key, value]) => [key.slice(keptAs.length), JSON.parse(value)]));
  } catch {
    return {};
  }
}

/** By name, the files that storage has yet to take, and null for one to delete. Each change tries them again. */
const pending = {};
const isCase = (name) => name.startsWith("cases/");

function stored(name) {
  try {
    if (pending[name]) localStorage.setItem(keptAs + name, JSON.stringify(pending[name]));
    else localStorage.removeItem(keptAs + name);
    return delete pending[name];
  } catch {
    return false;
  }
}

function keep(files) {
  Object.assign(pending, files);
  const cases = () => Object.keys(pending).filter((name) => pending[name] && isCase(name));
  Object.keys(pending).forEach(stored);
  // A finished check can be run again, so it makes way for a case.
  if (cases().length) for (const name of Object.keys(kept())) if (!isCase(name)) localStorage.removeItem(keptAs + name);
  cases().forEach(stored);
  unsaved.hidden = !cases().length;
  onbeforeunload = unsaved.hidden ? null : (event) => event.preventDefault();
}

/** So that a bookmark names what is on the screen. */
function retitle() {
  const heading = element("page").querySelector("h1")?.firstChild?.textContent.trim();
  if (heading && !document.title.startsWith(heading)) document.title = `${heading} · Turn Order`;
}

/** Gives the view as much of a widget's model as it uses. */
async function show(state, worker, listeners) {
  const view = (await viewModule).default();
  const send = (content, _, buffers = []) => worker.postMessage({ content: JSON.stringify(content), buffers });
  view.initialize({ model: { get: () => state, on: (_, listener) => listeners.push(listener), send } });
  function takeOver() {
    // From here on the query says which lesson or case is open, and the view keeps it up to date.
    history.replaceState(null, "", `${root}${boot.page}/${`${query}` && `?${query}`}${location.hash}`);
    new MutationObserver(retitle).observe(element("page"), { childList: true, characterData: true, subtree: true });
    view.render({ el: element("page") });
    document.documentElement.classList.add("opened");
    element("text").remove();
    element("loading").hidden = true;
  }
  if (boot.isTheView || scrollY < 50 || document.documentElement.matches(".has-settings")) takeOver();
  else say("You can now change this case, and try other readings.", "Open it", () => scrollTo(0, 0) ?? takeOver());
}

/** The worker has kept Python's files. The service worker keeps each section's text as it is installed. */
async function keepForOffline() {
  await navigator.serviceWorker.register(`${root}offline.js`);
  await navigator.serviceWorker.ready;
  document.documentElement.dataset.offline = "ready";
}

function start() {
  // The address is about to change, which would turn these into others.
  for (const link of document.querySelectorAll("[href]:not([href^='#'])")) link.setAttribute("href", link.href);
  showWhatWasAskedFor().catch(() => {});
  if (!["case", "draft", "new"].some((key) => query.has(key))) {
    for (const [key, value] of Object.entries(boot.query)) if (!query.has(key)) query.set(key, value);
  }
  const worker = new Worker(root + boot.worker, { type: "module" });
  const listeners = [];
  let started;
  const running = new Promise((done) => (started = done));
  // Python must see what another tab saves, or it would write over that.
  addEventListener("storage", async ({ key, newValue }) => {
    await running;
    if (key?.startsWith(keptAs)) worker.postMessage({ kept: JSON.stringify({ [key.slice(keptAs.length)]: JSON.parse(newValue) }) });
  });
  worker.onerror = () => fail("It needs a newer browser, and a connection the first time.");
  worker.onmessage = ({ data }) => {
    const { progress, failure, page, reply, keep: files } = JSON.parse(data);
    if (progress) bar.value = progress;
    if (failure) fail(failure);
    if (page) started();
    if (page) show(page, worker, listeners).then(() => keepForOffline().catch(() => {}), (error) => fail(error.message));
    if (files) keep(files);
    if (reply) for (const listener of listeners) listener(reply);
  };
  const opening = { site: root.slice(0, -1), page: boot.page, query: `${query}`, kept: JSON.stringify(kept()) };
  worker.postMessage({ ...boot, root, opening: JSON.stringify(opening) });
  element("loading").hidden = false;
}

start();
