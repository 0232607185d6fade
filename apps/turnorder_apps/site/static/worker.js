// Runs one page's Python, away from the thread that draws.

const DOWNLOADED = 0.8; // Of the progress bar. The rest is Python starting.
const tell = (news) => postMessage(JSON.stringify(news));

/** Each file by its name, unpacked. It is fetched once for good, and its bytes are counted as they come. */
async function downloads({ root, files, size }) {
  const cache = await self.caches?.open(`turnorder ${root} assets`).catch(() => null);
  let done = 0;
  const counter = () => new TransformStream({
    transform(chunk, out) {
      tell({ progress: (DOWNLOADED * (done += chunk.length)) / size });
      out.enqueue(chunk);
    },
  });
  async function download(path) {
    const had = await cache?.match(root + path);
    if (had) return had.arrayBuffer();
    const answer = await fetch(root + path);
    if (!answer.ok) throw new Error(`${path} is missing from the site.`);
    const content = await new Response(answer.body.pipeThrough(counter()).pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
    await cache?.put(root + path, new Response(content)).catch(() => {});
    return content;
  }
  return Object.fromEntries(await Promise.all(Object.entries(files).map(async ([name, path]) => [name, await download(path)])));
}

async function python(files, { root }) {
  const module = (name) => import(URL.createObjectURL(new Blob([files[name]], { type: "text/javascript" })));
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([module("pyodide.mjs"), module("pyodide.asm.mjs")]);
  // Pyodide asks for its other files by name. It is given those already here, and can reach nothing else.
  self.fetch = async (address) => new Response(files[`${address}`.split("/").at(-1)], { headers: { "Content-Type": "application/wasm" } });
  return loadPyodide({ indexURL: root, createPyodideModule });
}

/** A tar archive is blocks of 512 bytes: for each file, one with its name and size, and then its content. */
function unpack(archive, FS, { packages, unused }) {
  const [bytes, decoder, made] = [new Uint8Array(archive), new TextDecoder(), new Set()];
  for (let at = 0; bytes[at]; ) {
    const field = (start, length) => decoder.decode(bytes.subarray(at + start, at + start + length)).split("\0")[0];
    const [name, size] = [[field(345, 155), field(0, 100)].filter(Boolean).join("/"), parseInt(field(124, 12), 8)];
    const content = bytes.subarray(at + 512, at + 512 + size);
    at += 512 * (1 + Math.ceil(size / 512));
    if (unused.includes(name.split("/")[1])) continue;
    const folder = `${packages}/${name}`.replace(/\/[^/]*$/, "");
    if (!made.has(folder)) FS.mkdirTree(folder);
    made.add(folder);
    FS.writeFile(`${packages}/${name}`, content, { canOwn: true });
  }
}

onmessage = async ({ data: boot }) => {
  if (!self.DecompressionStream) return tell({ failure: "It needs a newer browser, such as Safari 16.4." });
  try {
    const files = await downloads(boot);
    tell({ progress: DOWNLOADED });
    const pyodide = await python(files, boot);
    tell({ progress: 0.9 });
    for (const [name, content] of Object.entries(files)) if (name.endsWith(".tar")) unpack(content, pyodide.FS, boot);
    // Nearly all that the imports make is kept, so looking for garbage among it only delays the page.
    pyodide.runPython("import gc; gc.disable()");
    const page = pyodide.pyimport("turnorder_apps.site.in_worker").Page(boot.opening, (text) => postMessage(text));
    pyodide.runPython("gc.freeze(); gc.enable()");
    onmessage = ({ data }) => (data.kept ? page.restore(data.kept) : page.receive(data.content, pyodide.toPy(data.buffers)));
  } catch (error) {
    console.error(error);
    tell({ failure: error instanceof TypeError ? "Check the connection." : error.message.trim().split("\n").at(-1) });
  }
};
