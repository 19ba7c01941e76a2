// Finds the parts of a page that its first screen does not show all of.

/**
 * A part is one element, and the way in which a visitor gets to see the rest of it.
 * @typedef {object} Part
 * @property {Element} element
 * @property {'scripted' | 'scrolled' | 'passing'} kind see result.PartKind
 * @property {'page' | 'itself' | 'wheel' | 'row' | 'alone'} by what moves: a row of slides is pushed along, and what floats is shown alone
 * @property {Element[]} [moving] are the elements in it that were seen to move
 * @property {number} [at] is how far the page was scrolled when it showed
 * @property {boolean} [sure] is set if it has more to show than new texts and pictures
 */

/**
 * How often and when each element has changed before the page was scrolled.
 * @type {WeakMap<Element, {times: number, at: number}>}
 */
const ownChanges = new WeakMap();
let notingSince = Infinity; // page time
/**
 * Those that have changed since the last stop.
 * @type {Set<Element>}
 */
const stirred = new Set();

/** @param {Element} element */
function changesByItself(element) {
  const own = ownChanges.get(element);
  return Boolean(own && own.times >= 4 && own.at > notingSince - 3000);
}

/** @param {Node} node */
function noteChange(node) {
  const element = node instanceof Element ? node : node instanceof ShadowRoot ? node.host : node.parentElement;
  if (!element) return;
  if (clock.now < notingSince) {
    const own = ownChanges.get(element);
    if (own?.at !== clock.now) ownChanges.set(element, {times: (own?.times ?? 0) + 1, at: clock.now});
    return;
  }
  stirred.add(element);
  if (!changesByItself(element)) watch.stirredAt = clock.now;
}

/** @param {Element} element is left out if it is a ticker, a typed headline or the like */
const isSteady = element => !lineOf(element).some(e => changesByItself(e) && e.getBoundingClientRect().height < innerHeight / 2);

/** takeStirred returns all that is in the elements that have changed. */
function takeStirred() {
  const changed = [...stirred].filter(element => element.isConnected && isSteady(element));
  stirred.clear();
  const among = new Set(changed);
  return {changed, all: changed.filter(element => !lineOf(element).slice(1).some(outer => among.has(outer))).flatMap(allIn)};
}

/**
 * What showed at a stop and had been changed, by what it says.
 * @type {Map<string, {line: Element[], view: Element, floating?: Element, large: boolean, at: number}>}
 */
const glimpses = new Map();
/**
 * Sections that stayed in place and were changed while the page scrolled on.
 * @type {Set<Element>}
 */
const pinnedSections = new Set();
/** @type {Set<Element>} */
let fixedAtRest = new Set();
/** @type {Element[]} */
let stickyFilms = [];

function beginNoting() {
  notingSince = Math.min(notingSince, clock.now);
  for (const noted of [stirred, glimpses, pinnedSections]) noted.clear();
  if (!watch.scrolls) return;
  fixedAtRest = new Set(everywhere('*').filter(element => real.styleOf(element).position === 'fixed'));
  stickyFilms = everywhere('canvas,video').filter(followsViewport);
}

/** @param {Element[]} line */
const outermostFloating = line => line.findLast(element => {
  const style = real.styleOf(element);
  return style.position === 'fixed' || style.position === 'sticky' && (style.top !== 'auto' || style.bottom !== 'auto');
});

/** @param {Element} element */
const isLarge = element => shareOfViewport(element.getBoundingClientRect()) > 1 / 3;

/** @param {Element} view is what was scrolled */
function noteStop(view) {
  const {changed, all} = takeStirred();
  for (const element of [...changed, ...stickyFilms]) {
    const floating = outermostFloating(lineOf(element));
    if (floating && !fixedAtRest.has(floating) && isLarge(floating) && view === scrollingRoot()) pinnedSections.add(floating);
  }
  for (const {element, says} of sightsOf(all, viewportEdges())) {
    if (glimpses.has(says) || !isSteady(element)) continue;
    const line = lineOf(element);
    const floating = outermostFloating(line);
    glimpses.set(says, {line, view, floating, large: Boolean(floating && isLarge(floating)), at: scrollY});
  }
}

