// Covers the secrets that a page shows, and its own address. The page says what it shows and is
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
      if (!/^(script|style)$/.test(node.parentElement?.localName ?? '')) runs[0].push({text: node.nodeValue ?? '', set: text => void (node.nodeValue = text)});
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
 * replaceIn puts a new text where each match begins, and takes the rest of the match away.
 * @param {Piece[]} run
 * @param {RegExp} pattern
 * @param {(match: string) => string} replacement
 */
function replaceIn(run, pattern, replacement) {
  const matches = [...textOf(run).matchAll(pattern)].reverse();
  let end = 0;
  for (const piece of matches.length ? run : []) {
    const start = end;
    end += piece.text.length;
    let text = piece.text;
    for (const {index, 0: match} of matches.filter(m => m.index < end && m.index + m[0].length > start)) {
      text = text.slice(0, Math.max(index - start, 0)) + (index >= start ? replacement(match) : '') + text.slice(index + match.length - start);
    }
    if (text === piece.text) continue;
    covered.push({...piece});
    piece.set(piece.text = text);
  }
}

/** @type {Piece[]} as they were before */
const covered = [];

// uncover is for a flow that goes on, and may send what a field holds.
function uncover() {
  for (const {text, set} of covered.splice(0).reverse()) set(text);
}

/** @param {string[]} texts */
const anyOf = texts => texts.toSorted((a, b) => b.length - a.length).map(text => text.replace(/[^\w]/g, c => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`)).join('|');

/** @param {() => void} edit */
async function unnoticed(edit) {
  covering = true;
  edit();
  await undefined; // observers are told first
  covering = clock.frozen;
}

calls.shownText = () => runsIn(document).map(textOf).join('\n');

calls.cover = (/** @type {string[]} */ secrets) => unnoticed(() => {
  for (const run of runsIn(document)) replaceIn(run, new RegExp(anyOf(secrets), 'g'), () => COVER);
});

calls.alias = (/** @type {{Name: string, Value: string}[]} */ aliases) => unnoticed(() => {
  // What stands for another text stays, also where it holds one of them, as www.shop.example holds shop.example.
  const whole = new RegExp(`(?:${anyOf(aliases.flatMap(({Name, Value}) => [Name, Value]))})(?![\\w-])`, 'g');
  for (const run of runsIn(document)) {
    // Pieces of a run touch even where lines part them, so the end of an address is only known within one.
    for (const piece of run.filter(({text}) => text.search(whole) >= 0)) replaceIn([piece], whole, match => aliases.find(({Name}) => Name === match)?.Value ?? match);
  }
});
