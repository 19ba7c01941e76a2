// Fixed bars and dialogs: what lies under them, and the lock that they put on scrolling.

/** @param {Element} element */
function isFilled(element) {
  const {backgroundColor, backgroundImage, backdropFilter} = real.styleOf(element);
  return !/^transparent$|^rgba\(.*, 0\)$|\/ 0\)$/.test(backgroundColor) || backgroundImage !== 'none' || (backdropFilter ?? 'none') !== 'none';
}

/** @typedef {{element: Element, box: Edges}} Layer */

/**
 * fixedLayers are the outermost elements that follow the viewport and lie over the page, each with the box that it paints.
 * @returns {Layer[]}
 */
function fixedLayers() {
  /** @type {Element[]} */
  const found = [];
  for (const element of allIn(document.body).slice(1)) {
    if (floats(element) && !lineOf(element).some(outer => found.includes(outer))) found.push(element);
  }
  const shadeOf = shades();
  return found.flatMap(element => {
    if (real.styleOf(element).position === 'sticky' && real.styleOf(element).bottom === 'auto') return [];
    const boxes = allIn(element).filter(e => visible(e) && shadeOf(e).opacity > 0 && (isFilled(e) || laidOut([e]).length))
      .map(e => within(within(e.getBoundingClientRect(), shadeOf(e).flow), viewportEdges())).filter(box => areaOf(box) > 100);
    if (element.matches('dialog:modal')) return [{element, box: viewportEdges()}]; // with its backdrop
    return boxes.length && boxes.some(box => isOnTop(element, box)) ? [{element, box: aroundAll(boxes)}] : [];
  });
}

/**
 * covers are the layers from under which a visitor can scroll the page, or which can be closed.
 * It must not matter what lies under one, or two sides with the same bar might not agree.
 */
function covers() {
  const fixed = fixedLayers();
  const layers = fixed.filter(({box}) => {
    const atTop = box.bottom < innerHeight / 4;
    const atSide = box.bottom - box.top > innerHeight * 0.8 && box.right - box.left < innerWidth / 2 && (box.left < 1 || box.right > innerWidth - 1);
    return !atTop && !atSide && areaOf(box) > 30 * 30;
  });
  const large = layers.filter(({box}) => shareOfViewport(box) > 0.5);
  if (!large.length) return layers;
  // An application that is fixed as a whole is the page, and lies over nothing.
  const inLayers = new Set(fixed.flatMap(({element}) => allIn(element)));
  if (sightsOf(allIn(document.body).filter(element => !inLayers.has(element))).some(sight => sight.element !== document.body || !sight.picture)) return layers;
  const page = large.find(({element}) => sightsOf(allIn(element)).length) ?? large[0];
  return layers.filter(layer => layer !== page);
}

let wasLocked = false;

// unlock lets the page scroll as it will once its wall is closed. With no wall, a lock is the page's own state, and may be its fault.
function unlock() {
  const body = document.body;
  if (!body || pageScrolls()) return;
  const locked = [body, ...everywhere('body *')].filter(element => {
    if (element.clientHeight < innerHeight / 2 || element.clientWidth < innerWidth / 2) return false;
    const {overflowY, position} = real.styleOf(element);
    return element === body && position === 'fixed' || (overflowY === 'hidden' || overflowY === 'clip') && element.scrollHeight > element.clientHeight + 1;
  });
  if (!locked.length) return;
  const walls = covers().filter(({element, box}) => shareOfViewport(box) > 0.05 || element.querySelector('[role=dialog]')).map(({element}) => element);
  if (!walls.length && !hiddenByProject.flatMap(allIn).some(floats)) return;
  for (const element of locked.filter(e => !lineOf(e).some(outer => walls.includes(outer)))) {
    const edge = Math.min(element.getBoundingClientRect().bottom, innerHeight);
    /** @param {Element} inner */
    const scrollsAlong = inner => !lineOf(inner).some(e => e !== body && e !== element && element.contains(e) && floats(e));
    if (!allIn(element).some(inner => inner.getBoundingClientRect().top >= edge && visible(inner) && scrollsAlong(inner))) continue;
    wasLocked = true;
    if (element === body && real.styleOf(body).position === 'fixed') force(body, 'position', 'absolute');
    force(element, 'overflow-y', 'auto');
  }
}

/**
 * restyle forces some styles on an element, and returns the function that takes them back.
 * @param {Element} element
 * @param {Record<string, string>} styles
 */
function restyle(element, styles) {
  const {style} = /** @type {HTMLElement} */ (element);
  const had = element.hasAttribute('style');
  const own = Object.keys(styles).map(name => [name, style.getPropertyValue(name), style.getPropertyPriority(name)]);
  for (const [name, value] of Object.entries(styles)) force(element, name, value);
  return () => {
    for (const [name, value, priority] of own) style.setProperty(name, value, priority);
    if (!had && !style.length) element.removeAttribute('style');
  };
}

/**
 * takeAway hides an element without moving anything, and returns the function that brings it back.
 * @param {Element} element
 */
function takeAway(element) {
  // With the clip, the mouse passes through all that is in it.
  const undo = [restyle(element, {transition: 'none', opacity: '0', 'clip-path': 'inset(50%)'}), addRule('::backdrop { display: none !important; }')];
  return () => undo.forEach(restore => restore());
}

/** @type {(() => void)[]} */
let coversAway = [];

/** @param {Edges} box */
const edgeList = box => [box.left, box.top, box.right, box.bottom];

// uncover takes the covers away, and returns the box around them with the elements that are then seen down to `height`.
calls.uncover = (/** @type {{properties: string[], height: number}} */ {properties, height}) => {
  const found = document.body && scrollY === 0 && !leftOverhang() ? covers() : [];
  if (!found.length) return null;
  const away = new Set(found.flatMap(({element}) => allIn(element)));
  coversAway = found.map(({element}) => takeAway(element));
  const wanted = elementsIn(allIn(document.documentElement).filter(element => !away.has(element)), {...EVERYWHERE, bottom: height});
  return {box: edgeList(aroundAll(found.map(({box}) => box))), elements: {...snapshot(properties, wanted), nodes: undefined}};
};

calls.coverAgain = () => {
  for (const bringBack of coversAway.splice(0)) bringBack();
};

/**
 * elementsIn keeps the elements that reach into an area, with all around them.
 * @param {Element[]} elements
 * @param {Edges} area
 */
function elementsIn(elements, area) {
  /** @type {Set<Element>} */
  const wanted = new Set();
  for (const element of elements) {
    if (areaOf(within(element.getBoundingClientRect(), area)) === 0) continue;
    for (let /** @type {Element | null} */ e = element; e && !wanted.has(e); e = parentOf(e)) {
      wanted.add(e);
      if (e.parentElement) wanted.add(e.parentElement); // a slot is not on the way to it
    }
  }
  return wanted;
}
