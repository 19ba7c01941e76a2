// The last resort: what a visitor can reach, and no screen shows.

/** @typedef {{element: Element, texts: string[], why: 'transparent' | 'clipped'}} Lack */

/** @type {Lack[]} */
let lacks = [];
/**
 * What the later screens show, by what it says.
 * @type {Set<string>}
 */
const inLaterScreens = new Set();

/**
 * textsInFlow leaves out what is placed by itself, as a closed menu or a tooltip is.
 * @param {Element} root
 * @param {Edges} [area]
 */
function textsInFlow(root, area) {
  return laidOut(allIn(root), area).filter(({element, picture}) => {
    const line = lineOf(element);
    return !picture && line.slice(0, line.indexOf(root)).every(e => !/absolute|fixed/.test(real.styleOf(e).position));
  }).map(sight => sight.says);
}

/**
 * noteLacking finds, in the frozen page, the holes that it leaves for what it has not revealed,
 * and what lies beyond a window that a script moves it through.
 * @param {Element[]} all
 * @param {Element[]} blocks are those of them that have a width
 */
function noteLacking(all, blocks) {
  const still = !pageScrolls();
  lacks = blocks.flatMap(/** @returns {Lack[]} */ element => {
    if (element.clientHeight < innerHeight / 4 || element.clientWidth < innerWidth / 4) return [];
    const {opacity, overflowY} = real.styleOf(element);
    const box = element.getBoundingClientRect();
    const line = lineOf(element);
    if (opacity === '0' && watch.scrolls && box.top + scrollY >= innerHeight && !line.some(e => /absolute|fixed/.test(real.styleOf(e).position))) {
      // One that shares its place is another slide or tab, which takes a click.
      const whole = areaOf(within(box, shades()(parentOf(element)).flow)) > areaOf(box) / 2;
      return whole && !sightsOf(all, box).some(sight => !line.includes(sight.element)) ? [{element, texts: textsInFlow(element), why: 'transparent'}] : [];
    }
    const moved = () => late || [...wholePage(), ...allIn(element), ...line].some(target => wheelListeners.get(target) || touchListeners.has(target));
    if (!still || overflowY !== 'hidden' || !isLarge(element) || element.scrollHeight < element.clientHeight * 1.5 || !moved()) return [];
    return [{element, texts: textsInFlow(element, {...EVERYWHERE, top: Math.max(box.bottom, innerHeight)}), why: 'clipped'}];
  });
}

calls.unseen = () => {
  const inSlot = slotTest();
  const left = lacks.filter(({element, texts}) => texts.some(text => !inLaterScreens.has(text)) && !inSlot(element));
  return left.map(({element, why}) => ({name: describe(element), why}));
};

// No screen can follow what a frame draws only as it is scrolled.
calls.unseenInFrame = () => {
  const drawing = document.body && innerHeight >= 80 ? allIn(document.body).filter(element => scrollsItself(element) && drawsAsItScrolls(element)) : [];
  return drawing.map(element => ({name: describe(element), why: 'framed'}));
};

// unseenAsAutomated is for a browser in which the page's scripts ran before ours, and so learnt the truth.
calls.unseenAsAutomated = async () => {
  const sources = [...document.scripts].filter(script => /^(module|.*script.*|)$/i.test(script.type)).map(script => script.src
    ? real.fetch(script.src, {mode: 'same-origin', cache: 'force-cache'}).then(answer => answer.text()).catch(() => '')
    : script.text);
  return (await Promise.all(sources)).some(source => /navigator\??\.webdriver/.test(source)) ? [{name: 'the page', why: 'automated'}] : [];
};
