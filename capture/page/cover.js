// Covers the secrets that a frozen page shows. The page says what it shows and is
// told which of that is secret, so that it learns no secret that it did not have.

// The same for every secret, so that two sides with different ones look alike.
const COVER = '••••••••';

let covering = false;
// An editor that saw its text change might save it.
wrap(window, 'MutationObserver', {
  construct(Native, [callback], target) {
    /** @type {MutationCallback} */
    const told = (records, observer) => covering || callback.call(observer, records, observer);
    return Reflect.construct(Native, [typeof callback === 'function' ? told : callback], target);
  },
});

/**
 * A piece of text that the page draws.
 * @typedef {{text: string, set: (text: string) => void}} Piece
 */

/**
 * runsIn lists a root's text as runs of pieces. A secret may span the pieces of a run.
 * @param {Document | ShadowRoot} root
 * @returns {Piece[][]}
 */
function runsIn(root) {
  /** @type {Piece[][]} */
  const runs = [[]];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (node.nodeType === Node.TEXT_NODE) {
      if (!node.parentElement?.matches('script,style')) runs[0].push({text: node.nodeValue ?? '', set: text => void (node.nodeValue = text)});
      continue;
    }
    const element = /** @type {HTMLInputElement} */ (node);
    if (element.localName === 'textarea' || element.localName === 'input' && !['password', 'hidden', 'file'].includes(element.type)) {
      runs.push([{text: element.value, set: text => void (element.value = text)}]);
    }
    for (const name of ['placeholder', 'alt']) {
      if (element.hasAttribute(name)) runs.push([{text: element.getAttribute(name) ?? '', set: text => element.setAttribute(name, text)}]);
    }
    const inner = innerRoot(element);
    if (inner) runs.push(...runsIn(inner));
  }
  return runs;
}

/** @param {Piece[]} run */
const textOf = run => run.map(piece => piece.text).join('');

/**
 * coverIn puts the cover where a secret begins, and takes the rest of it away.
 * @param {Piece[]} run
 * @param {string} secret
 */
function coverIn(run, secret) {
  const whole = textOf(run);
  const starts = [];
  for (let at = whole.indexOf(secret); at >= 0; at = whole.indexOf(secret, at + secret.length)) starts.push(at);
  let end = 0;
  for (const piece of run) {
    const start = end;
    end += piece.text.length;
    let text = piece.text;
    for (const at of starts.filter(at => at < end && at + secret.length > start).reverse()) {
      text = text.slice(0, Math.max(at - start, 0)) + (at >= start ? COVER : '') + text.slice(at + secret.length - start);
    }
    if (text !== piece.text) piece.set(piece.text = text);
  }
}

calls.shownText = () => runsIn(document).map(textOf).join('\n');

calls.cover = (/** @type {string[]} */ secrets) => {
  covering = true;
  for (const run of runsIn(document)) for (const secret of secrets) coverIn(run, secret);
};
