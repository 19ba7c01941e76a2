// The functions that a page offers, in the shape of browser.Offer.

const CONTROLS = 'a[href],area[href],button,summary,input[type=button],input[type=submit],input[type=image],' +
  ['button', 'link', 'tab', 'menuitem', 'menuitemcheckbox', 'menuitemradio', 'switch', 'checkbox', 'radio', 'option', 'treeitem'].map(role => `[role=${role}]`).join();
const MOST_MEMBERS = 24;
const SMALL_FAMILY = 8;

// rootsOf lists a document and all within it, in the order in which a step searches them.
function rootsOf(root) {
  return [root, ...matching(root, '*').map(innerRoot).filter(Boolean).flatMap(rootsOf)];
}

const upward = element => parentOf(element) ?? element.ownerDocument.defaultView.frameElement;

function within(element, test) {
  for (let e = element; e; e = upward(e)) if (test(e)) return true;
  return false;
}

// backdrop is the fixed sheet that a dialog has laid over the page, if there is one.
function backdrop() {
  const modal = everywhere('dialog:modal').at(-1);
  if (modal) return modal;
  const stacks = [0.02, 0.2, 0.5, 0.8].flatMap(x => [0.03, 0.2, 0.5].map(y => document.elementsFromPoint(x * innerWidth, y * innerHeight)));
  return stacks[0].find(sheet => {
    const box = sheet.getBoundingClientRect();
    return real.styleOf(sheet).position === 'fixed' && box.width >= 0.95 * innerWidth && box.height >= 0.95 * innerHeight &&
      stacks.some(stack => stack.includes(sheet) && stack.slice(stack.indexOf(sheet)).some(under => !under.contains(sheet) && under.innerText?.trim()));
  });
}

// onOffer reports whether a user can see and reach an element, by scrolling if need be.
function onOffer(element, page) {
  if (!visible(element) || !element.checkVisibility()) return false;
  const box = element.getBoundingClientRect();
  const view = element.ownerDocument.defaultView;
  if (box.width < 3 || box.height < 3 || box.right + view.scrollX <= 0 || box.bottom + view.scrollY <= 0) return false;
  let position = '';
  const hidden = within(element, e => {
    const style = real.styleOf(e);
    if (page.never.has(e) || e.inert || style.opacity === '0' && !(e === element && e.localName === 'input')) return true;
    if (e.ownerDocument !== element.ownerDocument) return !visible(e) && style.display !== 'contents' && e.localName === 'iframe';
    const around = e.getBoundingClientRect();
    const holds = position !== 'fixed' && (position !== 'absolute' || style.position !== 'static') && !e.matches('html,body');
    const cut = (overflow, from, to, low, high) => holds && overflow !== 'visible' && (high - low < 3 || /hidden|clip/.test(overflow) && (to <= low + 1 || from >= high - 1));
    if (holds || e === element) position = style.position;
    return style.display !== 'contents' && e !== element &&
      (cut(style.overflowX, box.left, box.right, around.left, around.right) || cut(style.overflowY, box.top, box.bottom, around.top, around.bottom)) ||
      style.position === 'fixed' && (around.left >= view.innerWidth || around.top >= view.innerHeight);
  });
  if (hidden || real.styleOf(element).pointerEvents === 'none') return false;
  if (!page.backdrop || within(element, e => e === page.backdrop)) return true;
  const hit = element.getRootNode().elementFromPoint((box.left + box.right) / 2, (box.top + box.bottom) / 2);
  return page.backdrop.localName !== 'dialog' && element.contains(hit);
}

function boxOnPage(element) {
  const box = element.getBoundingClientRect();
  let [x, y] = [scrollX + leftOverhang(), scrollY];
  for (let frame = windowOf(element).frameElement; frame; frame = windowOf(frame).frameElement) {
    const [left, top] = contentCorner(frame);
    [x, y] = [x + left, y + top];
  }
  return [box.left + x, box.top + y, box.right + x, box.bottom + y];
}

function isOn(element) {
  const said = ['aria-expanded', 'aria-selected', 'aria-pressed', 'aria-checked'].map(name => element.getAttribute(name)).find(Boolean);
  if (said) return said === 'true';
  if (element.localName === 'summary') return Boolean(element.parentElement.open);
  return element.checked === true || [element, element.closest('li')].some(e => /(^|[\s_-])(active|selected|open)($|\s)/.test(e?.getAttribute('class') ?? ''));
}

