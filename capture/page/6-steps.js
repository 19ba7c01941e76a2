// Finds what a step acts on, as a person would: among the visible elements.

// search also looks into shadow roots, and frames of the page's origin.
function search(selector, root = document) {
  const found = [...root.querySelectorAll(selector)];
  for (const element of root.querySelectorAll('*')) {
    const inner = innerRoot(element);
    if (inner) found.push(...search(selector, inner));
  }
  return found;
}

function describe(element) {
  return element.localName + (element.id ? '#' + element.id : [...element.classList].slice(0, 2).map(name => '.' + name).join(''));
}

// aim scrolls an element into reach of the mouse and returns {x, y}, or {problem}.
function aim(element) {
  let problem;
  for (const scroll of [false, true]) {
    if (scroll) element.scrollIntoView({block: 'center', inline: 'center', behavior: 'instant'});
    const view = element.ownerDocument.defaultView;
    const box = [...element.getClientRects()].find(r => r.width > 0 && r.height > 0) ?? element.getBoundingClientRect();
    let x = (Math.max(box.left, 0) + Math.min(box.right, view.innerWidth)) / 2;
    let y = (Math.max(box.top, 0) + Math.min(box.bottom, view.innerHeight)) / 2;
    const hit = element.getRootNode().elementFromPoint(x, y);
    let owner = hit;
    while (owner && owner !== element && owner.control !== element) owner = parentOf(owner);
    for (let frame = view.frameElement; frame; frame = frame.ownerDocument.defaultView.frameElement) {
      const [left, top] = contentCorner(frame);
      x += left;
      y += top;
    }
    if (owner && y >= 0 && y < innerHeight) return {x: x - visualViewport.offsetLeft, y: y - visualViewport.offsetTop, scrolled: scroll};
    problem = hit ? `it is covered by ${describe(hit)}` : 'it is outside the window';
  }
  return {problem};
}

function contentCorner(frame) {
  const box = frame.getBoundingClientRect();
  const style = real.styleOf(frame);
  return [box.left + frame.clientLeft + parseFloat(style.paddingLeft), box.top + frame.clientTop + parseFloat(style.paddingTop)];
}

function setValue(element, assign) {
  assign();
  for (const type of ['input', 'change']) element.dispatchEvent(new Event(type, {bubbles: true, composed: true}));
  return {done: true};
}

function choose(list, wanted) {
  const options = [...list.options ?? []];
  const option = options.find(o => o.value === wanted) ?? options.find(o => o.label.trim().toLowerCase() === wanted.trim().toLowerCase());
  if (!option) return {problem: list.options ? 'it has no such option' : 'it is not a <select>; use click steps'};
  return setValue(list, () => { option.selected = true; });
}

// focusField selects the field's text, so that typing replaces it.
function focusField(field, text) {
  // These take their value in parts, in an order that depends on the locale.
  if (['date', 'time', 'datetime-local', 'month', 'week', 'color', 'range'].includes(field.type)) {
    return setValue(field, () => Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value').set.call(field, text));
  }
  if (field.localName === 'select') return choose(field, text);
  if (field.type === 'file') return {problem: 'it takes a file and no text; use an upload step', final: true};
  field.focus();
  if (field.getRootNode().activeElement !== field || field.readOnly) return {problem: 'it does not take text'};
  if (field.select) field.select();
  else field.ownerDocument.getSelection().selectAllChildren(field);
  return {secret: takesSecret(field)};
}

function takesSecret(field) {
  const masked = (real.styleOf(field).webkitTextSecurity || 'none') !== 'none';
  return field.type === 'password' || masked || /password|cc-number|cc-csc|one-time-code/.test(field.autocomplete);
}

// reveal points at what holds a hidden element, as one does to open a menu.
function reveal(element, problem) {
  for (let holder = parentOf(element); holder && holder.localName !== 'body'; holder = parentOf(holder)) {
    const point = visible(holder) && holder.getBoundingClientRect().height < innerHeight / 3 && aim(holder);
    if (point && !point.problem) return {...point, problem, reveals: true};
  }
  return {problem};
}

// prepareStep does the page's part of a step. The answer has a `problem` if it
// cannot be taken yet, and `done` if no mouse or key is needed.
function prepareStep({action, target, value, file, aside}) {
  let found;
  try {
    found = findTarget(target, action === 'wait' || action === 'scroll');
  } catch {
    return {problem: 'that is not a CSS selector', final: true};
  }
  if (action === 'upload') return upload(found, file);
  const named = Boolean(target.kind);
  const reveals = named && !aside && (action === 'click' || action === 'hover');
  const labels = action === 'click' ? found.flatMap(e => [...e.labels ?? []]) : [];
  const shown = [...found, ...labels].filter(visible);
  const element = shown[0] ?? (action === 'scroll' ? found.find(e => e.getClientRects().length) : undefined);
  if (!element) return found.length && reveals ? reveal(found[0], 'it is hidden') : {problem: found.length ? 'it is hidden' : 'no element matches'};
  if (action === 'wait') return {done: true};
  if (element.disabled && action !== 'hover' && action !== 'scroll') return {problem: 'it is disabled'};
  if (!aside) {
    forgetRepeats();
    watch.holdReveals = false;
  }
  switch (action) {
    case 'scroll':
      element.scrollIntoView({block: 'start', behavior: 'instant'});
      return {done: true};
    case 'select':
      return choose(element, value);
    case 'type':
      return focusField(element, value);
  }
  let first;
  // Of several with one name, the one in a dialog is meant and not the one under it.
  for (const candidate of named ? shown : [element]) {
    const point = aim(candidate);
    if (!point.problem) {
      aimed = {element: candidate, box: candidate.getBoundingClientRect()};
      return point;
    }
    first ??= point;
  }
  return reveals ? reveal(element, first.problem) : first;
}

let aimed; // the element that the mouse was last sent to, and where it lay

// stillAimed reports whether that element is still under the mouse.
function stillAimed() {
  if (!aimed?.element.isConnected || !visible(aimed.element)) return false;
  const [was, box] = [aimed.box, aimed.element.getBoundingClientRect()];
  const [x, y] = [(was.left + was.right) / 2, (was.top + was.bottom) / 2];
  return x >= box.left && x < box.right && y >= box.top && y < box.bottom;
}

// asksPassword tells a sign-in page from one that merely has a sign-in box.
function asksPassword() {
  return everywhere('input[type=password]').filter(visible).length === 1 && document.body.innerText.length < 1500;
}