/** @param {Element} scroller */
const hearsScrolling = scroller => late || scrollListeners.has(scroller) || Boolean(Reflect.get(scroller, 'onscroll'));

/**
 * drawsAsItScrolls reports whether a scroller holds only what is in view, so that opening it up would show empty space.
 * @param {Element} scroller
 */
function drawsAsItScrolls(scroller) {
  if (scroller.localName === 'iframe') return false;
  const seen = [...glimpses].filter(([, {view}]) => view === scroller);
  // Where listeners are not known, a scroller is tried instead, which in a frame it cannot be.
  if (!seen.length && (late && window === window.top || !hearsScrolling(scroller))) return false;
  const sights = laidOut(allIn(scroller).slice(1));
  const says = new Set(sights.map(sight => sight.says));
  const lowest = sights.reduce((y, {box}) => Math.max(y, box.bottom), -Infinity) - scroller.getBoundingClientRect().top + scroller.scrollTop;
  return seen.filter(([text]) => !says.has(text)).length > 2 || sights.length > 2 && scroller.scrollHeight - lowest > scroller.clientHeight;
}

/** @param {Element} element */
function scrollsItself(element) {
  if (element.clientWidth < 40) return false;
  const [tall, wide] = [element.scrollHeight > element.clientHeight + 1, element.scrollWidth > element.clientWidth + 1];
  if (!tall && !wide || element === document.documentElement || element === scrollingRoot() || element.clientHeight < 20) return false;
  const {overflowX, overflowY} = real.styleOf(element);
  if (element === document.body && real.styleOf(document.documentElement).overflow === 'visible') return false;
  return tall && /auto|scroll/.test(overflowY) || wide && /auto|scroll/.test(overflowX);
}

/** @param {Sight} sight is none if it is an icon */
const isPicture = ({element, box, picture}) => picture && element.localName !== 'svg' && areaOf(box) > 32 * 32;

/**
 * hidesPictures reports whether a scroller hides what its list of elements cannot stand for.
 * @param {Element} scroller
 */
function hidesPictures(scroller) {
  const view = scroller.getBoundingClientRect();
  return scroller.localName === 'textarea' || laidOut(allIn(scroller).slice(1)).some(sight => isPicture(sight) && areaOf(within(sight.box, view)) < areaOf(sight.box) * 0.9);
}

/**
 * rowOfSlides is what holds a row of like elements, if pictures in it wait beside an element that clips it.
 * @param {Element} frame
 */
function rowOfSlides(frame) {
  if (frame.clientWidth < 100 || frame.clientHeight < 40 || isPage(frame) || !/hidden|clip/.test(real.styleOf(frame).overflowX)) return undefined;
  const view = frame.getBoundingClientRect();
  return [...frame.children].flatMap(child => [child, ...child.children]).find(row => {
    const boxes = [...row.children].filter(slide => slide.localName === row.children[0].localName && visible(slide)).map(slide => slide.getBoundingClientRect());
    const inLine = boxes.length > 1 && boxes.every((box, i) => box.top < view.bottom && box.bottom > view.top && (!i || Math.abs(box.left - boxes[i - 1].left) >= box.width * 0.9));
    return inLine && laidOut(allIn(row)).some(sight => isPicture(sight) && (sight.box.left >= view.right - 1 || sight.box.right <= view.left + 1));
  });
}

/** @type {Set<string> | undefined} */
let firstSights;

/** What the first screen shows, by what it says. It must first be asked for while the page is frozen. */
const inFirstScreen = () => firstSights ??= new Set(sightsOf(allIn(document.documentElement)).map(sight => sight.says));

