// A page whose kernel has died looks fine and ignores everything, so ask after it, and say when it is gone.
(() => {
  const SECONDS = 2;
  const ADVICE = {
    kernel: "Reload to carry on from what was last saved.",
    server: "It is no longer running. Start it again with the turnorder command, then reload.",
  };
  const kernelId = () => JSON.parse(document.getElementById("jupyter-config-data")?.textContent || "{}").kernelId;
  let beatsAlone = 0;

  async function whatIsLost() {
    try {
      const answer = await fetch(`/heartbeat/${kernelId()}`, { signal: AbortSignal.timeout(15_000) });
      const { alive, connected } = await answer.json();
      // A dropped line usually mends itself, so it gets a few beats to do that.
      beatsAlone = connected || !document.documentElement.matches(".opened") ? 0 : beatsAlone + 1;
      return alive && beatsAlone < 4 ? null : "kernel";
    } catch {
      return "server";
    }
  }

  async function watch() {
    const banner = document.getElementById("lost");
    banner.querySelector("button").onclick = () => location.reload();
    if (document.getElementById("failed")) return;
    for (;;) {
      await new Promise((wake) => setTimeout(wake, SECONDS * 1000));
      const lost = kernelId() ? await whatIsLost() : "kernel";
      document.documentElement.classList.toggle("lost", lost !== null);
      if (!lost) {
        banner.close();
      } else if (!banner.open || banner.dataset.lost !== lost) {
        banner.dataset.lost = lost;
        document.getElementById("lost-text").textContent = ADVICE[lost];
        // A dialog of the page would otherwise cover the banner and keep its button out of reach.
        if (!banner.open) banner[document.querySelector("dialog:modal") ? "showModal" : "show"]();
      }
    }
  }

  function sayGoodbye() {
    if (kernelId()) navigator.sendBeacon(`/voila/api/shutdown/${kernelId()}`);
  }

  new MutationObserver((_, observer) => {
    if (!document.querySelector("#failed, #page :is(.view, .jupyter-widgets)")) return;
    document.documentElement.classList.add("opened");
    observer.disconnect();
  }).observe(document.documentElement, { childList: true, subtree: true });
  addEventListener("DOMContentLoaded", watch);
  addEventListener("pagehide", sayGoodbye);
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
})();
