// How an element is named: for a person, for a saved step, and by its place.

// madeUp matches ids and classes that a framework or a build invents.
const madeUp = /\d{3}|^[:_«]|^(css|sc|jsx|svelte|ng|mui|ember|radix|headlessui|react-aria)-|[-_](?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{5,}$/i;
const reactID = /^([:«_])r_?\w+[:»_]$/i;
const random = /[^\w-]|^(?=.*\d)(?=.*[A-Z])(?=.*[a-z])[A-Za-z\d]{6,}$/;
const changeable = /(^|[-_])(active|selected|current|open|opened|show|shown|expanded|collapsed|checked|focus|focused|hover|toggled|disabled|visible|odd|even|first|last)($|[-_])/i;
const lasting = name => /^[a-z]/i.test(name ?? '') && !madeUp.test(name) && !random.test(name);
const stableID = element => lasting(element.getAttribute('id')) ? element.getAttribute('id') : '';
const stableClasses = element => [...element.classList].filter(name => /^[a-z][\w-]*$/i.test(name) && !madeUp.test(name) && !changeable.test(name));
const quoted = text => `"${text.replace(/["\\]/g, '\\$&').replace(/\s/g, c => c === ' ' ? c : `\\${c.charCodeAt(0).toString(16)} `)}"`;

function labelOf(element) {
  const field = element.matches('input:not([type=button],[type=submit],[type=reset]),select,textarea');
  const texts = [
    element.getAttribute('aria-label'), element.labels?.[0]?.innerText,
    field ? element.placeholder : (element.querySelector('h1,h2,h3,h4,h5,h6') ?? element).innerText || (element.localName === 'input' && element.value),
    element.getAttribute('title'), element.getAttribute('alt') ?? element.querySelector('[alt]')?.getAttribute('alt'), field && element.name,
  ];
  const text = (texts.find(t => typeof t === 'string' && t.trim()) ?? '').trim().split('\n')[0].replace(/\s+/g, ' ');
  return [...text].length > 40 ? [...text].slice(0, 39).join('') + '…' : text || describe(element);
}

// ownSelectors are ways to name an element by itself, the most lasting first.
function ownSelectors(element) {
  const tag = CSS.escape(element.localName);
  const by = name => element.getAttribute(name) && element.getAttribute(name).length < 80 ? [`${tag}[${name}=${quoted(element.getAttribute(name))}]`] : [];
  const id = stableID(element);
  const classes = stableClasses(element).slice(0, 2).map(name => '.' + CSS.escape(name));
  // The end of an address is the same under any base path.
  const end = /[^/]+\/?$/.exec(element.getAttribute('href')?.replace(/^(https?:)?\/\/[^/]*/, '') ?? '')?.[0];
  return [
    ...['data-testid', 'data-test', 'data-cy', 'data-qa'].flatMap(by),
    ...id ? ['#' + CSS.escape(id)] : [],
    ...element.type === 'radio' ? by('name').flatMap(name => by('value').map(value => name + value.slice(tag.length))) : reactID.test(element.getAttribute('name')) ? [] : by('name'),
    ...end && end !== '#' && end.length < 80 && !/=[^&]{8}/.test(end) ? [`${tag}[href$=${quoted(end)}]`] : [],
    ...['aria-controls', 'data-target', 'data-bs-target', 'data-action', 'data-name'].filter(name => lasting(element.getAttribute(name)?.replace('#', ''))).flatMap(by),
    ...['aria-label', 'placeholder'].filter(name => !madeUp.test(element.getAttribute(name))).flatMap(by),
    ...classes.length ? [tag + classes[0], tag + classes.join('')] : [],
    tag,
  ];
}

// selectorFor finds a short selector that a step resolves to this element, or returns ''.
function selectorFor(element, page) {
  const works = (selector, alone) => {
    const found = page.roots.flatMap(root => matching(root, selector));
    const shown = found.filter(e => e === element || visible(e));
    return shown[0] === element && (!alone || shown.length === 1);
  };
  const own = ownSelectors(element);
  const scopes = [''];
  for (let above = element.parentElement; above && scopes.length < 5; above = above.parentElement) {
    if (stableID(above) || above.matches(LANDMARKS)) scopes.push(ownSelectors(above)[0] + ' ');
  }
  // A selector is tried in every frame and shadow root, which may well have the same shape.
  const host = element.getRootNode().host;
  if (host) scopes.push(`:host(${ownSelectors(host)[0]}) `);
  if (element.ownerDocument !== document) scopes.push('html:not(:has(iframe)) ');
  const short = own.flatMap(selector => scopes.map(scope => scope + selector)).find(selector => works(selector, true));
  if (short) return short;
  let path = '';
  for (let step = element; step; step = step.parentElement) {
    const kin = [...childrenOf.call(step.parentElement ?? document.documentElement)].filter(e => e.localName === step.localName);
    const name = stableID(step) ? '#' + CSS.escape(stableID(step)) : CSS.escape(step.localName) + (kin.length > 1 ? `:nth-of-type(${kin.indexOf(step) + 1})` : '');
    path = path ? `${name} > ${path}` : name;
    const found = scopes.map(scope => scope + path).find(selector => works(selector, true));
    if (found) return found;
  }
  return works(path, false) ? path : '';
}

const LANDMARKS = 'nav,header,footer,aside,main,dialog,form,[role=dialog],[role=menu],[role=tablist]';
// The ids of these are usually anchors in the content, so they are data.
const PROSE = 'section,article,p,span,dl,dt,dd,li,tr,td,th,h1,h2,h3,h4,h5,h6,a,html,body';
const unnumbered = name => name.replace(/\d+/g, '');

// placeOf describes the part of the page that holds an element.
function placeOf(element, page) {
  const above = parentOf(element) ?? element.ownerDocument.defaultView.frameElement;
  if (!above) return '';
  if (!page.places.has(above)) {
    const outer = placeOf(above, page);
    const floats = /^(absolute|fixed)$/.test(real.styleOf(above).position) && !above.matches(PROSE);
    const id = above.matches(PROSE) || above.matches('li *,tr *,article *') && !floats ? '' : unnumbered(stableID(above));
    let part = id ? '#' + id : '';
    if (!id && (floats || above.matches(LANDMARKS + ',iframe,table'))) part = above.localName + (floats ? '.' + (stableClasses(above)[0] ?? '') : '');
    page.places.set(above, part && !outer.endsWith(part + ' ') ? outer + part + ' ' : outer);
  }
  return page.places.get(above);
}

// familyKey is equal for elements that do the same kind of thing in the same place.
function familyKey(kind, element, page) {
  const repeats = element.matches('li *,tr *,article *,li,tr');
  const id = kind === 'link' && (repeats || element.closest('p')) ? '' : unnumbered(stableID(element));
  const own = id && !repeats ? '#' + id : element.localName + (stableClasses(element).length ? '.' + unnumbered(stableClasses(element)[0]) : '');
  return `${kind} ${placeOf(element, page)}${own}`;
}
