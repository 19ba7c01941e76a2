// For classic WebDriver, which sends no word of requests: the style sheets and
// scripts of the page's origin that may have been redirected. A page is never
// told where to, so capture.askForRedirects follows them.

/**
 * cameStraight reports whether a request was answered at its own address. A
 * redirect within the origin has its times, and one that leaves it has all but
 * the first and last time hidden (Resource Timing, "opaque" entries). What
 * comes from a cache, with nothing transferred, may show neither sign.
 * @param {PerformanceResourceTiming} entry
 */
function cameStraight(entry) {
  return entry.transferSize > 0 && entry.responseStart > 0 && !entry.redirectStart && !entry.redirectEnd;
}

/**
 * importsOf lists the addresses that a style sheet imports, all the way down.
 * @param {CSSStyleSheet | null | undefined} sheet
 * @param {string} base
 * @returns {string[]}
 */
function importsOf(sheet, base) {
  const found = [];
  try {
    for (const rule of sheet?.cssRules ?? []) {
      if ('styleSheet' in rule) {
        const {href, styleSheet} = /** @type {CSSImportRule} */ (rule);
        const address = styleSheet?.href ?? new URL(href, base).href;
        found.push(address, ...importsOf(styleSheet, address));
      } else if (!('nameList' in rule)) {
        break; // only a list of layers may stand before an import
      }
    }
  } catch {
    // The rules of a sheet from another origin cannot be read.
  }
  return found;
}

/**
 * loadedBy lists the addresses of the style sheets or script that an element has had the browser load.
 * @param {Element} element
 */
function loadedBy(element) {
  if (element.localName === 'script') {
    const {src, type, noModule} = /** @type {HTMLScriptElement} */ (element);
    return !noModule && /^(module|.*script.*|)$/i.test(type) ? [src] : [];
  }
  const {href, sheet, disabled} = /** @type {HTMLLinkElement} */ (element);
  return disabled ? [] : [href ?? '', ...importsOf(sheet, href || element.baseURI)];
}

calls.maybeRedirected = () => {
  const elements = search('script[src],style,link[rel~=stylesheet i],link[rel~=modulepreload i]');
  const named = elements.flatMap(loadedBy);
  /** @type {Map<string, boolean>} */
  const straight = new Map();
  /** @param {string} address */
  const bare = address => address.split('#')[0];
  for (const view of new Set([window, ...elements.map(element => element.ownerDocument.defaultView)])) {
    for (const entry of /** @type {PerformanceResourceTiming[]} */ (view?.performance.getEntriesByType('resource') ?? [])) {
      straight.set(bare(entry.name), cameStraight(entry) && straight.get(bare(entry.name)) !== false);
      if (entry.initiatorType === 'script') named.push(entry.name); // a module's import, or a script whose element has gone
    }
  }
  // An address has no entry if the browser's buffer was full, or the page has emptied it.
  return [...new Set(named.map(bare))].filter(address => address.startsWith(location.origin + '/') && !straight.get(address));
};
