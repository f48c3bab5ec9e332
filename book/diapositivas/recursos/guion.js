// Compone las fórmulas y después arranca reveal.js, que las muestra línea a línea.

// La flecha va como texto: como operador, MathJax encoge la de avance y no la de retroceso.
const arrow = (sign, color) => [`{\\overset{\\lower.2em{\\color{${color}}\\scriptstyle\\text{${sign}}}}{#1}}`, 1];

window.MathJax = {
  tex: {
    // Con los colores del avance y del retroceso. El # de un color se dobla en una macro.
    macros: {
      overrightarrow: arrow("→", "##0072b2"),
      overleftarrow: arrow("←", "##c45200"),
    },
    packages: { "[-]": ["noundefined", "noerrors"] },
  },
  options: { enableMenu: false, ignoreHtmlClass: "notes|mathjax_ignore" },
  startup: { pageReady: () => MathJax.startup.defaultPageReady().then(start) },
};

function splitEquations() {
  const rows = '[data-mml-node="math"] > [data-mml-node="mtable"] > [data-mml-node="mtr"]';
  for (const equation of document.querySelectorAll('mjx-container[display="true"]'))
    [...equation.querySelectorAll(rows)].slice(1).forEach((row) => row.classList.add("fragment"));
}

// Numera lo que aparece al avanzar. La figura y su pie salen junto con el texto de su pausa.
function orderSteps(sheet) {
  sheet.querySelectorAll(".fragment").forEach((part, index) => (part.dataset.fragmentIndex = index));
  const pauses = sheet.querySelectorAll(".text > .fragment");
  for (const part of sheet.querySelectorAll('[data-step]:not([data-step="0"])')) {
    part.classList.add("fragment");
    part.dataset.fragmentIndex = pauses[part.dataset.step - 1].dataset.fragmentIndex;
  }
}

// Los botones aparecen al mover el puntero, y se van cuando se detiene o se pulsa una tecla.
function hideButtonsWhenIdle() {
  const { classList } = document.documentElement;
  let timer;
  const hide = () => classList.remove("pointing");
  const show = () => {
    classList.add("pointing");
    clearTimeout(timer);
    timer = setTimeout(hide, 3000);
  };
  addEventListener("pointermove", show);
  addEventListener("pointerdown", show);
  addEventListener("keydown", hide);
  // Un botón con el foco seguiría a la vista, y la barra espaciadora volvería a pulsarlo.
  const dropFocus = () => document.activeElement.blur();
  addEventListener("click", dropFocus);
  Reveal.on("slidechanged", dropFocus);
  Reveal.on("fragmentshown", dropFocus);
  show();
}

async function start() {
  splitEquations();
  document.querySelectorAll(".sheet").forEach(orderSteps);
  await Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0,
    maxScale: 4,
    center: false,
    hash: true,
    hashOneBasedIndex: true,
    transition: "none",
    controlsTutorial: false,
    help: false,
    scrollActivationWidth: null,
    plugins: [RevealNotes],
  });
  hideButtonsWhenIdle();
  const root = document.documentElement;
  root.classList.toggle("framed", window !== window.top);
  const labels = { left: "Anterior", right: "Siguiente" };
  for (const [side, label] of Object.entries(labels))
    document.querySelector(`.navigate-${side}`).setAttribute("aria-label", label);
  document.querySelector(".resume-button").textContent = "Continuar";
  const actions = {
    speaker: () => Reveal.getPlugin("notes").open(),
    print: () => print(),
    "print-notes": () => {
      root.classList.add("with-notes");
      print();
    },
  };
  for (const [id, action] of Object.entries(actions))
    document.getElementById(id).addEventListener("click", action);
  addEventListener("afterprint", () => root.classList.remove("with-notes"));
}
