// For classic WebDriver, which sends no word of requests: what the page can tell of
// its files afterwards. WebKit gives no status, so capture.lookBack asks for the suspects.

/**
 * A file that the page has asked for. `look` is "lost" if it plainly did not come,
 * "broken" if it may also be no good, "hidden" if the page cannot tell, and otherwise "".
 * `bytes` is the size of a script's answer, or -1 where the page is not told.
 * @typedef {{kind: string, url: string, status: number, look: string, bytes: number}} AskedFile
 */

/** @param {HTMLLinkElement} link */
function sheetHasRules(link) {
  try {
    return Boolean(link.sheet?.cssRules.length);
  } catch {
    return false; // it is from another origin, or never came
  }
}

calls.askedFiles = () => {
  const [arrival] = /** @type {PerformanceResourceTiming[]} */ (performance.getEntriesByType('navigation'));
  // The page's own address is there because askAgain has fetched it.
  const entries = /** @type {PerformanceResourceTiming[]} */ (performance.getEntriesByType('resource')).filter(entry => entry.name !== arrival?.name);
  const byAddress = new Map(entries.map(entry => [entry.name, entry]));
  /** @type {Map<string, AskedFile>} */
  const files = new Map();
  /** @type {(kind: string, url: string, look: string) => void} */
  const note = (kind, url, look) => {
    const entry = byAddress.get(url);
    const status = entry?.responseStatus ?? 0;
    if (url.startsWith('http') && !files.has(url)) files.set(url, {kind, url, status, look: status ? '' : look, bytes: entry?.responseStart ? entry.decodedBodySize : -1});
  };
  /**
   * WebKit gives a failed style sheet or script no bytes, and a dropped one no entry.
   * @param {string} url
   */
  const lookOf = url => {
    const entry = byAddress.get(url);
    if (!entry) return 'broken';
    return !entry.responseStart ? 'hidden' : entry.decodedBodySize ? '' : 'lost';
  };

  let scripted = Boolean(document.referrer) || entries.some(entry => /^(fetch|xmlhttprequest|beacon|ping|i?frame)$/.test(entry.initiatorType));
  for (const link of /** @type {HTMLLinkElement[]} */ (everywhere('link[rel~=stylesheet i]:not([disabled])'))) {
    note('style sheet', link.href, sheetHasRules(link) ? '' : lookOf(link.href) || 'hidden');
  }
  for (const {kind, url, look} of lastMaterials?.files.values() ?? []) {
    if (kind === 'style sheet') note(kind, url, lookOf(url));
    else if (kind === 'font') note(kind, url, 'hidden');
    else if (look === 'bad') note('image', url, 'broken');
  }
  for (const script of /** @type {HTMLScriptElement[]} */ (everywhere('script:not([type*=json i],[nomodule])'))) {
    const look = script.src ? lookOf(script.src) : '';
    note('script', script.src, /^(module|.*script.*|)$/i.test(script.type) ? look : '');
    scripted ||= look !== 'lost';
  }
  for (const picture of /** @type {HTMLImageElement[]} */ (everywhere('img'))) {
    note('image', picture.currentSrc || picture.src, picture.complete && !picture.naturalWidth ? 'broken' : '');
  }
  const fontFailed = [...document.fonts].some(font => font.status === 'error');
  for (const {name, initiatorType} of entries) {
    if (/^(fetch|xmlhttprequest)$/.test(initiatorType)) note('request', heardAddresses.has(name) ? '' : name, 'hidden');
    else if (/^i?frame$/.test(initiatorType)) note('frame', name, 'hidden');
    else if (/\.(woff2?|[ot]tf)($|\?)/i.test(name)) note('font', name, fontFailed ? 'broken' : '');
    else if (triedPictures.get(name)?.look === 'bad') note('image', name, 'broken');
    else note(initiatorType === 'css' ? 'image' : '', name, '');
  }
  return {files: [...files.values()], scripted, bytes: arrival?.decodedBodySize ?? 0, letters: document.body?.innerText.length ?? 0};
};