// targetOf is where a link leads, or '' if it stays on the page or only runs a script.
function targetOf(element) {
  const written = element.matches('a,area') ? element.getAttribute('href')?.trim() : '';
  if (!written || /^javascript:/i.test(written) || /^#(?!!?\/)/.test(written)) return '';
  try {
    return new URL(written, element.baseURI).href;
  } catch {
    return '';
  }
}

// candidates finds each element that may do something, with how it is used.
function candidates(page) {
  const all = page.roots.flatMap(root => matching(root, '*'));
  const holders = [...page.roots, ...page.roots.map(root => root.defaultView).filter(Boolean), ...all];
  const clicks = new Set(holders.flatMap(holder => delegates(holder, 'click')));
  const hovers = new Set([...holders.flatMap(holder => delegates(holder, 'hover')), ...page.roots.flatMap(hoverSubjects)]);
  const changes = new Set(holders.flatMap(holder => delegates(holder, 'change')));
  const whole = element => element.matches('html,body') || element.offsetHeight >= innerHeight && element.offsetWidth > innerWidth / 2;
  const pointer = element => element && real.styleOf(element).cursor === 'pointer';

  for (const element of all) {
    if (whole(element)) continue;
    if (handlersOf(element, 'hover').length) hovers.add(element);
    if (pointer(element) && !pointer(upward(element))) clicks.add(element);
    const own = handlersOf(element, 'click');
    if (!own.length) continue;
    // A holder whose handler asks what was clicked stands for its children.
    const asks = own.some(handler => /\.target\b|[{,]\s*target\s*[,}:]/.test(handler)) && element.children.length > 1;
    if (!asks) clicks.add(element);
    else if (!element.querySelector(CONTROLS) && !delegates(element, 'click').length) for (const child of element.children) clicks.add(child);
  }

  const found = [];
  const sent = new Set();
  for (const element of all) {
    const add = (kind, more) => found.push({kind, element, ...more});
    const field = element.matches(FIELDS);
    if (!(field || element.matches(CONTROLS) || clicks.has(element) || hovers.has(element))) continue;
    if (field ? !usable(element, page) : element.matches(':disabled,[aria-disabled=true]') || !onOffer(element, page)) continue;
    const inControl = element.parentElement?.closest(CONTROLS + ',label');
    if (hovers.has(element) && !field && !inControl && !whole(element)) add('hover');
    if (field) {
      const live = !element.form || changes.has(element) || [element, element.form].some(e => handlersOf(e, 'change').length) || handlersOf(element, 'click').length;
      if (isTextField(element)) add('text');
      else if (live && isTickBox(element)) add('click');
      else if (live) for (const option of realOptions(element).filter(o => !o.selected)) add('select', {target: option.value});
    } else if (targetOf(element)) {
      add('link', {target: targetOf(element)});
    } else if (element.matches('a[href^="#"]:not([href="#"],[role],[data-toggle],[data-bs-toggle])') && !handlersOf(element, 'click').length && jumps(element)) {
      continue;
    } else if (element.matches(CONTROLS) || clicks.has(element) && !inControl && !element.control && !whole(element) && !wrapsControl(element)) {
      const fields = element.matches('button,input') ? fieldsFor(element, page) : [];
      for (const f of fields) sent.add(f);
      add(fields.length ? 'form' : 'click', {fields});
    }
  }
  // A text field that no button sends is sent by Enter.
  return found.filter(f => f.kind !== 'text' || !sent.has(f.element) && f.element.localName === 'input')
    .map(f => f.kind === 'text' ? {...f, kind: 'form', fields: [f.element], enter: true} : f);
}

// wrapsControl reports whether clicking an element is the same as clicking the control in it.
function wrapsControl(element) {
  const control = element.querySelector(CONTROLS);
  return Boolean(control) && labelOf(control) === labelOf(element);
}

// jumps reports whether a link only scrolls to something that is on the page already.
function jumps(link) {
  const name = link.getAttribute('href').slice(1);
  const anchor = link.ownerDocument.getElementById(name) ?? link.ownerDocument.getElementsByName(name)[0];
  return anchor ? anchor.checkVisibility() : name === 'top';
}

function survey(functions) {
  const roots = rootsOf(document);
  const never = new Set((exploring.never ?? []).flatMap(selector => roots.flatMap(root => matching(root, selector))));
  const page = {roots, never, backdrop: backdrop(), places: new Map()};
  const groups = Map.groupBy(functions ? candidates(page) : [], f =>
    familyKey(f.kind, f.element, page) + (f.fields?.length ? `(${[...new Set(f.fields.map(e => unnumbered(e.name || stableID(e) || e.type)))]})` : ''));
  const families = [...groups].map(([key, group]) => {
    const picked = group.length <= MOST_MEMBERS ? group : Array.from({length: MOST_MEMBERS}, (_, i) => group[Math.floor(i * (group.length - 1) / (MOST_MEMBERS - 1))]);
    const members = picked.map(({kind, element, target, fields, enter}) => ({
      kind, target, enter, selector: selectorFor(element, page), box: boxOnPage(element),
      label: labelOf(element), on: kind === 'click' && group.length <= SMALL_FAMILY && isOn(element), download: element.hasAttribute('download'),
      fields: fields?.map(field => describeField(field, page)).filter(field => field.selector),
    }));
    return {key, count: group.length, members};
  });
  const frames = roots.map(root => root.defaultView?.__pagepairFrame).filter(Boolean);
  return {title: document.title, families, errors: frames.flatMap(frame => frame.scriptErrors), muted: frames.some(frame => frame.gate.muted)};
}

calls.survey = survey;
