// Finds a step's element as a person would name it. The recorder names elements by the same rules.

/**
 * See browser.Target.
 * @typedef {{kind: string, name: string, within: string, nth: number, css: string}} Target
 */

const ANY_FIELD = 'input:not([type=button i],[type=submit i],[type=reset i],[type=image i],[type=hidden i]),textarea,select,[contenteditable]:not([contenteditable=false]),' +
  '[role=textbox],[role=searchbox],[role=combobox],[role=slider],[role=spinbutton]';

/** The elements that have a role without saying so. */
const OWN_ROLES = {
  link: 'a[href],area[href]', button: 'button,summary,input:is([type=button i],[type=submit i],[type=reset i],[type=image i])',
  checkbox: 'input[type=checkbox i]', radio: 'input[type=radio i]', slider: 'input[type=range i]', spinbutton: 'input[type=number i]',
  searchbox: 'input[type=search i]', combobox: 'select', textbox: 'input,textarea', heading: 'h1,h2,h3,h4,h5,h6', img: 'img',
  dialog: 'dialog', navigation: 'nav', row: 'tr', cell: 'td,th', listitem: 'li',
};

/** @param {Element} element */
const roleOf = element => element.getAttribute('role')?.trim().split(/\s/)[0] || Object.entries(OWN_ROLES).find(([, selector]) => element.matches(selector))?.[0] || '';

/**
 * tidy leaves out the glyphs of icon fonts, and the marks after a label.
 * @param {string | null | undefined} text
 */
const tidy = text => (text ?? '').replace(/[\p{Co}\p{Cf}]/gu, '').replace(/\s+/g, ' ').replace(/(?<=\S)[\s*:]+$/, '').trim();

/**
 * squash makes a name proof against a restyle, which may change its case and its spaces.
 * @param {string} name
 */
const squash = name => tidy(name).toLowerCase().replace(/\s/g, '').replace(/’/g, "'");

/**
 * wordsIn is an element's text, as it would read if it were shown.
 * @param {Element} element
 * @returns {string}
 */
function wordsIn(element) {
  const slot = /** @type {HTMLSlotElement} */ (element);
  const nodes = slot.assignedNodes?.().length ? slot.assignedNodes() : [...(element.shadowRoot ?? element).childNodes];
  return nodes.map(node => {
    if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeType === Node.TEXT_NODE ? node.nodeValue : '';
    const inner = /** @type {Element} */ (node);
    const {display} = real.styleOf(inner);
    if (display === 'none' || inner.matches('[aria-hidden=true],select,textarea,input,desc')) return '';
    const words = inner.getAttribute('aria-label') ?? inner.getAttribute('alt') ?? wordsIn(inner);
    return display === 'inline' ? words : ` ${words} `;
  }).join('');
}

/**
 * namesOf lists what an element may be called, the likeliest first.
 * @param {Element} element
 */
function namesOf(element) {
  const control = /** @type {HTMLInputElement} */ (element);
  const root = /** @type {Document} */ (element.getRootNode());
  const named = element.getAttribute('aria-labelledby')?.split(/\s+/).map(id => root.getElementById?.(id)).map(label => label ? wordsIn(label) : '').join(' ');
  const isField = element.matches(ANY_FIELD);
  const heading = isField ? null : element.querySelector(OWN_ROLES.heading);
  const own = isField ? [] : [heading && wordsIn(heading), element.localName === 'input' ? control.value : wordsIn(element)];
  const names = [named, element.getAttribute('aria-label'), ...Array.from(control.labels ?? [], wordsIn), ...own, ...['alt', 'placeholder', 'title'].map(name => element.getAttribute(name))];
  return names.map(tidy).filter(Boolean);
}

const TEST_IDS = ['data-testid', 'data-test-id', 'data-test', 'data-cy', 'data-qa'];

/**
 * saying finds the innermost elements whose text passes a test.
 * @param {(text: string) => boolean} wanted
 */
function saying(wanted) {
  const found = search('body *:not(script,style,option),:host *').filter(element => element.childElementCount < 20 && wanted(squash(element.textContent ?? '')));
  const outer = new Set(found.map(element => /** @type {Node | null} */ (element.parentElement)));
  return found.filter(element => !outer.has(element));
}

