// Takes a visitor's way through one part of the page, stop by stop; see walk.go.

const walk = {
  /** Set once the first screen has been taken. */
  begun: false,
  /** Set once the timers that stood still have been let go. */
  late: false,
  /** @type {Part[]} */
  parts: [],
  /** @type {Part | undefined} */
  part: undefined,
  /** @type {Map<Element, () => void>} what is out of the way, and how to bring it back */
  away: new Map(),
  /** @type {(() => void)[]} */
  undo: [],
  /** @type {{sights: Sight[], view: Edges, offset: number} | undefined} */
  last: undefined,
  /** @type {Set<string>} */
  views: new Set(),
  /** Set once it has shown what the first screen lacks. */
  fresh: false,
  /** How far one notch of the wheel moves it, and how often in a row the wheel did nothing. */
  notch: 0,
  idle: 0,
};

/** @type {WeakMap<Element, number>} */
const elementNumbers = new WeakMap();
let lastNumber = 0;

/** @param {Element | undefined} element */
function numberOf(element) {
  if (element && !elementNumbers.has(element)) elementNumbers.set(element, ++lastNumber);
  return element ? elementNumbers.get(element) : 0;
}

/** @param {Element} element */
const isPage = element => element === document.documentElement || element === document.body;

/** @param {Element} element */
function pageBox(element) {
  const [width, height] = pageSize();
  const {left, top, right, bottom} = element.getBoundingClientRect();
  return isPage(element) ? {left: -scrollX, top: -scrollY, right: width - scrollX, bottom: height - scrollY} : {left, top, right, bottom};
}

/** @param {Part[]} parts */
function listParts(parts) {
  walk.parts = parts;
  return parts.map(({element, kind, by}) => {
    const [left, top, right, bottom] = edgeList(pageBox(element));
    const x = scrollX + leftOverhang();
    const heading = isPage(element) ? '' : element.getAttribute('aria-label') ?? sightsOf(allIn(element)).find(sight => !sight.picture && /\p{L}/u.test(sight.says))?.says ?? '';
    // Classes come and go with the state of a page, and digits in an id with each load.
    const name = element.localName + (/^\D+$/.test(element.id) ? '#' + element.id : '');
    return {kind, by, name, page: isPage(element), heading, box: [left + x, top + scrollY, right + x, bottom + scrollY]};
  });
}

calls.parts = () => ({parts: listParts(findParts()), lateTimers: lateTimers().length > 0});

// fireLateTimers lets them fire in the next span, as if their time were up.
calls.fireLateTimers = () => {
  walk.begun = walk.late = true;
  stirred.clear();
  for (const timer of lateTimers()) Object.assign(timer, {due: clock.now + Math.floor(timer.delay / 10), delay: 0, parked: false});
};

calls.lateParts = () => listParts(lateParts());

/** @param {Part} part */
function clearTheWay(part) {
  const needed = new Set([part.element, ...part.moving ?? []].flatMap(lineOf));
  const walls = new Set(part.by === 'alone' ? [] : covers().map(({element}) => element));
  for (const element of allIn(document.documentElement)) {
    if (needed.has(element) || walk.away.has(element)) continue;
    const {position} = real.styleOf(element);
    if (position !== 'fixed' && position !== 'sticky' || part.moving?.some(moving => lineOf(element).includes(moving))) continue;
    const box = element.getBoundingClientRect();
    if (position === 'sticky' && box.height < innerHeight / 3 && outermostFloating([element])) {
      walk.undo.push(restyle(element, {top: 'auto', bottom: 'auto'}));
    } else if (position === 'fixed' && (!isLarge(element) || walls.has(element) && (!isPage(part.element) || wasLocked))) {
      walk.away.set(element, takeAway(element));
    }
  }
}

/**
 * toStart scrolls the page to where the part begins.
 * @param {Part} part
 */
function toStart({element, by, kind, at}) {
  const root = scrollingRoot();
  if (by === 'alone' || isPage(element)) return scrollInstantly(root, at ?? 0, 0);
  element.scrollIntoView({block: 'start', inline: 'nearest', behavior: 'instant'});
  const {top, height} = element.getBoundingClientRect();
  // A short window on a fixed background shows another piece of it at each height.
  const lead = by === 'page' && kind === 'scrolled' ? Math.max(innerHeight - height, 0) : 0;
  if (!followsViewport(element)) scrollInstantly(root, scrollY + top - lead);
}

let pushes = 0;

/**
 * pushRow shows the nth windowful of a row of slides, and reports false if there is none.
 * @param {Part} part
 * @param {number} n
 */
