// Brings whatever moves by itself to a state that does not depend on time.

const STILL = `
*, *::before, *::after { caret-color: transparent !important; scroll-behavior: auto !important; scrollbar-width: none !important; }
progress:indeterminate { appearance: none !important; }
/* A player's own controls fade and spin out of reach. A dotted frame stands for them. */
video[controls] { outline: 2px dotted gray !important; outline-offset: -2px !important; }
video::-webkit-media-controls { display: none !important; }
`;
let stillSheet;

// A constructed sheet is allowed where a content security policy forbids <style>.
function addStillSheet(root) {
  if (!stillSheet) {
    stillSheet = new CSSStyleSheet();
    stillSheet.replaceSync(STILL);
  }
  if (!root.adoptedStyleSheets.includes(stillSheet)) root.adoptedStyleSheets = [...root.adoptedStyleSheets, stillSheet];
}

// Added later, it has the whole page styled and laid out again. But a page's scripts must see the scrollbars that a visitor has.
if (settings.barless) addStillSheet(document);

// addRule returns the function that takes the rule away again.
function addRule(text) {
  const rule = stillSheet?.cssRules[stillSheet.insertRule(text, stillSheet.cssRules.length)];
  return () => rule?.parentStyleSheet?.deleteRule([...stillSheet.cssRules].indexOf(rule));
}

// Each frame has a sheet of its own, and knows what it has forced on its elements.
const isStillSheet = (sheet, view) => sheet === view.__pagepair?.stillSheet();
const forced = new WeakMap(); // element → property → what its style attribute said before

function force(element, property, value) {
  const style = element.style;
  if (!style || style.getPropertyValue(property) === value && style.getPropertyPriority(property)) return;
  if (!forced.has(element)) forced.set(element, new Map());
  if (!forced.get(element).has(property)) forced.get(element).set(property, [style.getPropertyValue(property), style.getPropertyPriority(property)]);
  style.setProperty(property, value, 'important');
}

// ownStyle is an element's style attribute without what was forced on it.
function ownStyle(element) {
  const before = forced.get(element) ?? element.ownerDocument.defaultView?.__pagepair?.forced.get(element);
  if (!before) return element.style?.cssText ?? '';
  const {style} = document.createElementNS('http://www.w3.org/1999/xhtml', 'div');
  style.cssText = element.style.cssText;
  for (const [property, [value, priority]] of before) if (style.getPropertyPriority(property)) style.setProperty(property, value, priority);
  return style.cssText;
}

// endAnimations finishes those that have an end, and takes the others away.
function endAnimations() {
  let any = false;
  for (const animation of liveRoots().flatMap(root => root.getAnimations())) {
    if (animation.playState !== 'running') continue;
    const timed = animation.timeline instanceof DocumentTimeline;
    // One that follows the page's scroll position is right as it is; one that follows its element into view is not.
    if (!timed && !(window.ViewTimeline && animation.timeline instanceof ViewTimeline)) continue;
    any = true;
    if (timed && holdsMessage(animation)) continue;
    if (timed && animation.playbackRate !== 0 && Number.isFinite(animation.effect?.getComputedTiming().endTime)) {
      animation.finish();
    } else {
      if (timed) noteEndless(animation);
      animation.cancel();
    }
  }
  return any;
}

// A marquee's movement cannot be reached, so it gives way to a plain box.
function replaceMarquee(marquee) {
  const box = document.createElement('span');
  for (const {name, value} of marquee.attributes) if (/^[\w-]+$/.test(name)) box.setAttribute(name, value);
  const style = real.styleOf(marquee);
  for (const property of style) box.style.setProperty(property, style.getPropertyValue(property));
  box.append(...marquee.childNodes);
  marquee.replaceWith(box);
}

const media = new WeakMap(); // element → {end, rewound}

