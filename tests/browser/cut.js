// Lo que sobresale de una caja que lo recorta, si no se llega a ello o nada avisa de que sigue.
() => {
  const pieces = `.bd-article :is(mjx-math, mjx-piece, table, img, pre, code),
    .prev-next-area :is(p, i)`;
  const warned = (box) =>
    /auto|scroll/.test(getComputedStyle(box).overflowX) &&
    getComputedStyle(box, "::before").content.includes("desliza") &&
    getComputedStyle(box).borderRightStyle === "dotted";
  const isCut = (element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const padding = parseFloat(getComputedStyle(element).paddingRight);
    const overflows = element.scrollWidth > element.clientWidth + padding + 1;
    if (element.matches("pre, mjx-piece.wide") && overflows && !warned(element)) return true;
    for (let box = element.parentElement; box !== document.body; box = box.parentElement) {
      if (getComputedStyle(box).overflowX === "visible") continue;
      const edge = box.getBoundingClientRect();
      if (left < edge.left - 2 || top < edge.top - 2 || bottom > edge.bottom + 2) return true;
      if (right > edge.right + 2) return !warned(box) || edge.right > innerWidth;
    }
    return left < 0 || right > innerWidth;
  };
  return [...document.querySelectorAll(pieces)]
    .filter((e) => e.checkVisibility({ visibilityProperty: true }) && isCut(e))
    .map((e) => `${e.localName}: ${(e.closest("mjx-container") ?? e).textContent.slice(0, 60)}`);
}