function pushRow({element, moving: [row] = []}, n) {
  for (const undo of walk.undo.splice(0)) undo();
  endAnimations();
  const slides = aroundAll([...row.children].filter(visible).map(slide => slide.getBoundingClientRect()));
  const {left, width} = element.getBoundingClientRect();
  pushes = n;
  walk.undo.push(restyle(row, {translate: `${Math.round(left - slides.left - n * width)}px`}));
  return n * width < slides.right - slides.left - 2;
}

// beginWalk reports whether the part must be tried first: a scroller's script may or may not draw anything.
calls.beginWalk = (/** @type {number} */ index) => {
  const part = walk.parts[index];
  Object.assign(walk, {begun: true, part, last: undefined, views: new Set(), fresh: Boolean(part.sure), notch: 0, idle: 0});
  force(document.documentElement, 'scroll-snap-type', 'none');
  toStart(part);
  stirred.clear();
  forgetRepeats();
  if (part.by === 'row') pushRow(part, 0);
  if (part.by !== 'itself') return false;
  const {element} = part;
  const [top, left] = [element.scrollTop, element.scrollLeft];
  walk.undo.push(() => scrollInstantly(element, top, left));
  force(element, 'scroll-snap-type', 'none');
  // From where it rests, such as the end of a chat, to the other end.
  const far = part.sure || Math.abs(top) > element.clientHeight ? -1e9 : 1e9;
  const before = new Set(laidOut(allIn(element)).map(sight => sight.says));
  triedPart = () => laidOut(allIn(element)).some(sight => !before.has(sight.says) && isSteady(sight.element));
  scrollInstantly(element, far, far);
  return !part.sure;
};

let triedPart = () => false;

// afterTry reports whether the scroller drew anything new, and goes to its start.
calls.afterTry = () => {
  const drew = triedPart();
  if (walk.part) scrollInstantly(walk.part.element, -1e9, -1e9);
  return drew;
};

// prepareStop takes away what would repeat at each stop, or hide something at it.
calls.prepareStop = () => {
  const {part} = walk;
  if (!part) return;
  if (part.by !== 'alone') {
    clearTheWay(part);
  } else if (real.styleOf(part.element).visibility === 'visible') {
    // What happens to lie behind it depends on the page's length.
    walk.undo.push(restyle(part.element, {visibility: 'visible'}), addRule('html { visibility: hidden !important; }'));
  }
  endAnimations();
};

/**
 * shiftOf is by how much the sights of the last stop have moved up, where most of those agree that can be told from each other.
 * @param {Sight[]} before
 * @param {Sight[]} after
 */
function shiftOf(before, after) {
  /** @type {Map<number, number>} */
  const votes = new Map();
  for (const sight of before) {
    const twins = after.filter(({says, box}) => says === sight.says && Math.abs(box.left - sight.box.left) < 1);
    const shift = twins.length === 1 ? Math.round(sight.box.top - twins[0].box.top) : 0;
    if (shift > 0) votes.set(shift, (votes.get(shift) ?? 0) + 1);
  }
  return [...votes].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 0;
}

/**
 * rowsToKeep is how much of the last stop this one does not show again. That is
 * the shift where the part has only moved, and otherwise all of it.
 * @param {{sights: Sight[], view: Edges}} last
 * @param {Sight[]} sights
 * @param {Edges} view
 * @param {number} shift
 */
function rowsToKeep(last, sights, view, shift) {
  const height = last.view.bottom - last.view.top;
  const rows = shift + view.top - last.view.top;
  const carried = last.sights.every(({says, box, picture, redrawn}) => {
    if (redrawn && areaOf(within(box, last.view)) > areaOf(last.view) / 3) return false;
    if (box.bottom <= last.view.top + rows + 1 || redrawn) return true;
    return sights.some(next => next.says === says && Math.abs(next.box.left - box.left) <= 1 && (Math.abs(next.box.top + shift - box.top) <= 1 || picture && next.box.top === box.top));
  });
  return shift > 0 && rows > 0 && rows < height && carried ? rows : height;
}

