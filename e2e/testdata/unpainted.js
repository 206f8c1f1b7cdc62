// Runs first in a page that no test looks at, and spares a browser with no GPU the work of showing it.
// The page is still laid out and clicked as usual, its pictures load, and its canvases are drawn.
{
  const sheet = new CSSStyleSheet();
  sheet.insertRule("html, dialog, ::backdrop { opacity: 0 !important }");
  sheet.insertRule("*, ::before, ::after { background-size: 0 !important; object-position: -999em !important }");
  sheet.insertRule("@media (prefers-reduced-motion: reduce) { * { transition: none !important } }");
  document.adoptedStyleSheets.push(sheet);

  // The page gets 20 display frames a second, and not 60. Tests still count the browser's own.
  window.requestRealFrame = window.requestAnimationFrame;
  window.requestAnimationFrame = (draw) => setTimeout(() => draw(performance.now()), 50);
  window.cancelAnimationFrame = (request) => clearTimeout(request);

  // The fades that remain with reduced motion end at once. A test that wants them asks for full motion.
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (frames, options) {
    const animation = animate.call(this, frames, options);
    if (reducedMotion.matches) animation.finish();
    return animation;
  };
}
