// Turns what a tester does into steps. Each is told at once, since the page may be gone a moment later.

/**
 * See deed in attended.go.
 * @typedef {{action?: string, target?: Target, value?: string, secret?: boolean, once?: boolean, file?: number,
 *   page?: string, leaving?: boolean, unrecorded?: string}} Deed
 */

/** @type {(text: string) => void} */
const binding = Reflect.get(window, '__pagepairTell');
Reflect.deleteProperty(window, '__pagepairTell');
const stringify = JSON.stringify;

const CONTROLS = `${OWN_ROLES.link},${OWN_ROLES.button},${ANY_FIELD},label,` +
  '[role=button],[role=link],[role=tab],[role^=menuitem],[role=option],[role=checkbox],[role=radio],[role=switch],[role=treeitem]';

/** @param {Element} element */
const takesText = element => element.matches('textarea,input:not([type=checkbox i],[type=radio i],[type=file i],[type=button i],[type=submit i],[type=reset i],[type=image i])') ||
  /** @type {HTMLElement} */ (element).isContentEditable;

/** @type {File[]} */
const files = [];
/** @type {WeakSet<Element>} A field stays a password when a "show" button has changed its type. */
const secretFields = new WeakSet();
/** @type {WeakMap<Node, Element>} by what a script has added: where the mouse had just come to */
const broughtOut = new WeakMap();

const state = {
  /** @type {{field: Element, target: Target, text: string} | undefined} not told yet */
  typing: undefined,
  typingTimer: 0,
  /** @type {{deed: Deed, field?: Element} | undefined} a click into a field or a Tab, which is no step if typing follows */
  leading: undefined,
  /** @type {{element: Element, deed: Deed, hover?: Deed, x: number, y: number, changes: number} | undefined} */
  pressed: undefined,
  /** @type {Element | undefined} */
  hovered: undefined,
  hoveredAt: 0,
  actedAt: -Infinity,
  changes: 0,
};

/** @param {Deed} deed */
function tell(deed) {
  const nameless = deed.target && !deed.target.kind && !deed.target.css;
  binding(stringify(nameless ? {unrecorded: 'That element has nothing by which it could be found again.'} : deed));
}

function tellTyping() {
  const {typing} = state;
  state.typing = undefined;
  if (!typing) return;
  const {field, target, text} = typing;
  tell({action: 'type', target, value: text, secret: secretFields.has(field), once: field.getAttribute('autocomplete') === 'one-time-code'});
}

/** flush tells what has been held back to see what follows. */
function flush() {
  tellTyping();
  if (state.leading) tell(state.leading.deed);
  state.leading = undefined;
}

/** @param {Deed} deed */
function tellStep(deed) {
  flush();
  state.actedAt = performance.now();
  tell(deed);
}

/** @param {Event} event */
const pathOf = event => /** @type {Element[]} */ (event.composedPath().filter(node => /** @type {Node} */ (node).nodeType === Node.ELEMENT_NODE));

/**
 * meantBy is the control that the mouse is on, or else the thing that looks like one.
 * @param {Element[]} path
 */
function meantBy(path) {
  const control = path.find(element => element.matches(CONTROLS));
  if (control) return /** @type {HTMLLabelElement} */ (control).control ?? control;
  const pointed = path.findIndex(element => real.styleOf(element).cursor !== 'pointer');
  return path[0].textContent?.trim() ? path[0] : path[Math.max(pointed - 1, 0)];
}

/** @param {PointerEvent} event */
function onPress(event) {
  const path = pathOf(event);
  const element = meantBy(path);
  state.actedAt = performance.now();
  if (event.button > 1 || element.matches('select,option,html,input:is([type=file i],[type=range i],[type=color i])')) return void (state.pressed = undefined);
  if (takesSecret(element)) secretFields.add(element);
  const opener = path.map(node => broughtOut.get(node)).find(under => under?.isConnected && !path.includes(under));
  const hover = opener && {action: 'hover', target: targetOf(opener)};
  state.pressed = {element, deed: {action: 'click', target: targetOf(element)}, hover, x: event.clientX, y: event.clientY, changes: state.changes};
}