// lookAtStop answers in the shape of capture.stop, or null if the walk has nothing more to show.
calls.lookAtStop = (/** @type {string[]} */ properties) => {
  const {part, last} = walk;
  if (!part?.element.isConnected) return null;
  const {element, by} = part;
  const gone = new Set([...walk.away.keys()].flatMap(allIn));
  const all = allIn(element).filter(e => !gone.has(e));
  const outer = by === 'alone' || isPage(element) ? EVERYWHERE : shades()(parentOf(element)).flow;
  const painted = by === 'alone' ? [pageBox(element), ...sightsOf(all).map(sight => sight.box)].filter(areaOf) : [pageBox(element)];
  if (!painted.length) return null;
  const [left, top, right, bottom] = edgeList(within(within(aroundAll(painted), outer), viewportEdges())).map(Math.round);
  const view = {left, top, right, bottom};
  if (areaOf(view) === 0) return null;
  const sights = sightsOf(all, view, 0).filter(sight => isSteady(sight.element));
  const scrollers = by === 'wheel' ? allIn(element).filter(scrollsItself) : by === 'itself' ? [element] : [];
  const offset = scrollers.reduce((sum, scroller) => sum + scroller.scrollTop, scrollY);
  const shift = !last ? 0 : by === 'wheel' ? shiftOf(last.sights, sights) : Math.round(offset - last.offset);
  const news = sightsOf(sights.map(sight => sight.element), view).filter(sight => !inFirstScreen().has(sight.says));
  if (by === 'wheel' && last && !wheelMoved(last, sights, shift, offset, news)) return ++walk.idle < 2 && walk.views.size > 1 ? {again: true} : null;
  walk.idle = 0;
  walk.views.add(printOf(sights));
  walk.fresh ||= news.length > 0;
  for (const {says} of sights) inLaterScreens.add(says);
  walk.last = {sights, view, offset};
  const {nodes, ...elements} = snapshot(properties, new Set([...elementsIn(all, view), ...lineOf(element)]));
  return {
    view: edgeList(view), scrolled: [Math.round(scrollX + leftOverhang()), Math.round(scrollY)], keep: last ? rowsToKeep(last, sights, view, shift) : 0,
    elements, numbers: Array.from(nodes ?? [], numberOf), around: lineOf(element).map(numberOf), fresh: walk.fresh, moves: by === 'itself' || by === 'row',
  };
};

/** @param {Sight[]} sights */
const printOf = sights => sights.map(({says, box}) => `${Math.round(box.left)} ${Math.round(box.top)} ${says}`).sort().join('\n');

/**
 * wheelMoved tells a script that moves the part from one that zooms a map, and from the browser's own scrolling.
 * @param {{sights: Sight[], offset: number}} last
 * @param {Sight[]} sights
 * @param {number} shift
 * @param {number} offset
 * @param {Sight[]} news
 */
function wheelMoved(last, sights, shift, offset, news) {
  if (walk.views.has(printOf(sights))) return false;
  if (walk.views.size > 1) return true;
  walk.notch = shift;
  const element = walk.part?.element;
  const replaced = Boolean(element && shareOfViewport(pageBox(element)) > 0.7) && news.some(sight => !sight.picture) && last.sights.some(({says}) => !sights.some(sight => sight.says === says));
  return offset === last.offset && (shift > 0 || replaced);
}

// walkOn scrolls to the next stop, or says how to turn the wheel. It answers null at the end.
calls.walkOn = () => {
  const {part, last} = walk;
  if (!part || !last || part.by === 'alone') return null;
  const {element, by, kind} = part;
  const {view} = last;
  forgetRepeats();
  if (by === 'wheel') {
    const notches = walk.notch ? Math.max(1, Math.floor((view.bottom - view.top) * 0.8 / walk.notch)) : 1;
    return {wheel: [(view.left + view.right) / 2, (view.top + view.bottom) / 2], notches: Math.min(notches, 30)};
  }
  /** @type {(scroller: Element, down: number, right?: number) => boolean} */
  const moved = (scroller, down, right = 0) => {
    const [top, left] = [scroller.scrollTop, scroller.scrollLeft];
    scrollInstantly(scroller, top + Math.floor(down), left + Math.floor(right));
    return Math.abs(scroller.scrollTop - top) + Math.abs(scroller.scrollLeft - left) >= 1;
  };
  const box = pageBox(element);
  const rest = by === 'page' && kind === 'scrolled' ? Math.max(box.bottom - innerHeight, box.top) : box.bottom - innerHeight;
  // What a script draws may show only for a short stretch.
  if (rest >= 1 && moved(scrollingRoot(), Math.min(Math.ceil(rest), innerHeight * (kind === 'scripted' ? 0.5 : 0.8)))) return {};
  if (by === 'page') return null;
  toStart(part);
  if (by === 'row') return pushRow(part, pushes + 1) ? {} : null;
  if (moved(element, element.clientHeight * 0.8)) return {};
  if (!moved(element, 0, element.clientWidth * 0.8)) return null;
  scrollInstantly(element, -1e9);
  return {};
};

calls.endWalk = () => {
  for (const undo of [...walk.undo.splice(0), ...walk.away.values()]) undo();
  walk.away.clear();
  endAnimations();
};