/** @returns {Part[]} the homes of what showed on the way through the page, and is not in its first screen */
function glimpsedParts() {
  /** @type {Part[]} */
  const parts = [...pinnedSections].flatMap(pinned => pinned.parentElement ? [{element: pinned.parentElement, kind: 'scripted', by: 'page', moving: [pinned], sure: true}] : []);
  for (const [says, {line, view, floating, large, at}] of glimpses) {
    if (inFirstScreen().has(says) || view !== scrollingRoot() && scrollsItself(view)) continue;
    if (floating && !large) {
      parts.push({element: floating, kind: 'passing', by: 'alone', at});
      continue;
    }
    const home = floating ? fixedAtRest.has(floating) ? null : floating.parentElement
      : line.find(element => element.isConnected && element.clientHeight >= innerHeight && element.clientWidth >= innerWidth / 3 && !scrollsItself(element));
    parts.push({element: home ?? document.documentElement, kind: 'scripted', by: 'page', moving: floating ? [floating] : []});
  }
  return parts;
}

/**
 * @param {Element[]} all
 * @returns {Part[]} what is fixed behind the page, and seen through it further down
 */
function fixedParts(all) {
  return !pageScrolls() ? [] : all.flatMap(/** @returns {Part[]} */ element => {
    const style = real.styleOf(element);
    if (style.position === 'fixed') {
      const parent = element.parentElement;
      const through = parent && lineOf(parent).find(outer => real.styleOf(outer).clipPath !== 'none' || real.styleOf(outer).clip !== 'auto');
      if (through) return through.getBoundingClientRect().bottom + scrollY > innerHeight && laidOut(allIn(element)).length ? [{element: through, kind: 'scrolled', by: 'page', moving: [element], sure: true}] : [];
      const texts = style.pointerEvents === 'none' ? [] : sightsOf(allIn(element), viewportEdges()).filter(sight => !sight.picture);
      const behind = texts.length && texts.every(({box}) => {
        const hit = document.elementFromPoint((box.left + box.right) / 2, (box.top + box.bottom) / 2);
        return hit && !followsViewport(hit) && !lineOf(element).includes(hit);
      });
      return behind ? [{element, kind: 'passing', by: 'alone', at: scrollingRoot().scrollHeight, sure: true}] : [];
    }
    if (!style.backgroundAttachment.includes('fixed') || style.backgroundImage === 'none' || !visible(element)) return [];
    const {top, bottom} = element.getBoundingClientRect();
    return top + scrollY > innerHeight / 10 && bottom + scrollY > innerHeight ? [{element, kind: 'scrolled', by: 'page', sure: true}] : [];
  });
}

function wheelScrollsPage() {
  const own = real.styleOf(document.documentElement).overflowY;
  return pageScrolls() && !/hidden|clip/.test(own === 'visible' ? real.styleOf(document.body).overflowY : own);
}

/**
 * @param {Element[]} all
 * @returns {Part[]} what a script may move when the wheel is turned over it
 */
function wheelParts(all) {
  /** @param {Element} element */
  const clipsMore = element => element.clientHeight >= 80 && element.clientWidth >= 80 && element.scrollHeight > element.clientHeight + 16 && real.styleOf(element).overflowY === 'hidden';
  const page = wholePage();
  const handlers = new Set(all.filter(element => wheelListeners.get(element) || Reflect.get(element, 'onwheel')));
  // Where the listeners were added unseen, each large window on more content is tried.
  const own = (late ? all.filter(element => clipsMore(element) && element.scrollHeight > element.clientHeight * 1.5) : [...handlers].filter(element => allIn(element).some(clipsMore)))
    .filter(element => !page.includes(element) && !scrollsItself(element) && element.getBoundingClientRect().height <= innerHeight * 1.25);
  const heard = late || page.some(target => wheelListeners.has(target) || Reflect.get(target, 'onwheel')) || all.some(element => (handlers.has(element) || wheelListeners.has(element)) && isLarge(element));
  /** @type {Part[]} */
  const parts = own.filter(element => !lineOf(element).slice(1).some(outer => own.includes(outer))).map(element => ({element, kind: 'scripted', by: 'wheel'}));
  if (heard && (wasLocked || !wheelScrollsPage()) && !own.some(isLarge)) parts.push({element: document.documentElement, kind: 'scripted', by: 'wheel'});
  return parts;
}

