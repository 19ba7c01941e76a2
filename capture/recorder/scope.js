// What the scripts that the recorder shares with a capture need. Here the page keeps its own clock.

const real = {
  styleOf: getComputedStyle.bind(window),
  /** @type {(target: EventTarget, type: string, listener: (event: Event) => void, capture?: boolean) => void} */
  listen: Function.prototype.call.bind(EventTarget.prototype.addEventListener),
};
const watch = {};
const forgetRepeats = () => {};
const childrenOf = Object.getOwnPropertyDescriptor(Element.prototype, 'children')?.get;

/** @type {(root: ParentNode, selector: string) => Element[]} */
const matching = (root, selector) => [...root.querySelectorAll(selector)];

/** @type {(owner: object, name: string, traps: ProxyHandler<Function>) => void} */
const wrap = (owner, name, traps) => void Reflect.set(owner, name, new Proxy(Reflect.get(owner, name), traps));

/** @param {string} address */
const absolute = address => URL.parse(address, document.baseURI)?.href ?? address;

/** @param {Element} element */
const innerRoot = element => element.shadowRoot ?? /** @type {HTMLIFrameElement} */ (element).contentDocument;

/** @param {Element} element */
const parentOf = element => element.assignedSlot ?? element.parentElement ?? /** @type {ShadowRoot} */ (element.getRootNode()).host ?? null;

/** @param {Element} element */
function visible(element) {
  const box = element.getBoundingClientRect();
  return box.width > 0 && box.height > 0 && real.styleOf(element).visibility === 'visible';
}
