// What the page listens for, and the first move of the mouse, which some scripts wait for.

const MOUSE_MOVES = ['mousemove', 'pointermove', 'mouseover', 'pointerover'];

/** @type {WeakSet<EventTarget>} */
const scrollListeners = new WeakSet();
/**
 * Those that hear the wheel, and whether they may keep it from scrolling the page.
 * @type {Map<EventTarget, boolean>}
 */
const wheelListeners = new Map();
/**
 * Those that may keep a finger from scrolling the page.
 * @type {WeakSet<EventTarget>}
 */
const touchListeners = new WeakSet();
let hearsMouse = late;
/** Set while the mouse is moved by the recipe, and not by a step. */
let ownMouse = false;
let mouseRests = false;

/** @returns {EventTarget[]} */
const wholePage = () => [window, document, document.documentElement, document.body].filter(Boolean);

/**
 * @param {EventTarget} target
 * @param {string} type
 * @param {boolean | AddEventListenerOptions} [options]
 */
function noteListener(target, type, options) {
  if (type === 'scroll') scrollListeners.add(target);
  const passive = typeof options === 'object' && options?.passive;
  if (type === 'wheel' || type === 'mousewheel') wheelListeners.set(target, wheelListeners.get(target) || !passive);
  if (type === 'touchmove' && !passive && target instanceof Element) touchListeners.add(target);
  if (MOUSE_MOVES.includes(type) && wholePage().includes(target)) hearsMouse = true;
}

// A loop that asks where things are follows the scrolling without listening for it.
{
  /** @type {ProxyHandler<Function>} */
  const asking = {
    apply(read, self, args) {
      watch.scrolls ||= clock.looping;
      return Reflect.apply(read, self, args);
    },
  };
  wrap(Element.prototype, 'getBoundingClientRect', asking);
  wrapAccessor(Element.prototype, 'scrollTop', 'get', asking);
  for (const name of ['scrollY', 'pageYOffset']) wrapAccessor(window, name, 'get', asking);
}

// WebKit takes no input until the page has loaded, which a picture that never comes puts off for good.
const takesInput = () => !late || document.readyState === 'complete';

function awaitsMouse() {
  return !mouseRests && takesInput() && (hearsMouse || wholePage().some(target => MOUSE_MOVES.some(type => Reflect.get(target, 'on' + type))));
}

/**
 * The mouse rests on one clear spot at the window's edge, so that nothing lights up under it.
 * @param {Element} element
 * @param {string} tag
 */
const isMouseRest = (element, tag) => mouseRests && element === document.documentElement && tag === '::after';

// mousePath returns points for the mouse to pass, of which the last is where it rests.
calls.mousePath = () => {
  if (!mouseRests) addRule('html::after { content: ""; position: fixed; left: 0; top: 50%; width: 2px; height: 2px; z-index: 2147483647; pointer-events: auto; }');
  mouseRests = ownMouse = true;
  const body = (document.body ?? document.documentElement).getBoundingClientRect();
  const x = Math.min(Math.max(body.left, 0) + 4, innerWidth - 1);
  const y = Math.min((Math.max(body.top, 0) + Math.max(Math.min(body.bottom, innerHeight), 0)) / 2, innerHeight - 1);
  // Some scripts take the first move for the browser's own.
  return [[x, y], [x - 1, y], [1, Math.ceil(innerHeight / 2)]];
};

calls.mouseDone = () => {
  ownMouse = false;
};
