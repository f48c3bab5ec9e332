// Los controles del laboratorio. Lo que escribe el lector entra en la página solo como texto.
"use strict";

(() => {
  const VIEWS = { left: "izquierda", right: "derecha", both: "los dos lados" };
  const MARKS = new Map([["<BOS>", "(inicio)"], ["<EOS>", "(fin)"]]);
  const MAX_CHARACTERS = 1000;
  const MAX_DRAWS = 40 * 31; // las palabras de una continuación, por las piezas de cada una
  const FULL_BAR = 22; // la sorpresa, en bits, que llena una barra

  const part = (name) => document.getElementById(`lab-${name}`);
  const isGap = (word) => /^_+$/.test(word);
  const percent = (p) => `${(100 * p).toFixed(0)} %`;
  const bits = (logP) => Math.abs(logP) / Math.LN2;

  function element(tag, className, ...children) {
    const node = Object.assign(document.createElement(tag), { className });
    node.append(...children);
    return node;
  }

  function button(className, onclick, ...children) {
    return Object.assign(element("button", className, ...children), { type: "button", onclick });
  }

  function note(...children) {
    return element("p", "lab-message", ...children);
  }

  function bar(view, fraction, ...labels) {
    const node = element("span", `lab-bar lab-${view}`, ...labels);
    node.style.setProperty("--size", `${100 * Math.max(0, Math.min(1, fraction))}%`);
    return node;
  }

  /** Una lista de barras; cada fila es [texto, fracción de la barra, cifra]. */
  function ranking(view, rows) {
    const bars = rows.map(([text, fraction, figure]) =>
      bar(view, fraction, element("span", "", text), " ", element("span", "", figure)),
    );
    return element("ol", "lab-ranking", ...bars.map((row) => element("li", "", row)));
  }

  function progress(label, value) {
    const meter = Object.assign(element("progress", ""), { value, ariaLabel: label });
    return element("span", "lab-progress", `${label}… ${value ? percent(value) : ""}`, meter);
  }

  /** Cómo va la descarga: arriba y allí donde una respuesta la espera. */
  function showDownload(place) {
    const contents = {
      loading: () => [progress(laboratory.progress < 1 ? "Descargando el modelo" : "Preparando el modelo", laboratory.progress)],
      slow: () => [
        ...contents.loading(),
        "Va despacio. Mientras tanto, puedes probar los ejemplos. ",
        button("", laboratory.load, "Reintentar"),
      ],
      failed: () => [
        Object.assign(element("span", "", "La descarga del modelo se ha cortado. Revisa tu conexión. "), { role: "alert" }),
        button("", laboratory.load, "Reintentar"),
      ],
      unsupported: () => ["Este navegador no puede ejecutar el modelo, solo mostrar los ejemplos. Prueba con uno más reciente."],
      ready: () => [place === part("loading") ? "El modelo está listo." : "Calculando…"],
    };
    place.replaceChildren(...contents[laboratory.state]());
  }

  /** Deja a la vista una respuesta, salvo que el lector se haya ido a otra parte de la página. */
  function reveal(place, origin) {
    const { top, bottom } = origin.closest("form").getBoundingClientRect();
    if (bottom < 0 || top > innerHeight) return;
    for (const node of [place, origin]) node.scrollIntoView({ block: "nearest", behavior: "instant" });
  }

  /**
   * Hace una pregunta y pone en `place` lo que devuelva `show(respuesta)`, o el motivo de que no
   * la haya. `origin` es el control que usó el lector, si usó alguno.
   */
  async function answer(place, origin, verb, question, show) {
    const status = element("p", "lab-status");
    const current = () => place.question === question && place.isConnected;
    Object.assign(place, { question, ariaBusy: "true" });
    // Lo anterior se queda un momento, para que una respuesta rápida no haga saltar la página.
    const timer = setTimeout(() => {
      if (!current()) return;
      showDownload(status);
      place.replaceChildren(status);
      if (origin) reveal(place, origin);
    }, 300);
    let nodes;
    try {
      if (question.text?.length > MAX_CHARACTERS) {
        throw new Error(`El texto es demasiado largo: el límite es de ${MAX_CHARACTERS} caracteres.`);
      }
      nodes = show(await laboratory.ask(verb, question, (done) => status.replaceChildren(progress("Calculando", done))));
    } catch (error) {
      nodes = [note(error.message)];
    }
    clearTimeout(timer);
    if (!current()) return false;
    place.replaceChildren(...nodes);
    place.ariaBusy = "false";
    if (origin) reveal(place, origin);
    return true;
  }

  /** Une un formulario y sus ejemplos con `run(texto, lugar de la respuesta, origen)`. */
  function connect(name, run) {
    const form = part(name);
    const [input, place] = [form.querySelector("input[type=text]"), form.querySelector(".lab-result")];
    const keep = () => remember({ [input.id]: input.value }); // para cuando el lector vuelva atrás
    input.value = visit[input.id] ?? input.value;
    input.addEventListener("input", keep);
    const submit = (text) => {
      input.value = text;
      keep();
      run(text, place, input);
    };
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      run(input.value, place, input);
    });
    for (const example of form.querySelectorAll(".lab-examples button")) {
      example.addEventListener("click", () => submit(example.textContent));
    }
    form.querySelector("fieldset").disabled = false;
    run(input.value, place, null);
    return submit;
  }

  // Sorpresas y huecos

  /** La palabra, con una marca entre sus piezas si ninguna es un byte. */
  function spelled(word, pieces) {
    const texts = pieces.map((piece) => piece.replace(/▁$/, ""));
    const shown = texts.join("") === word ? texts : [word];
    return element("bdi", "lab-token", ...shown.map((text) => element("span", "", text)));
  }

  function wordButton({ word, pieces, ...logP }, onclick) {
    const node = button("lab-word", onclick, spelled(word, isGap(word) ? [] : pieces));
    const spoken = [isGap(word) ? "hueco" : pieces.length > 1 ? `${word}, de ${pieces.length} piezas` : word];
    for (const view of isGap(word) ? [] : Object.keys(VIEWS)) {
      const surprisal = bits(logP[view]);
      node.append(bar(view, surprisal / FULL_BAR, logP[view] === null ? "–" : surprisal.toFixed(2)));
      if (logP[view] !== null) spoken.push(`sorpresa desde ${VIEWS[view]}: ${surprisal.toFixed(2)} bits`);
    }
    return Object.assign(node, { ariaLabel: spoken.join("; "), ariaPressed: "false" });
  }

  /** Las listas de los huecos. `covered` es la palabra que se ha tapado, con sus piezas. */
  function gapLists({ stop, beam, ...views }, covered) {
    const notes = stop ? [note(`Se supone «${stop}» al final de la oración.`)] : [];
    if (covered.pieces.length > 1 && !isGap(covered.word)) {
      const count = `«${covered.word}» son ${covered.pieces.length} piezas`;
      notes.push(note(`${count}, y desde los dos lados solo se proponen palabras de una.`));
    }
    if (beam) {
      const rows = beam.map(([words, score]) => [words.join(" … "), Math.exp(score - beam[0][1]), `${bits(score).toFixed(1)} bits`]);
      const title = element("p", "lab-title lab-both", "todos los huecos a la vez, con la sorpresa del texto entero");
      return [title, ranking("both", rows), ...notes];
    }
    const columns = Object.entries(VIEWS).map(([view, title]) => {
      const rows = views[view].map(([word, logP]) => {
        const p = Math.exp(logP);
        return [MARKS.get(word) ?? word, p, p < 0.01 ? "<1 %" : percent(p)];
      });
      return element("div", "", element("p", `lab-title lab-${view}`, title), ranking(view, rows));
    });
    return [element("div", "lab-columns", ...columns), ...notes];
  }

  function advice(rows) {
    const words = rows.map(({ word }) => word);
    const sentences = rows.filter(({ opens }) => opens).length;
    if (words.some(isGap)) return "Cada lado lee hasta el hueco: lo que queda detrás no tiene sorpresa.";
    if (!words.slice(-2).some((word) => /^([.?!…]|\.\.\.)$/.test(word))) {
      return "Falta el signo final, y a la derecha le extraña: añádelo y compara.";
    }
    if (sentences > 1) return `Son ${sentences} oraciones, y el modelo las lee seguidas: borra una y compara.`;
    return "Pulsa una palabra para convertirla en un hueco.";
  }

  connect("score", async (text, place, origin) => {
    const lists = Object.assign(element("div", "lab-gap"), { ariaLive: "polite" });
    let rows, buttons;

    /** Tapa la palabra t, y abre las listas justo debajo de su renglón. */
    function cover(t, byReader) {
      buttons.forEach((other, i) => (other.ariaPressed = String(i === t || isGap(rows[i].word))));
      lists.remove();
      buttons.findLast((other) => other.offsetTop === buttons[t].offsetTop).after(lists);
      if (byReader) reveal(lists, buttons[t]);
      remember({ gap: { text, covered: t } });
      answer(lists, byReader && buttons[t], "gaps", { text, covered: t }, (found) => gapLists(found, rows[t]));
    }

    const shown = await answer(place, origin, "sentence", { text }, (found) => {
      rows = found;
      buttons = rows.map((row, t) => wordButton(row, () => cover(t, true)));
      const lines = buttons.flatMap((node, t) => (t && rows[t].opens ? [element("hr", ""), node] : [node]));
      return [element("div", "lab-words", ...lines), note(advice(rows))];
    });
    if (!shown || !rows) return;
    const returning = !origin && visit.gap?.text === text;
    const t = returning ? visit.gap.covered : rows.findLastIndex(({ word }) => isGap(word));
    if (t >= 0) cover(t, Boolean(origin));
    else remember({ gap: null });
  });

  // Generar

  const temperature = part("temperature");
  const showTemperature = () => (part("degrees").textContent = temperature.valueAsNumber.toFixed(1));
  temperature.addEventListener("input", showTemperature);
  temperature.addEventListener("change", () => part("generate").requestSubmit());
  temperature.value = visit.temperature ?? temperature.value;
  showTemperature();

  function continuations({ text, rows }) {
    const items = rows.map(({ continuation, ended }) =>
      element("li", "", element("bdi", "lab-typed", text.trim()), continuation, ended ? "" : " […]"),
    );
    return element("ul", "", ...items);
  }

  connect("generate", (text, place, origin) => {
    if (!origin && visit.written) return place.replaceChildren(continuations(visit.written));
    const value = temperature.valueAsNumber;
    remember({ temperature: value, written: null });
    const draws = Array.from({ length: value ? 3 : 1 }, () => Array.from({ length: MAX_DRAWS }, Math.random));
    answer(place, origin, "generate", { text, temperature: value, draws }, (rows) => {
      remember({ written: { text, rows } });
      return [continuations({ text, rows })];
    });
  });

  // Vecinos

  const search = connect("neighbors", (text, place, origin) => {
    answer(place, origin, "neighbors", { text }, ({ word, pieces, known, suggestions, neighbors }) => {
      const nodes = [];
      if (pieces.length > 1) {
        nodes.push(note("«", spelled(word, pieces), `» son ${pieces.length} piezas: se usa la media de sus vectores, y sus vecinas pueden parecérsele solo en cómo se escriben.`));
      } else if (!known) {
        nodes.push(note(`El modelo conoce «${word}» sobre todo como el final de otras palabras.`));
      }
      nodes.push(ranking("cosine", neighbors.map(([other, cosine]) => [other, cosine, cosine.toFixed(2)])));
      // El modelo no distingue una errata de una palabra poco frecuente: no se da por errata.
      if (suggestions.length) {
        const options = suggestions.map((other) => button("", () => search(other), other));
        nodes.push(element("div", "lab-examples lab-suggestions", "Se escriben casi igual:", ...options));
      }
      return nodes;
    });
  });

  laboratory.onchange = () => document.querySelectorAll(".lab-status").forEach(showDownload);
  laboratory.onchange();
  addEventListener("load", laboratory.load); // antes, que llegue el resto de la página
})();