/**
 * distinct drops the parts that another one shows as well.
 * @param {Part[]} parts
 */
function distinct(parts) {
  const inSlot = slotTest();
  /** @type {Part[]} */
  const kept = [];
  for (const part of parts.filter(({element}) => element.isConnected && !inSlot(element)).sort((a, b) => lineOf(a.element).length - lineOf(b.element).length)) {
    const line = lineOf(part.element);
    const outer = kept.find(({element, by, moving}) => by === part.by && (by === 'page' ? line.includes(element) : by === 'row' ? moving?.[0] === part.moving?.[0] : element === part.element));
    if (outer) Object.assign(outer, {moving: [...new Set([...outer.moving ?? [], ...part.moving ?? []])], sure: outer.sure || part.sure, kind: part.kind === 'scripted' ? part.kind : outer.kind});
    else kept.push(part);
  }
  return kept.sort((a, b) => a.element === b.element ? 0 : a.element.compareDocumentPosition(b.element) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1);
}

/** @returns {Part[]} */
function findParts() {
  if (!document.body) return [];
  const all = allIn(document.body);
  const shadeOf = shades();
  /** @param {Element} element */
  const shows = element => visible(element) && shadeOf(element).opacity > 0.5 && element.getBoundingClientRect().right + scrollX + leftOverhang() > 0 && areaOf(within(element.getBoundingClientRect(), shadeOf(element).flow)) > 0;
  const blocks = all.filter(element => element.clientWidth > 0); // most of a long page is inline
  const scrollers = blocks.filter(element => scrollsItself(element) && shows(element)).flatMap(/** @returns {Part[]} */ element => {
    if (hidesPictures(element) && !drawsAsItScrolls(element)) return [{element, kind: 'scrolled', by: 'itself', sure: true}];
    return hearsScrolling(element) || drawsAsItScrolls(element) ? [{element, kind: 'scripted', by: 'itself'}] : [];
  });
  const rows = blocks.flatMap(/** @returns {Part[]} */ element => {
    const row = rowOfSlides(element);
    return row && shows(element) ? [{element, kind: 'scrolled', by: 'row', moving: [row], sure: true}] : [];
  });
  const parts = distinct([...glimpsedParts(), ...fixedParts(all), ...scrollers, ...rows, ...(takesInput() ? wheelParts(all) : []).filter(({element}) => element === document.documentElement || shows(element))]);
  if (parts.length || lateTimers().length) inFirstScreen();
  noteLacking(all, blocks);
  return parts;
}

/** Those that stood still so far, but would fire while a visitor reads the page. */
const lateTimers = () => [...clock.timers.values()].filter(timer => timer.kind === 'timeout' && timer.delay >= Math.min(span.longest, 3000) && timer.delay <= 10000);

/** @returns {Part[]} the homes of what has come to show since `stirred` was emptied */
function lateParts() {
  const fresh = sightsOf(takeStirred().all).filter(({element, says}) => !inFirstScreen().has(says) && isSteady(element));
  return distinct(fresh.map(({element}) => {
    const line = lineOf(element);
    const floating = line.findLast(floats);
    if (floating) return {element: floating, kind: 'passing', by: 'alone', at: 0};
    return {element: line.find(e => real.styleOf(e).display !== 'inline' && e.getBoundingClientRect().width >= innerWidth / 2) ?? document.documentElement, kind: 'passing', by: 'page'};
  }));
}
