// El hilo del modelo: desempaqueta los pesos y atiende las preguntas de carga.js.
"use strict";

/** Deshace `pack`, de book/_ext/laboratory.py. Si los datos están dañados, zlib lo nota. */
async function unpack(parts) {
  const chunks = parts.map((part) => {
    const text = atob(part);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return bytes;
  });
  const stream = new Blob(chunks).stream().pipeThrough(new DecompressionStream("deflate"));
  const data = new Uint8Array(await new Response(stream).arrayBuffer());
  const headerEnd = data.indexOf(0);
  const header = JSON.parse(new TextDecoder().decode(data.subarray(0, headerEnd)));

  // El valor de cada float16: un bit de signo, cinco de exponente y diez de fracción.
  const values = new Float32Array(2 ** 16).map((_, bits) => {
    const [exponent, fraction] = [(bits >> 10) & 31, (bits & 1023) / 1024];
    return (bits >> 15 ? -1 : 1) * (exponent ? 1 + fraction : 2 * fraction) * 2 ** (exponent - 15);
  });
  const size = (data.length - headerEnd - 1) / 2;
  const all = new Float32Array(size);
  for (let i = 0, low = headerEnd + 1; i < size; i++, low++) all[i] = values[data[low] | (data[low + size] << 8)];
  let start = 0;
  const weights = header.sizes.map(([name, length]) => [name, all.subarray(start, (start += length))]);
  return new Model(new Network(new Vocabulary(header), Object.fromEntries(weights)), header.abbreviations);
}

let model;
const latest = new Map(); // la última pregunta de cada clase: las anteriores se abandonan

onmessage = async ({ data: { id, verb, question } }) => {
  latest.set(verb, id);
  const pause = async (progress) => {
    if (progress) postMessage({ id, progress });
    await new Promise((resume) => setTimeout(resume));
    if (latest.get(verb) !== id) throw new Refusal("Hay una pregunta más reciente.");
  };
  try {
    await pause();
    if (verb === "load") model = await unpack(question);
    postMessage({ id, answer: verb === "load" || (await model[verb](question, pause)) });
  } catch (error) {
    postMessage({ id, error: error instanceof Refusal ? error.message : `No se ha podido calcular (${error}).` });
  }
};
