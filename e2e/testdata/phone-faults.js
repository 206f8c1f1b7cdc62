// Lists what is too small on a phone, off its side, or broken in the middle of a word.
(() => {
  const faults = new Set();
  const isSeen = (element) => element.checkVisibility() && !element.closest(".visually-hidden");
  const nameOf = (element) =>
    `${element.id || element.className || element.tagName} "${element.textContent.trim().slice(0, 20)}"`;
  for (const button of document.querySelectorAll("button, .button, select, nav a")) {
    const { width, height, left, right } = button.getBoundingClientRect();
    if (!isSeen(button)) continue;
    if (Math.min(width, height) < 43.9) faults.add(`${nameOf(button)} is ${width} by ${height}`);
    if (left < 0 || right > innerWidth + 0.5) faults.add(`${nameOf(button)} is off the side`);
  }
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    if (!text.data.trim() || !isSeen(text.parentElement)) continue;
    const size = Number.parseFloat(getComputedStyle(text.parentElement).fontSize);
    if (size < 12) faults.add(`${nameOf(text.parentElement)} is ${size} px`);
    for (const word of text.data.matchAll(/\p{L}+/gu)) {
      const range = new Range();
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      if (new Set([...range.getClientRects()].map((box) => box.top)).size > 1) faults.add(`${word[0]} is broken`);
    }
  }
  return [...faults];
})();
