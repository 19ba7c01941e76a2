// What a visitor sees of the page: its texts and pictures, where nothing clips or fades them.

/**
 * A rectangle in the viewport's coordinates.
 * @typedef {{left: number, top: number, right: number, bottom: number}} Edges
 */

/**
 * One text or picture. `says` is the same wherever the page draws it again. `redrawn`
 * is set for one that may look different at each place: a canvas, a film or a fixed background.
 * @typedef {{element: Element, says: string, box: Edges, picture: boolean, redrawn: boolean}} Sight
 */

/** @type {Edges} */
const EVERYWHERE = {left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity};

/** @returns {Edges} */
const viewportEdges = () => ({left: 0, top: 0, right: innerWidth, bottom: innerHeight});

/** @type {(a: Edges, b: Edges) => Edges} */
const within = (a, b) => ({left: Math.max(a.left, b.left), top: Math.max(a.top, b.top), right: Math.min(a.right, b.right), bottom: Math.min(a.bottom, b.bottom)});

/** @type {(boxes: Edges[]) => Edges} */
const aroundAll = boxes => boxes.reduce((a, b) => ({left: Math.min(a.left, b.left), top: Math.min(a.top, b.top), right: Math.max(a.right, b.right), bottom: Math.max(a.bottom, b.bottom)}));

/** @param {Edges} box */
const areaOf = box => Math.max(box.right - box.left, 0) * Math.max(box.bottom - box.top, 0);

/** @param {Edges} box */
const shareOfViewport = box => areaOf(within(box, viewportEdges())) / (innerWidth * innerHeight);

/**
 * lineOf is an element and all around it, from the inside out.
 * @param {Element} element
 */
function lineOf(element) {
  const line = [];
  for (let /** @type {Element | null} */ e = element; e; e = parentOf(e)) line.push(e);
  return line;
}

/**
 * allIn is an element and all in it, also in shadow roots.
 * @param {Element} root
 * @returns {Element[]}
 */
function allIn(root) {
  const all = [root, ...root.querySelectorAll('*')];
  if (roots.size === 1) return all;
  return all.flatMap(element => {
    const inner = innerRoot(element);
    return inner instanceof ShadowRoot ? [element, ...[...inner.children].flatMap(allIn)] : [element];
  });
}

/**
 * What an element's surroundings do to what is in it: the clip for each kind of position, and the opacity.
 * @typedef {{flow: Edges, absolute: Edges, fixed: Edges, opacity: number}} Shade
 */

/** shades returns a function that is right until the page changes or scrolls. */
function shades() {
  /** @type {Map<Element, Shade>} */
  const known = new Map();
  const html = document.documentElement;
  /** @type {(element: Element | null) => Shade} */
  const shadeOf = element => {
    if (!element) return {flow: EVERYWHERE, absolute: EVERYWHERE, fixed: viewportEdges(), opacity: 1};
    let shade = known.get(element);
    if (shade) return shade;
    const outer = shadeOf(parentOf(element));
    const style = real.styleOf(element);
    let flow = style.position === 'fixed' ? outer.fixed : style.position === 'absolute' ? outer.absolute : outer.flow;
    // The root's overflow, or else the body's, is the viewport's.
    const ofViewport = element === html || element === document.body && real.styleOf(html).overflow === 'visible';
    if (style.overflow !== 'visible' && !ofViewport && style.display !== 'inline' && style.display !== 'contents') {
      const {left, top, right, bottom} = element.getBoundingClientRect();
      flow = within(flow, {...EVERYWHERE, ...style.overflowX !== 'visible' && {left, right}, ...style.overflowY !== 'visible' && {top, bottom}});
    }
    const holdsAll = style.transform !== 'none';
    const fixed = holdsAll ? flow : style.clipPath !== 'none' ? within(outer.fixed, element.getBoundingClientRect()) : outer.fixed;
    shade = {flow, absolute: holdsAll || style.position !== 'static' ? flow : outer.absolute, fixed, opacity: outer.opacity * Number(style.opacity)};
    known.set(element, shade);
    return shade;
  };
  return shadeOf;
}

/**
 * drawnBy is what an element draws, whether or not that can be seen.
 * @param {Element} element
 * @param {DOMRect} box
 * @returns {Sight[]}
 */
function drawnBy(element, box) {
  const style = real.styleOf(element);
  if (style.visibility !== 'visible' || element instanceof SVGElement && element.ownerSVGElement && !(element instanceof SVGTextContentElement)) return [];
  const sights = [];
  const tag = element.localName;
  const fixed = style.backgroundImage !== 'none' && style.backgroundAttachment.includes('fixed');
  const source = element instanceof HTMLImageElement ? element.currentSrc : tag === 'svg' ? element.innerHTML.length
    : /^(canvas|video|iframe|object|embed)$/.test(tag) ? element.getAttribute('src') ?? ''
    : fixed || style.backgroundImage.includes('url(') ? style.backgroundImage : null;
  if (source !== null) sights.push({element, says: `<${tag}> ${source}`, box, picture: true, redrawn: fixed || tag === 'canvas' || tag === 'video'});
  const text = element instanceof HTMLTextAreaElement || element instanceof HTMLInputElement ? element.value : ownText(element);
  const [left, top, right, bottom] = text && textBox([element]) || [box.left, box.top, box.right, box.bottom];
  if (text) sights.push({element, says: text, box: {left, top, right, bottom}, picture: false, redrawn: false});
  return sights;
}

/**
 * laidOut is what some elements draw within an area, whether or not that can be seen.
 * @param {Iterable<Element>} elements
 * @param {Edges} area
 */
function laidOut(elements, area = EVERYWHERE) {
  const sights = [];
  for (const element of elements) {
    const box = element.getBoundingClientRect();
    if (box.width > 1 && box.height > 1 && areaOf(within(box, area)) > 0) sights.push(...drawnBy(element, box));
  }
  return sights.filter(sight => areaOf(within(sight.box, area)) > 0);
}

/**
 * sightsOf is what a visitor can make out of some elements within an area.
 * @param {Iterable<Element>} elements
 * @param {Edges} area
 * @param {number} least is the share of each that must be left by what clips it
 */
function sightsOf(elements, area = EVERYWHERE, least = 0.5) {
  const shadeOf = shades();
  return laidOut(elements, area).filter(({element, box}) => {
    const {flow, opacity} = shadeOf(element);
    const left = areaOf(within(box, flow));
    return opacity > 0.5 && left > 0 && left >= least * Math.min(areaOf(box), areaOf(flow) || 0);
  });
}

/**
 * isOnTop reports whether the mouse would meet an element somewhere in a box.
 * @param {Element} element
 * @param {Edges} box
 */
function isOnTop(element, box) {
  const {left, top, right, bottom} = within(box, viewportEdges());
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  return right > left && bottom > top && [[0.5, 0.5], [0.1, 0.1], [0.9, 0.9]].some(([x, y]) => {
    const hit = root.elementFromPoint(left + (right - left) * x, top + (bottom - top) * y);
    return hit && lineOf(hit).includes(element);
  });
}
