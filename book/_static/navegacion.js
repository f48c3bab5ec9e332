// Que cada enlace deje a la vista su destino, y que al volver atrás o recargar todo siga igual.
"use strict";

/** Lo que recuerda esta visita. Va en su entrada del historial, que no sale del navegador. */
const visit = { ...history.state };

function remember(changes) {
  history.replaceState(Object.assign(visit, changes), "");
}

addEventListener("DOMContentLoaded", async () => {
  // Lo que hay en un formulario aparece y desaparece: no sirve de referencia.
  const BLOCKS = "main :is(h1, h2, h3, p, li, dt, tr, pre, figure, summary, div.math, form):not(form *)";
  const PAUSE = 150; // los milisegundos sin desplazarse tras los que se anota el lugar

  const content = document.querySelector(".bd-article, .bd-search-container");
  const folds = [...document.querySelectorAll("article details")];
  const blocks = () => [...document.querySelectorAll(BLOCKS)];
  const top = (element) => element.getBoundingClientRect().top;

  // En el teléfono, el tema deja el índice abierto sobre la sección elegida.
  for (const drawer of document.querySelectorAll("dialog[id$=sidebar-modal]")) {
    drawer.addEventListener("click", ({ target }) => target.closest("a") && drawer.close());
  }

  // En papel no se puede desplegar nada.
  addEventListener("beforeprint", () => {
    const folded = folds.filter(({ open }) => !open);
    const unfold = (open) => folded.forEach((details) => (details.open = open));
    unfold(true);
    addEventListener("afterprint", () => unfold(false), { once: true });
  });

  /** El último bloque que empieza por encima de la pantalla, y cuánto más arriba. */
  function readingPlace() {
    const all = blocks();
    const shown = (block) => block.offsetHeight && !block.closest("details:not([open]) > :not(summary)");
    const index = Math.max(0, all.findLastIndex((block) => shown(block) && top(block) <= 0));
    return { index, offset: top(all[index]) };
  }

  function returnTo({ index, offset }) {
    const block = blocks()[index];
    if (block) scrollBy({ top: top(block) - offset, behavior: "instant" });
  }

  // El navegador vuelve a una altura en píxeles, o salta al ancla, antes de que lleguen las
  // fórmulas y las figuras, que lo desplazan todo. Se corrige hasta que el lector toma el mando.
  const anchor = [...content.querySelectorAll("[id]")].find(({ id }) => location.hash === `#${encodeURI(id)}`);
  let following = true;
  let followedY;

  function follow() {
    if (!following) return;
    if (visit.place) returnTo(visit.place);
    else anchor?.scrollIntoView({ behavior: "instant" });
    followedY = scrollY;
  }

  for (const index of visit.unfolded ?? []) folds[index]?.setAttribute("open", "");
  remember({}); // el resaltado de Sphinx acaba de vaciar la entrada
  new ResizeObserver(follow).observe(content);
  for (const type of ["wheel", "pointerdown", "keydown", "hashchange"]) {
    addEventListener(type, () => (following = false), { once: true, passive: true });
  }

  let loaded = false;
  function save() {
    // Arrastrar la barra solo se nota en la altura. En la búsqueda, los bloques tardan en llegar.
    const arrived = loaded && blocks().length > (visit.place?.index ?? 0);
    if (arrived && scrollY !== followedY) following = false;
    if (!following) remember({ place: readingPlace() });
    remember({ unfolded: [...folds.keys()].filter((index) => folds[index].open) });
  }

  let timer;
  addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = setTimeout(save, PAUSE);
  });
  for (const type of ["click", "toggle", "beforeunload"]) addEventListener(type, save, true);

  await new Promise((resume) => addEventListener("load", resume));
  await new Promise(requestAnimationFrame);
  follow();
  loaded = true;
});