/**
 * called finds the elements of a kind that have a name, hidden ones too.
 * @param {Target} target
 * @param {boolean} partly is set if a text need only hold the name
 */
function called({kind, name}, partly) {
  if (kind === 'testid') return search(TEST_IDS.map(id => `[${id}="${CSS.escape(name)}"]`).join());
  const wanted = squash(name);
  /** @param {string} text */
  const uncounted = text => text.replace(/\(\d+\)/g, '');
  /** @type {((text: string) => boolean)[]} */
  const tests = [text => text === wanted || wanted.endsWith('…') && text.startsWith(wanted.slice(0, -1)), text => text !== '' && uncounted(text) === uncounted(wanted)];
  if (kind === 'text') return tests.concat(partly ? [text => text.includes(wanted)] : []).reduce((found, test) => found.length ? found : saying(test), /** @type {Element[]} */ ([]));
  const roles = search(`[role],${Object.values(OWN_ROLES)}`);
  const isField = kind === 'field' || kind === 'label';
  // A link that has become a button is the same thing to a visitor.
  const pools = isField ? [search(ANY_FIELD)] : [roles.filter(element => roleOf(element) === kind)];
  if (kind === 'link' || kind === 'button') pools.push(roles.filter(element => /^(link|button|menuitem|tab)$/.test(roleOf(element))));
  for (const pool of pools) {
    const names = new Map(pool.map(element => [element, namesOf(element).map(squash)]));
    for (const test of tests) {
      const found = pool.filter(element => names.get(element)?.some(test));
      if (found.length) return found;
    }
  }
  return [];
}

/**
 * partOf is the largest element that holds one of some elements and none of the others.
 * @param {Element} element
 * @param {Element[]} all
 */
function partOf(element, all) {
  let part = element;
  for (let up; (up = part.parentElement) && up.localName !== 'body' && !all.some(other => other !== element && up?.contains(other));) part = up;
  return part;
}

/**
 * titlesIn lists the texts by which a part may be told from others, the likeliest first.
 * @param {Element} part
 * @param {Element} element is the one in it that is meant
 */
function titlesIn(part, element) {
  const others = [part, ...part.querySelectorAll('*')].filter(e => !element.contains(e) && !e.matches('script,style,option'));
  const titles = others.filter(e => !e.contains(element) && e.matches(`${OWN_ROLES.heading},legend,caption,th,strong`));
  const own = (/** @type {Element} */ e) => [...e.childNodes].map(node => node.nodeType === Node.TEXT_NODE ? node.nodeValue : '').join('');
  return [...titles.map(title => title.textContent), ...others.map(e => e.getAttribute('aria-label') ?? own(e))].map(tidy).filter(Boolean);
}

/**
 * findTarget lists the elements that a target may mean, the likeliest first. It throws for bad CSS.
 * @param {Target} target
 * @param {boolean} partly is set if a text need only hold the name
 * @returns {Element[]}
 */
function findTarget(target, partly) {
  if (!target.kind) {
    // "Add to cart" is CSS too, but nobody means that.
    const words = /^\p{Lu}[\p{L}\d ]*$/u.test(target.css) && target.css !== target.css.toUpperCase();
    const found = search(target.css);
    return found.length || !words ? found : ['button', 'field', 'text'].flatMap(kind => called({...target, kind, name: target.css}, partly));
  }
  const all = called(target, partly);
  let found = target.within ? all.filter(element => titlesIn(partOf(element, all), element).some(title => squash(title) === squash(target.within))) : all;
  if (target.nth) found = (found.filter(isUsable).length < target.nth ? found : found.filter(isUsable)).slice(target.nth - 1, target.nth);
  if (!target.css || found.some(isUsable)) return found;
  return [...search(target.css).filter(isUsable), ...found];
}

/**
 * A styled tick box is often invisible itself, and worked by its label.
 * @param {Element} element
 */
function isUsable(element) {
  const {type, labels} = /** @type {HTMLInputElement} */ (element);
  return (visible(element) || /^(checkbox|radio|file)$/.test(type) && [...labels ?? []].some(visible)) && !element.closest('[inert]');
}