/** @param {PointerEvent} event */
function onRelease(event) {
  const {pressed} = state;
  state.pressed = undefined;
  if (!pressed) return;
  const {element, deed, hover} = pressed;
  const isControl = element.matches(CONTROLS) || real.styleOf(element).cursor === 'pointer';
  if (Math.hypot(event.clientX - pressed.x, event.clientY - pressed.y) > 8 && !(isControl && pathOf(event).includes(element))) {
    if (state.changes > pressed.changes && !takesText(element)) tell({unrecorded: 'Dragging is not recorded.'});
    return;
  }
  if (!state.leading?.field) state.leading = undefined;
  if (hover) tellStep(hover);
  if (takesText(element) && !element.matches('[readonly],[role=combobox],[aria-haspopup]')) {
    flush();
    state.leading = {deed, field: element};
  } else if (isControl || !element.isConnected) {
    tellStep(deed);
  } else { // a click on nothing is a step only if the page answers it
    const at = state.actedAt;
    setTimeout(() => state.actedAt === at && state.changes > pressed.changes && tellStep(deed), 250);
  }
}

/** @param {Event} event */
function onInput(event) {
  const [field] = pathOf(event);
  if (!takesText(field)) return;
  if (takesSecret(field)) secretFields.add(field);
  if (!state.leading?.field || state.leading.field === field || state.leading.field.contains(field)) state.leading = undefined;
  if (state.typing?.field !== field) flush();
  const text = 'value' in field ? String(field.value) : /** @type {HTMLElement} */ (field).innerText;
  state.typing = {field, target: state.typing?.target ?? targetOf(field), text};
  state.actedAt = performance.now();
  clearTimeout(state.typingTimer);
  state.typingTimer = setTimeout(tellTyping, 1000);
}

/** @param {Event} event */
function onChange(event) {
  const field = /** @type {HTMLInputElement & HTMLSelectElement} */ (event.composedPath()[0]);
  if (field.localName === 'select') tellStep({action: 'select', target: targetOf(field), value: field.selectedOptions[0]?.label ?? ''});
  for (const file of isFileField(field) ? field.files ?? [] : []) tellStep({action: 'upload', target: targetOf(field), file: files.push(file)});
}

/** acknowledge answers F8, since the browser may lie over pagepair's window. */
function acknowledge() {
  const holder = Object.assign(document.createElement('pagepair-note'), {popover: 'manual'});
  holder.attachShadow({mode: 'closed'}).append('pagepair compares both sides here');
  holder.style.cssText = 'all: initial; position: fixed; top: 12px; left: 50%; translate: -50%; padding: 8px 14px; border-radius: 6px; background: #2450c8; color: white; font: 14px sans-serif; pointer-events: none;';
  document.documentElement.append(holder);
  holder.showPopover();
  setTimeout(() => holder.remove(), 1200);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const [element] = pathOf(event);
  const {key} = event;
  const held = [event.ctrlKey && 'Control', event.metaKey && 'Meta', event.shiftKey && 'Shift'].filter(Boolean);
  const press = {action: 'press', value: [...held, key].join('+')};
  const inText = takesText(element);
  const command = event.ctrlKey || event.metaKey;
  if (key !== 'F8' && (event.isComposing || event.altKey || element.localName === 'select' || isFileField(element))) return;
  if (key === 'F8') {
    event.preventDefault();
    tellStep({action: 'shot', value: ''});
    acknowledge();
  } else if (key === 'Tab') {
    tellTyping();
    state.leading = {deed: press};
  } else if (!inText && element.matches(CONTROLS) && (key === 'Enter' && !element.matches(ANY_FIELD) || key === ' ' && element.localName !== 'a')) {
    state.leading = undefined;
    tellStep({action: 'click', target: targetOf(element)});
  } else if (key === 'Escape' || key === 'Enter' && (command || element.localName === 'input' || !inText) ||
      /^Arrow(Up|Down)$/.test(key) && element.localName === 'input' && !element.matches('[type=number],[type=range],[type^=date],[type=time]') ||
      key.startsWith('Arrow') && !inText && element.matches('[role],[type=radio]')) {
    tellStep(press);
  } else if (key.length === 1 && !inText || command && /^k$/i.test(key)) { // a shortcut, if the page takes it
    setTimeout(() => event.defaultPrevented && tellStep(press));
  }
}

