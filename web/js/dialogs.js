// The two dialogs of shared.html: one that hands something over, and one that asks first.

/** @import { Child } from "./dom.js" */
/** @import { Page } from "./page.js" */
import { draw, drawDialog, dress } from "./dom.js";

/**
 * @typedef {{title: string, contents: Child}} Handout
 * @typedef {{text: string, yes: string, act: () => unknown}} Question
 */

/** @param {Pick<Page<{handout?: Handout}>, "state" | "change">} page */
export function drawHandout(page) {
  const { handout } = page.state;
  draw("share-title", handout?.title);
  draw("share-link", handout?.contents);
  drawDialog("share-dialog", Boolean(handout), () => page.change({ handout: undefined }));
}

/** @param {Pick<Page<{question?: Question}>, "state" | "change">} page */
export function drawQuestion(page) {
  const { question } = page.state;
  const close = () => page.change({ question: undefined });
  const agree = () => {
    const { question } = page.state;
    close();
    question?.act();
  };
  draw("confirm-text", question?.text);
  draw("confirm", question?.yes);
  dress("confirm", { onclick: agree });
  drawDialog("confirm-dialog", Boolean(question), close);
}
