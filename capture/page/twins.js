// Reading an element's styles is most of the cost of a snapshot. On a long page most
// elements have an earlier twin, whose styles must be theirs too.

/** A page with fewer elements is quickly read in full. */
const MANY_ELEMENTS = 1000;

/** The browser's own rules for these ask only for their attributes and ancestors. */
const PLAIN_TAGS = new Set('a abbr b blockquote br cite code dd div dl dt em h2 h3 h4 i li ol p pre section small span strong sub sup td th tr ul'.split(' '));

/** What makes a value depend on more than the rules that match, and on what is inherited. */
const OWN_VALUES = /\d(cq(w|h|i|b|min|max))\b|\b(attr|sibling-index|sibling-count|random|anchor|anchor-size|if)\(/i;

/** The rules that Sheets follows in full, or that style no element. */
const KNOWN_RULES = /^CSS(Style|Media|Supports|Import|LayerBlock|LayerStatement|FontFace|FontFeatureValues|Keyframes|Page|Property|CounterStyle)Rule$|^CSSNestedDeclarations$/;

/**
 * @param {CSSRuleList | undefined} rules
 * @returns {boolean} whether we can tell all elements that they match, and these get the same from them
 */
function areKnown(rules) {
  return rules !== undefined && [...rules].every(rule => {
    if (rule instanceof CSSImportRule) return !rule.styleSheet || areKnown(readableRules(rule.styleSheet));
    return KNOWN_RULES.test(rule.constructor.name) && !(rule instanceof CSSStyleRule && OWN_VALUES.test(rule.style.cssText.replace(/(^|; )content: [^;]*/, ''))) &&
      (!(rule instanceof CSSGroupingRule) || areKnown(rule.cssRules));
  });
}

/** Twins have one tag, the same rules and attributes, and parents that are one element or twins. */
class Twins {
  /** @param {Cascade} cascade */
  constructor(cascade) {
    this.cascade = cascade;
    /** @type {Map<string, number>} the first of each kind, by its place in the snapshot */
    this.firsts = new Map();
    /** @type {Map<number, number>} */
    this.firstOf = new Map();
    const sheets = [...document.styleSheets, ...document.adoptedStyleSheets ?? []];
    this.sought = document.getElementsByTagName('*').length >= MANY_ELEMENTS && sheets.every(sheet => areKnown(readableRules(sheet)));
    /** @type {Set<Element | null>} those that something else than the page's rules has styled */
    this.loners = new Set(this.sought ? [document.activeElement, ...document.getAnimations().map(({effect}) => effect instanceof KeyframeEffect ? effect.target : null)] : []);
    for (const rule of this.sought ? sheets.filter(sheet => isStillSheet(sheet, window)).flatMap(sheet => [...sheet.cssRules]) : []) {
      const selector = rule instanceof CSSStyleRule ? rule.selectorText.replace(/::[\w-]+/g, '') : '*';
      if (!selector.startsWith('*,')) for (const element of matching(document, selector)) this.loners.add(element);
    }
  }

  /**
   * Gives the place of an element's first twin, which is its own if it has none before it.
   * @param {Element} element
   * @param {number} place
   * @param {number} parent its place
   */
  find(element, place, parent) {
    // A shadow root's rules reach its host and the host's children.
    if (!this.sought || !PLAIN_TAGS.has(element.localName) || !(element instanceof HTMLElement) || this.loners.has(element) || element.getRootNode() !== document ||
      innerRoot(element) || !element.parentElement || innerRoot(element.parentElement)) return place;
    let kind = `${this.firstOf.get(parent) ?? parent} ${element.localName}`;
    for (const {name, part, rank} of this.cascade.sheets.get(document)?.matches.get(element) ?? []) kind += ` ${name}${part}/${rank}`;
    for (const name of element.getAttributeNames()) {
      if (name === 'dir' || name === 'popover' || name === 'style') return place;
      kind += /^(id|class|href|title)$/.test(name) ? name === 'href' ? ' href' : '' : ` ${real.stringify([name, element.getAttribute(name)])}`;
    }
    if (!this.firsts.has(kind)) this.firsts.set(kind, place);
    this.firstOf.set(place, this.firsts.get(kind) ?? place);
    return this.firstOf.get(place) ?? place;
  }
}
