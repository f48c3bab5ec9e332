// La página de búsqueda, sobre el índice que escribe book/_ext/search.py.
"use strict";

(async () => {
  const PAGE = 10; // resultados que se muestran de una vez
  const LONGEST = 200; // caracteres de una consulta
  const folder = new URL("pagefind/", location).href;
  const input = document.querySelector(".bd-search-container input");
  const [status, list, warning, more] = document.querySelector("#search-results").children;

  const element = (name, properties) => Object.assign(document.createElement(name), properties);

  // Desde el disco no funcionan `fetch` ni `import`: el índice llega entero en un guion.
  async function importFromDisk() {
    await new Promise((onload, onerror) => {
      document.head.append(element("script", { src: `${folder}sin-servidor.js`, onload, onerror }));
    });
    const data = (name, type = "") => `data:${type};base64,${pagefindFiles[name]}`;
    const read = fetch.bind(window);
    window.fetch = (url) => read(data(url.split("/pagefind/").pop().split("?")[0]));
    return import(data("pagefind.js", "text/javascript"));
  }

  async function load() {
    const fromDisk = location.protocol === "file:";
    const pagefind = await (fromDisk ? importFromDisk() : import(`${folder}pagefind.js`));
    await pagefind.options({
      basePath: folder,
      noWorker: true,
      excerptLength: 32,
      ranking: {
        diacriticSimilarity: 0,
        pageLength: 0.5,
        metaWeights: { title: 3, page: 0.5, code: 0.1, url: 0 },
      },
    });
    return pagefind;
  }

  const fold = (text) => text.normalize("NFD").toLowerCase().replace(/\p{M}|\p{Pd}/gu, "");

  // Pagefind busca por el comienzo de las palabras: sin su final, «lotes» encuentra «lote» e
  // «instalar», «instalación». De «¿qué es un lote?» solo cuenta la última palabra.
  const FILLERS = new Set(
    `que como cual es son se el la los las un una de del en por para con y mi
    calcula funciona hace significa sirve`.split(/\s+/),
  );
  const ENDING = /(?<=..[dlnr])es$|(?<=...)s$|(?<=....[aei])r$/;
  const SUFFIX = /(?<=....[aei])(?:cion|miento|dora?|d[oa])$/;

  function roots(text) {
    const all = fold(text).match(/[\p{L}\p{N}_]+/gu) ?? [];
    const telling = all.filter((word) => !FILLERS.has(word));
    return (telling.length ? telling : all).map((word) => word.replace(ENDING, ""));
  }

  const sameWord = (a, b = "") => a.replace(/[er]$/, "") === b.replace(/[er]$/, "");
  const family = (word) => word.replace(SUFFIX, "").replace(/(?<=.{6})[aeo]$/, "");
  const sameFamily = (a, b) => sameWord(family(a), family(b));
  const within = (some, others) => some.every((word) => others.some((other) => sameFamily(word, other)));

  // Los nombres iguales a la consulta; si no hay, los que empiezan por ella («estado oculto», por
  // «estado») y los de su familia («tokenizador», por «tokenización»).
  function named(names, words) {
    const begin = names.filter((name) => words.every((word, i) => sameWord(word, roots(name)[i])));
    const equal = begin.filter((name) => roots(name).length === words.length);
    const related = names.filter((name) => within(words, roots(name)) && within(roots(name), words));
    return equal.length ? equal : [...new Set([...begin, ...related])];
  }

  // Los nombres más largos que hay dentro de la consulta: «atención», en «capas de atención».
  function mentioned(names, words) {
    const inside = names.filter((name) => within(roots(name), words));
    const longest = Math.max(...inside.map((name) => roots(name).length));
    return inside.filter((name) => roots(name).length === longest);
  }

  // Si una palabra no está, Pagefind se conforma con su comienzo, aunque sea una sola letra.
  async function contains(result, words, letters) {
    if (!result) return false;
    const { content, meta } = await result.data();
    const text = fold([content, ...Object.values(meta)].join(" "));
    return words.every((word) => text.includes(word.slice(0, letters)));
  }

  // Primero, el término del glosario y la sección que lo enseña; luego, la función que se llama
  // así, y después todo lo demás. Entre comillas se busca la frase exacta.
  async function find(pagefind, query) {
    const words = roots(query);
    if (!words.length) return { results: [] };
    const phrase = query.match(/^["«“](.+)["»”]$/)?.[1];
    const found = (await pagefind.search(phrase ? `"${phrase}"` : words.join(" "))).results;
    const matches = (await contains(found[0], words, 4)) ? found : [];
    const literal = await contains(matches[0], words);
    if (phrase) return { results: matches, exact: literal };

    const known = await pagefind.filters();
    async function filed(kind, choose) {
      const any = choose(Object.keys(known[kind] ?? {}), words);
      return any.length ? (await pagefind.search(null, { filters: { [kind]: { any } } })).results : [];
    }
    const matching = (group) => matches.filter((match) => group.some(({ id }) => id === match.id));
    const [terms, functions] = [await filed("term", named), await filed("name", named)];
    const hinted = terms.length ? [] : await filed("term", mentioned);
    const first = [...matching(terms), ...terms, ...matching(functions), ...functions];
    const rest = [...matching(hinted), ...matches.slice(0, literal ? 1 : 0), ...hinted, ...matches];
    const once = (result, i, all) => all.findIndex(({ id }) => id === result.id) === i;
    return { results: [...first, ...rest].filter(once), exact: literal || first.length > 0 };
  }

  // Si no llega un trozo del índice, Pagefind lo escribe en la consola y sigue sin él.
  async function findWhole(query) {
    const report = console.error;
    let failure;
    console.error = (message) => (failure = new Error(message));
    try {
      const answer = await find(await load(), query);
      if (failure) throw failure;
      return answer;
    } finally {
      console.error = report;
    }
  }

  function item({ meta, excerpt }) {
    const text = element("p", { innerHTML: excerpt }); // Pagefind lo entrega ya escapado
    // En el destino, Sphinx resalta trozos de palabra: solo se le pasan las largas.
    const marked = [...text.querySelectorAll("mark")].map((mark) => mark.textContent);
    const words = new Set(marked.join(" ").toLowerCase().match(/[\p{L}\p{N}_-]{4,}/gu));
    const url = new URL(meta.url, location);
    if (words.size) url.searchParams.set("highlight", [...words].join(" "));
    const row = element("li");
    row.append(element("a", { href: url, textContent: meta.title }));
    if (meta.page !== meta.title) row.append(element("small", { textContent: meta.page }));
    row.append(text);
    return row;
  }

  const query = (new URLSearchParams(location.search).get("q") ?? "").normalize().trim();
  input.value = query;
  if (!query || query.length > LONGEST) {
    status.textContent = `Escribe lo que buscas, en ${LONGEST} caracteres como mucho.`;
    input.focus();
    return;
  }
  status.textContent = "Buscando…";
  try {
    const { results, exact } = await findWhole(query);
    const total = results.length;

    /** Alarga la lista hasta `count` resultados. Si alguno no llega, la deja como estaba. */
    async function show(count) {
      const all = await Promise.all(results.slice(0, count).map((result) => result.data()));
      list.append(...all.slice(list.children.length).map(item));
      more.hidden = list.children.length === total;
      warning.textContent = "";
      remember({ shown: list.children.length });
    }

    more.onclick = () =>
      show(list.children.length + PAGE).catch(() => {
        warning.textContent = "No han llegado más resultados. Comprueba la conexión y pulsa otra vez.";
      });
    await show(visit.shown || PAGE);
    const advice = total ? "Esto es lo más parecido." : "Prueba con otras palabras, o con menos.";
    status.textContent = exact
      ? `${total} ${total === 1 ? "resultado" : "resultados"} para «${query}».`
      : `Ninguna sección contiene «${query}». ${advice}`;
  } catch (error) {
    status.textContent = "No se ha podido cargar el índice. Comprueba la conexión y recarga.";
    console.error(error);
  }
})();
