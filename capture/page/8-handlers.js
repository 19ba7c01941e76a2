// Which elements answer to the mouse, however their handlers were attached.

const EVENTS = {
  click: ['click', 'mousedown', 'mouseup', 'pointerdown', 'pointerup'],
  hover: ['mouseenter', 'mouseover', 'pointerenter', 'pointerover'],
  change: ['change', 'input'],
};
const useOf = type => Object.keys(EVENTS).find(use => EVENTS[use].includes(type));

// listeners maps a target to its {use, handler}. Frames of one origin read each other's.
const listeners = new WeakMap();
Object.defineProperty(window, '__pagepairFrame', {value: {listeners}});

wrap(EventTarget.prototype, 'addEventListener', {
  apply(listen, self, args) {
    const target = self ?? window;
    const use = useOf(args[0]);
    if (use && args[1]) listeners.set(target, [...listeners.get(target) ?? [], {use, handler: args[1]}]);
    return Reflect.apply(listen, self, args);
  },
});
wrap(EventTarget.prototype, 'removeEventListener', {
  apply(forget, self, args) {
    const target = self ?? window;
    if (listeners.has(target)) listeners.set(target, listeners.get(target).filter(l => l.handler !== args[1] || l.use !== useOf(args[0])));
    return Reflect.apply(forget, self, args);
  },
});

const windowOf = node => node.window ?? (node.ownerDocument ?? node).defaultView;

// jQueryBindings are those that jQuery keeps behind its one listener, each with the selector that it delegates to.
function jQueryBindings(target, use) {
  const view = windowOf(target);
  const events = (view.jQuery ?? view.$)?._data?.(target, 'events') ?? {};
  return EVENTS[use].flatMap(type => [...events[type] ?? []]);
}

// handlersOf lists the functions that an event of that use on the target itself would run.
function handlersOf(target, use) {
  const bound = jQueryBindings(target, use);
  const added = (windowOf(target).__pagepairFrame?.listeners.get(target) ?? [])
    .filter(l => l.use === use && !(bound.length && /\.event\.dispatch|\.dispatch\.apply/.test(l.handler)));
  const inline = EVENTS[use].map(type => target['on' + type]);
  // React listens at its root, and keeps each element's handlers on the element.
  const own = Object.keys(target);
  if (own.some(key => /^_+react(Container|RootContainer|Listening)/.test(key))) return [];
  const props = target[own.find(key => /^__react(Props|EventHandlers)\$/.test(key))];
  if (props) inline.splice(0, Infinity, ...Object.keys(props).filter(name => EVENTS[use].includes(name.slice(2).toLowerCase())).map(name => props[name]));
  return [...added.map(l => l.handler), ...bound.filter(b => !b.selector).map(b => b.handler), ...inline].filter(Boolean);
}

function matching(root, selector) {
  try {
    return [...(root.document ?? root).querySelectorAll(selector)];
  } catch {
    return []; // jQuery knows selectors that browsers do not
  }
}

// delegates are the elements for which a target listens on their behalf. A plain
// handler names them in its source, where it asks what was clicked.
function delegates(target, use, wanted = () => true) {
  const selectors = jQueryBindings(target, use).filter(b => b.selector && wanted(b.handler)).map(b => b.selector);
  for (const source of handlersOf(target, use).filter(wanted).map(handler => String(handler.handleEvent ?? handler))) {
    for (const [, , selector] of source.matchAll(/\.(?:closest|matches)\(\s*(['"`])(.+?)\1/g)) selectors.push(selector);
    for (const [, , name] of source.matchAll(/\.classList\.contains\(\s*(['"`])(.+?)\1/g)) selectors.push('.' + CSS.escape(name));
    for (const [, , id] of source.matchAll(/\.id\s*===?\s*(['"`])(.+?)\1/g)) selectors.push('#' + CSS.escape(id));
    for (const [, name] of source.matchAll(/\.dataset\.(\w+)/g)) selectors.push(`[data-${name.replace(/[A-Z]/g, c => '-' + c.toLowerCase())}]`);
  }
  return selectors.flatMap(selector => matching(target, selector));
}