// holdMedia keeps a video or sound at its start, and waits for that frame.
function holdMedia(player) {
  if (!media.has(player)) media.set(player, {end: null, rewound: false});
  const state = media.get(player);
  const broken = player.error || player.networkState === player.NETWORK_NO_SOURCE || player.networkState === player.NETWORK_EMPTY;
  const wanted = player.autoplay || !player.paused || player.networkState === player.NETWORK_LOADING;
  const loading = !broken && player.readyState < 2 && wanted;
  if (!loading && !broken && player.readyState > 0 && (!player.paused || (player.autoplay || player.played.length > 0) && !state.rewound)) {
    player.pause();
    // The frame that was playing stays on the screen until the first is presented, which a busy machine puts off.
    if (player.currentTime > 0 && player.videoWidth && player.requestVideoFrameCallback) {
      const end = expect('a video frame', {limit: 2000});
      const presented = (_, frame) => frame.mediaTime < 0.01 ? end() : player.requestVideoFrameCallback(presented);
      player.requestVideoFrameCallback(presented);
    }
    player.currentTime = 0;
    state.rewound = true;
  }
  if (loading || player.seeking) {
    state.end ??= expect(`the ${player.localName} ${player.currentSrc}`, {shown: () => player.localName === 'video' && showsFile(player.currentSrc)});
  } else if (state.end) {
    state.end();
    state.end = null;
    expect('a video frame', {limit: 60}); // it reaches the screen a moment after it is decoded
  }
}

// A video that never gets going has no later frame to take back.
real.listen(window, 'playing', event => event.target instanceof HTMLMediaElement && holdMedia(event.target), true);

const frameTokens = new WeakMap();
let ownToken = '';

// A frame of another origin is told which element holds it, so that its
// elements can be put in their place in the snapshot.
function introduce(frame) {
  if (frame.contentDocument) return;
  if (!frameTokens.has(frame)) frameTokens.set(frame, String(real.random()));
  frame.contentWindow?.postMessage({pagepairToken: frameTokens.get(frame)}, '*');
}
real.listen(window, 'message', event => {
  if (typeof event.data?.pagepairToken !== 'string') return;
  event.stopImmediatePropagation();
  ownToken = event.data.pagepairToken;
}, true);

// keepOutcome gives an SVG element the value that its animation would leave it
// with. A browser that holds GIFs still does not run such animations at all.
function keepOutcome(animation) {
  const read = name => animation.getAttribute(name)?.trim() ?? '';
  const stays = read('fill') === 'freeze' || animation.localName === 'set' && !read('dur');
  const startsByItself = /^[\d.:+-]*(h|min|m?s)?$|\.(begin|end)/.test(read('begin').split(';')[0]);
  const endless = read('repeatCount') === 'indefinite' || read('repeatDur') === 'indefinite';
  const last = read('values').split(';').findLast(value => value.trim())?.trim() ?? read('to');
  const [target, name] = [animation.targetElement, read('attributeName')];
  if (heldPictures.has(animation) || !stays || !startsByItself || endless || !last || !target || read('additive') === 'sum' || !/^(?!on)[a-z][\w-]*$/i.test(name)) return;
  heldPictures.add(animation);
  target.setAttribute(name, animation.localName === 'animateTransform' ? `${read('type') || 'translate'}(${last})` : last);
}

const heldPictures = new WeakSet();
let refreshEnd;
let hiddenByProject = [];

// holdStill reports whether it had to end an animation.
function holdStill(hidden) {
  for (const root of roots) {
    if (!root.isConnected) continue;
    addStillSheet(root);
    for (const element of root.querySelectorAll('*')) if (element.shadowRoot) watchRoot(element.shadowRoot);
  }
  hiddenByProject = hidden.flatMap(everywhere);
  for (const element of hiddenByProject) force(element, 'display', 'none');
  hideFloatingAdverts();
  for (const lazy of everywhere('img[loading=lazy i],iframe[loading=lazy i]')) lazy.loading = 'eager';
  for (const marquee of everywhere('marquee')) replaceMarquee(marquee);
  for (const frame of everywhere('iframe,frame')) introduce(frame);
  for (const animation of everywhere('animate,animateTransform,animateMotion,set')) {
    keepOutcome(animation);
    const svg = animation.closest('svg:not(svg svg)');
    if (!svg || heldPictures.has(svg)) continue;
    heldPictures.add(svg);
    svg.pauseAnimations();
    svg.setCurrentTime(3600); // s; past the end of all that have one
  }
  if (refresh()?.followed) refreshEnd ??= expect('the redirect to ' + refresh().url);
  return endAnimations();
}
