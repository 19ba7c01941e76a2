// Names an element so that a step finds it again, on the other side and after a restyle.

const LONGEST_NAME = 60;

/** @param {string} name */
const clipped = name => [...name].length > LONGEST_NAME ? [...name].slice(0, LONGEST_NAME - 10).join('').trim() + '…' : name;

/**
 * lastingSelector names the element by a test id, an id, or a field's name or a link's address, if one is its own.
 * @param {Element} element
 */
function lastingSelector(element) {
  const marks = ownSelectors(element).filter(selector => /^#|\[(data-(test|cy|qa)|name=|href\$=)/.test(selector));
  return marks.find(selector => search(selector).every(other => other === element || !isUsable(other))) ?? '';
}

/**
 * @param {Element} element
 * @returns {Target}
 */
function targetOf(element) {
  const role = roleOf(element);
  const isField = element.matches(ANY_FIELD) && !/^(checkbox|radio|switch)$/.test(role);
  const kind = isField ? 'field' : /^(button|link|checkbox|radio|switch|tab|menuitem\w*|option|treeitem|img)$/.test(role) ? role : 'text';
  const text = kind === 'text' ? tidy(element.textContent) : namesOf(element)[0] ?? '';
  const css = lastingSelector(element);
  const plain = {kind, name: clipped(text), within: '', nth: 0, css: ''};
  /** @param {Element} other */
  const isIt = other => other === element || kind === 'text' && element.contains(other) ||
    kind === 'link' && other.matches('a[href]:not([href^="#"],[href^=javascript])') && other.getAttribute('href') === element.getAttribute('href');
  // What is hidden now may show when the step is taken, but a field's double never takes its text.
  /** @param {Target} target */
  const works = target => {
    const found = findTarget(target, false).filter(other => other === element || isUsable(other));
    return found.length > 0 && found.every(isIt);
  };
  if (text && text.length < 300) {
    if (works(plain)) return {...plain, css};
    const all = called(plain, false);
    const own = all.find(isIt);
    const titles = own ? titlesIn(partOf(own, all), own).filter(title => title.length <= LONGEST_NAME && /\p{L}/u.test(title)).slice(0, 12) : [];
    const within = titles.find(title => works({...plain, within: title}));
    if (within) return {...plain, within, css};
    const nth = all.filter(isUsable).findIndex(isIt) + 1;
    if (nth && !css) return {...plain, nth};
  }
  const id = TEST_IDS.map(name => element.getAttribute(name)).find(Boolean);
  if (id && works({...plain, kind: 'testid', name: id})) return {...plain, kind: 'testid', name: id};
  const roots = [document, ...search('*').flatMap(holder => innerRoot(holder) ?? [])];
  return {...plain, kind: '', name: '', css: css || selectorFor(element, {roots}) || (isFileField(element) ? 'input[type=file]' : '')};
}
