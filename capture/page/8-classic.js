// For classic WebDriver, where this script arrives after the page's own, and a
// screenshot shows only the viewport.

const QUIET = 2000; // ms without a change or an answer, in place of the waits that were missed
const MAX_QUIET = 6000; // ms after which a page counts as one that is never quiet

if (late) {
  const giveUp = real.now() + MAX_QUIET;
  const name = 'what the page began while it loaded';
  let end = expect(name, {limit: QUIET});
  const stir = () => {
    if (!waits.size || real.now() > giveUp || watch.holdReveals || clock.frozen) return;
    end();
    end = expect(name, {limit: QUIET});
  };
  new MutationObserver(stir).observe(document, {subtree: true, childList: true, characterData: true});
  new PerformanceObserver(stir).observe({type: 'resource'});
  watch.scrolls = true; // its listeners were added unseen
  real.listen(window, 'beforeunload', () => expect("the server's answer"));
  window.alert = () => {};
  window.confirm = () => true;
  window.prompt = (_, text) => text ?? '';
}

const loading = new Map(); // what is on its way → the end of its wait

// awaitLoads stands in for the browser's word on pictures and fonts in flight.
function awaitLoads() {
  if (!late) return;
  const now = new Map([
    ...everywhere('img').filter(picture => !picture.complete).map(picture => [picture, {kind: 'image', url: picture.currentSrc || picture.src}]),
    ...[...document.fonts].filter(font => font.status === 'loading').map(font => [font, {kind: 'font', url: font.family}]),
  ]);
  for (const [item, {kind, url}] of now) if (!loading.has(item)) loading.set(item, expect(`the ${kind} ${url}`, {shown: () => kind === 'font' || showsFile(url)}));
  for (const [item, end] of loading) if (!now.has(item) && loading.delete(item)) end();
}

// askAgain fetches the document's own address, in the shape of capture.answer.
async function askAgain(limit) {
  const url = performance.getEntriesByType('navigation')[0]?.name ?? '';
  const answer = {
    document: documentID,
    url: url.startsWith('http') ? url : location.href,
    restricted: Boolean(document.querySelector('meta[http-equiv=content-security-policy i]')),
  };
  try {
    const response = await real.fetch(answer.url, {mode: 'same-origin', cache: 'force-cache', headers: {Accept: 'text/html,application/xhtml+xml,*/*;q=0.8'}});
    const source = new TextDecoder(document.characterSet).decode((await real.readBytes(response)).slice(0, limit + 1));
    return {...answer, status: response.status, source, robots: response.headers.get('x-robots-tag')};
  } catch {
    return answer;
  }
}

// stopEarlyTimers ends the browser's own timers, which were set before ours took over.
function stopEarlyTimers() {
  if (!late) return;
  for (let id = real.setTimeout(() => {}); id > 0; id--) real.clearTimeout(id);
}

let barsDropped = false;

// A scroll bar that is there already stays, whatever its style, and fades in and out of the screenshots.
function dropScrollBars() {
  if (!late || barsDropped) return;
  barsDropped = true;
  addRule('::-webkit-scrollbar { display: none !important; }');
  const scrollers = [document.documentElement, ...everywhere('*').filter(scrollsItself)];
  const undo = scrollers.map(scroller => restyle(scroller, {overflow: 'hidden'}));
  document.documentElement.getBoundingClientRect();
  for (const restore of undo) restore();
}

const heldGIFs = new WeakSet();

// holdGIFs shows the first frame, which is the one that a canvas is given.
function holdGIFs() {
  for (const picture of late ? everywhere('img') : []) {
    if (heldGIFs.has(picture) || !picture.complete || !picture.naturalWidth || !/\.gif($|[?#])|^data:image\/gif/i.test(picture.currentSrc)) continue;
    heldGIFs.add(picture);
    const canvas = Object.assign(document.createElement('canvas'), {width: picture.naturalWidth, height: picture.naturalHeight});
    canvas.getContext('2d').drawImage(picture, 0, 0);
    try {
      picture.srcset = canvas.toDataURL();
    } catch {
      // A picture from another origin cannot be read back.
    }
  }
}

let pinned; // the elements that follow the viewport: {element, style, fixed}

// panTo scrolls for one screenshot. What follows the viewport shows once, where it is at the top.
async function panTo([x, y]) {
  const root = scrollingRoot();
  pinned ??= everywhere('*').map(element => ({element, style: element.getAttribute('style'), position: real.styleOf(element).position}))
    .filter(({position}) => position === 'fixed' || position === 'sticky');
  for (const {element, position} of x || y ? pinned : []) {
    if (position === 'fixed') force(element, 'clip-path', 'inset(50%)');
    else force(element, 'inset', 'auto');
  }
  force(document.documentElement, 'scroll-snap-type', 'none');
  const overhang = leftOverhang();
  scrollInstantly(root, y, x - overhang);
  endAnimations();
  await realFrame();
  await realFrame();
  return {x: Math.round(scrollX + overhang), y: Math.round(scrollY), width: innerWidth, height: innerHeight, density: devicePixelRatio};
}

function panBack() {
  for (const {element, style} of pinned ?? []) {
    if (style === null) element.removeAttribute('style');
    else element.style.cssText = style;
  }
  pinned = undefined;
  scrollInstantly(scrollingRoot(), 0, 0);
  endAnimations();
}

function surroundings(timeZone) {
  const moments = [new Date(2025, 0), new Date(2025, 6)];
  return {
    width: innerWidth,
    height: innerHeight,
    density: devicePixelRatio,
    dark: matchMedia('(prefers-color-scheme: dark)').matches,
    mobile: /Mobile/.test(navigator.userAgent),
    language: navigator.language,
    inZone: !timeZone || moments.every(m => m.toLocaleString('en') === m.toLocaleString('en', {timeZone})),
  };
}