/**
 * listenIn hears a tester in the top window, or in a frame of its origin.
 * @param {Window} view
 */
function listenIn(view) {
  /** @type {<E extends Event>(type: string, hear: (event: E) => void) => void} */
  const on = (type, hear) => real.listen(view, type, event => event.isTrusted && hear(/** @type {never} */ (event)), true);
  on('pointerdown', onPress);
  on('pointerup', onRelease);
  on('input', onInput);
  on('change', onChange);
  on('keydown', onKey);
  on('focusin', event => takesSecret(pathOf(event)[0] ?? document.body) && secretFields.add(pathOf(event)[0]));
  on('drop', () => tell({unrecorded: 'Dropping is not recorded. To upload a file, click its field.'}));
  on('pointerover', event => Object.assign(state, {hovered: pathOf(event).find(element => element.matches(CONTROLS)) ?? pathOf(event)[0], hoveredAt: performance.now()}));
  for (const type of ['click', 'auxclick']) {
    on(type, (/** @type {MouseEvent} */ event) => { // a new tab would not be heard
      const link = /** @type {HTMLAnchorElement | undefined} */ (pathOf(event).find(element => element.matches('a[href]')));
      if (!link || !(event.button === 1 || event.button === 0 && (event.ctrlKey || event.metaKey || event.shiftKey))) return;
      event.preventDefault();
      location.assign(link.href);
    });
  }
  new MutationObserver(records => {
    state.changes++;
    const now = performance.now();
    if (!state.hovered || now - state.hoveredAt > 800 || state.actedAt > state.hoveredAt - 1500) return;
    for (const {addedNodes} of records) for (const node of addedNodes) if (node.nodeType === Node.ELEMENT_NODE && /** @type {Element} */ (node).querySelector(CONTROLS) && /absolute|fixed/.test(real.styleOf(/** @type {Element} */ (node)).position)) broughtOut.set(node, state.hovered);
  }).observe(view.document, {subtree: true, childList: true, attributes: true, characterData: true});
}

/** What the address bar and the browser's own buttons do is told by how the page is left. */
function listenToTab() {
  const navigation = Reflect.get(window, 'navigation');
  navigation?.addEventListener('navigate', (/** @type {{navigationType: string, userInitiated: boolean, hashChange: boolean, destination: {url: string, index: number, sameDocument: boolean}}} */ event) => {
    const {destination} = event;
    if (event.userInitiated && event.navigationType === 'traverse') tellStep({action: 'go', value: destination.index < navigation.currentEntry.index ? 'back' : 'forward'});
    else if (event.userInitiated && event.hashChange && performance.now() - state.actedAt > 1000) tellStep({action: 'go', value: destination.url});
    if (destination.sameDocument) return;
    tellTyping();
    tell({leaving: true});
  });
  real.listen(window, 'pageshow', event => /** @type {PageTransitionEvent} */ (event).persisted && tell({page: location.href}));
  real.listen(window, 'blur', () => {
    const frame = document.activeElement;
    if (frame?.localName === 'iframe' && !innerRoot(frame)) tell({unrecorded: 'What you do in a frame of another site is not recorded.'});
  });
  // A field that a script has made for its dialog alone is in no document.
  wrap(HTMLElement.prototype, 'click', {
    apply(click, element) {
      if (isFileField(element) && !element.isConnected) element.addEventListener('change', onChange, {once: true});
      return click.call(element);
    },
  });
  tell({page: location.href});
}

keepWindowsInTab();
if (window === window.top && location.protocol !== 'chrome-error:') {
  /** @type {Record<string, (argument: never) => unknown>} */
  const calls = {prepareStep, flush, traverse: (/** @type {number} */ by) => history.go(by)};
  const call = async (/** @type {string} */ name, /** @type {never} */ argument) => stringify(calls[name](argument) ?? null);
  Object.defineProperty(window, '__pagepair', {value: {call, files, listenIn}});
  listenIn(window);
  listenToTab();
} else if (window.frameElement) {
  Reflect.get(window.top ?? {}, '__pagepair')?.listenIn(window);
}
