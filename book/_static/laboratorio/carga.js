// Descarga el modelo, lo pone en marcha en otro hilo y le lleva las preguntas.
//
// Desde el disco (file://) un navegador no admite `fetch` ni un Worker con dirección propia. Por
// eso todo llega en guiones, que dejan su contenido en su propia etiqueta, y el hilo sale de un Blob.
"use strict";

const laboratory = (() => {
  const FOLDER = new URL("pesos/", document.currentScript.src);
  const AT_ONCE = 3; // partes que se piden a la vez
  const PATIENCE = 30_000; // los milisegundos sin recibir ninguna tras los que se da por lenta

  const parts = new Map(); // por su nombre, que cambia con los pesos; sirven a otro intento
  const waiting = new Map();
  let [attempts, questions] = [0, 0];
  let worker, markReady;
  const ready = new Promise((resolve) => (markReady = resolve));

  /** `state` es "loading", "slow", "failed", "unsupported" o "ready"; `onchange` avisa de sus cambios. */
  const self = { state: "loading", progress: 0, onchange() {}, load, ask };

  function update(changes) {
    Object.assign(self, changes).onchange();
  }

  function download(name, query) {
    return new Promise((resolve, reject) => {
      const script = Object.assign(document.createElement("script"), { src: new URL(name + query, FOLDER) });
      script.onload = script.onerror = () => {
        script.remove();
        if (script.contents) resolve(script.contents);
        else reject(new Error(`No llegó ${name}.`));
      };
      document.head.append(script);
    });
  }

  function send(verb, question, onprogress) {
    return new Promise((resolve, reject) => {
      waiting.set(++questions, { resolve, reject, onprogress });
      worker.postMessage({ id: questions, verb, question });
    });
  }

  function startWorker(program) {
    worker?.terminate();
    worker = new Worker(URL.createObjectURL(new Blob([program], { type: "text/javascript" })));
    worker.onerror = () => update({ state: "unsupported" });
    worker.onmessage = ({ data: { id, progress, answer, error } }) => {
      const { resolve, reject, onprogress } = waiting.get(id);
      if (progress) return onprogress?.(progress);
      waiting.delete(id);
      if (error) reject(new Error(error));
      else resolve(answer);
    };
  }

  /** Descarga lo que falte. Si una parte de un intento anterior acaba por llegar, se aprovecha. */
  async function load() {
    if (!(window.Worker && window.DecompressionStream && [].with)) return update({ state: "unsupported" });
    const attempt = ++attempts;
    const query = attempt > 1 ? `?intento=${Date.now()}` : ""; // la caché puede guardar algo cortado
    let [timer, failed] = [0, false];
    const current = () => attempt === attempts && !failed;
    const advance = (progress) => {
      clearTimeout(timer);
      if (!current()) return;
      update({ state: "loading", progress });
      if (progress < 1) timer = setTimeout(() => current() && update({ state: "slow" }), PATIENCE);
    };
    try {
      advance(self.progress);
      const { names, program } = await download("indice.js", query);
      const missing = names.filter((name) => !parts.has(name));
      const downloadSome = async () => {
        while (missing.length && current()) {
          const name = missing.shift();
          parts.set(name, await download(name, query));
          advance(names.filter((other) => parts.has(other)).length / names.length);
        }
      };
      await Promise.all(Array.from({ length: AT_ONCE }, downloadSome));
      if (!current()) return;
      advance(1);
      const weights = names.map((name) => parts.get(name));
      parts.clear(); // si están dañadas, el siguiente intento empieza de cero
      startWorker(program);
      await send("load", weights);
      update({ state: "ready" });
      markReady();
    } catch {
      if (current()) update({ state: "failed", progress: parts.size ? self.progress : 0 });
      failed = true;
    }
  }

  /** La respuesta de un método de `Model`. Las de los ejemplos no esperan a la descarga. */
  async function ask(verb, question, onprogress) {
    const prepared = self.state !== "ready" && window.BIRNN_EXAMPLES?.[JSON.stringify([verb, question])];
    if (prepared) return prepared;
    await ready;
    return send(verb, question, onprogress);
  }

  return self;
})();
