// Times one event after another, from its dispatch to the end of the frame that shows Python's answer.
async ([kind, count, pause]) => {
  const view = document.querySelector(".turnorder.view");
  const drawn = () => new Promise((done) => view.addEventListener("drawn", done, { once: true }));
  const key = (target, key) => target.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const events = {
    turn() {
      key(document.body, " ");
      return drawn();
    },
    lesson(number) {
      const sliders = document.querySelectorAll("input[type=range]");
      const slider = sliders[number % sliders.length];
      slider.value = +slider.value >= +slider.max ? slider.min : +slider.value + +slider.step;
      slider.dispatchEvent(new Event("input", { bubbles: true }));
      return drawn();
    },
    bare(number) {
      key(document.querySelector(".noUi-handle"), number % 2 ? "ArrowLeft" : "ArrowRight");
      return new Promise((done) => {
        const observer = new MutationObserver(() => done(observer.disconnect()));
        observer.observe(document.querySelector(".echo"), { childList: true, subtree: true, characterData: true });
      });
    },
  };
  const painted = () => new Promise((done) => requestAnimationFrame(() => {
    const channel = new MessageChannel();
    channel.port1.onmessage = done;
    channel.port2.postMessage(null);
  }));

  const times = [];
  for (let number = 0; number < count; number++) {
    // A pause of random length, so that events fall anywhere within a frame.
    if (pause) await new Promise((done) => setTimeout(done, 20 + Math.random() * 17));
    const start = performance.now();
    await events[kind](number);
    if (pause) await painted();
    times.push(performance.now() - start);
  }
  return times;
}
