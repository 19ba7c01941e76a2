// The element snapshot, in the shape of dom.Snapshot.

const LONGEST_VALUE = 400; // characters; a longer one, such as a data: address, is cut and digested

// portable drops the site's own origin, in which the two sides always differ.
function portable(value) {
  const text = value.includes('://') ? value.replaceAll(location.origin + '/', '/') : value;
  if (text.length <= LONGEST_VALUE) return text;
  // The cut falls between words, so that it leaves no half of a secret.
  return `${text.slice(0, LONGEST_VALUE).replace(/[^\s,;]*$/, '')}…${textDigest(text).toString(16)}`;
}

function attributesOf(element) {
  const typed = element.localName === 'input' && !['button', 'submit', 'reset', 'checkbox', 'radio'].includes(element.type);
  return element.getAttributeNames()
    .filter(name => name !== 'nonce' && !(typed && name === 'value'))
    .map(name => [name, name === 'class' ? element.getAttribute(name) : portable(element.getAttribute(name) ?? '')]);
}

function ownText(parent) {
  let text = '';
  for (let node = parent.firstChild; node; node = node.nextSibling) if (node.nodeType === 3) text += node.data + (node.nextSibling?.nodeType === 1 ? ' ' : '');
  return text.replace(/\s+/g, ' ').trim();
}

let textRange; // one for all, as a document has to keep each up to date

// textBox is around the text nodes of some parents, or undefined if none is laid out.
function textBox(parents) {
  const range = textRange ??= document.createRange();
  let box;
  for (const parent of parents) {
    for (let node = parent?.firstChild; node; node = node.nextSibling) {
      if (node.nodeType !== 3 || !/[^ \t\r\n]/.test(node.data)) continue;
      range.selectNodeContents(node);
      const {left, top, right, bottom, width} = range.getBoundingClientRect();
      if (width) box = box ? [Math.min(box[0], left), Math.min(box[1], top), Math.max(box[2], right), Math.max(box[3], bottom)] : [left, top, right, bottom];
    }
  }
  return box;
}

const FIELDS = new Set(['input', 'select', 'textarea']);

// snapshot also lists `frames`: where the documents that are out of its reach belong.
// Given `wanted`, it is of the viewport, takes all other elements for not rendered, and lists `nodes`.
function snapshot(properties, wanted) {
  const styles = [properties.map(name => name === 'display' ? 'none' : '')];
  const rows = new Map();
  const elements = [];
  const frames = [];
  const nodes = [];
  const materials = lastMaterials = new Materials();
  const cascade = new Cascade(materials);
  const twins = new Twins(cascade);
  const adorned = new Set(); // the elements with a ::before or ::after
  const lettered = new Set(); // the rows whose font is known

  // For these, getComputedStyle tells what the layout came to. Typed OM, where there
  // is one, tells what was asked for, such as "auto" or "50%".
  const outcome = properties.map(name => /^(width|height|right|bottom|grid-template-.*)$/.test(name));
  const resolved = properties.map((name, i) => outcome[i] || /^(top|left|line-height|transform|(margin|padding)-.*)$/.test(name));

  function styleIndex(element, style, typed) {
    const row = properties.map((name, i) => typed && resolved[i] ? String(typed.get(name)) : outcome[i] ? '' : style.getPropertyValue(name));
    const key = row.join('\n');
    if (!rows.has(key)) {
      rows.set(key, styles.push(row.map(portable)) - 1);
      materials.addStyle(element, style);
    }
    return rows.get(key);
  }

  function noteFont(element, style, row) {
    if (!lettered.has(row)) materials.fonts.add(element, style);
    lettered.add(row);
  }

  function pseudo(element, tag, parent) {
    if (element.localName === 'img') return; // Firefox keeps a picture's alternative text there
    if (isMouseRest(element, tag)) return;
    const style = real.styleOf(element, tag);
    const content = style.content;
    if (!content || content === 'none' || content === 'normal' || style.display === 'none') return;
    adorned.add(parent);
    // The browser tells no script where a pseudo-element lies, so it shares its owner's box.
    elements.push({parent, tag, box: elements[parent].box, text: portable(content.replace(/^"(.*)"$/s, '$1')), style: styleIndex(element, style), rules: cascade.of(element, tag)});
    materials.addValue(element, content);
    if (content !== '""') noteFont(element, style, elements.at(-1).style);
  }

  function visit(element, parent, inner, dx, dy) {
    const record = {parent, tag: element.localName, style: 0};
    const index = elements.push(record) - 1;
    if (inner) record.inner = true;
    if (element.hasAttributes()) record.attributes = attributesOf(element);
    if (wanted) nodes[index] = element;
    if (wanted && element.ownerDocument === document && !wanted.has(element)) return;
    const style = real.styleOf(element);
    const display = style.display;
    record.rules = cascade.of(element, '');
    if (display === 'none' || display === '') return;
    const r = element.getBoundingClientRect();
    const round = n => Math.round(n * 100) / 100;
    if (r.width || r.height || element.getClientRects().length) record.box = [r.left + dx, r.top + dy, r.right + dx, r.bottom + dy].map(round);
    const twin = twins.find(element, index, parent);
    const mayBeAdorned = twin === index || adorned.has(twin);
    record.style = twin === index ? styleIndex(element, style, element.computedStyleMap?.()) : elements[twin].style;
    materials.addElement(element);
    if (record.tag === 'img' && element.naturalWidth) record.natural = [element.naturalWidth, element.naturalHeight];

    const content = innerRoot(element);
    const isFrame = record.tag === 'iframe' || record.tag === 'frame';
    if (record.tag !== 'textarea' && !isFrame) record.text = [content ? ownText(content) : '', ownText(element)].join(' ').trim() || undefined;
    if (record.text) record.text_box = textBox([content, element])?.map((edge, i) => round(edge + (i % 2 ? dy : dx)));
    record.state = stateOf(element, style, Boolean(record.text));
    if (record.text || FIELDS.has(record.tag)) noteFont(element, style, record.style);
    if (isFrame) {
      const [x, y] = contentCorner(element);
      if (content?.documentElement) visit(content.documentElement, index, true, x + dx, y + dy);
      else if (frameTokens.has(element)) frames.push({token: frameTokens.get(element), index, x: x + dx, y: y + dy});
      return;
    }
    for (let child = content?.firstElementChild; child; child = child.nextElementSibling) visit(child, index, true, dx, dy);
    if (mayBeAdorned) pseudo(element, '::before', index);
    // A closed <details> lays its content out when asked, but does not show it.
    const closed = record.tag === 'details' && !element.open;
    for (const child of childrenOf.call(element)) {
      if (closed && child.localName !== 'summary') elements.push({parent: index, tag: child.localName, attributes: attributesOf(child), style: 0});
      else visit(child, index, false, dx, dy);
    }
    if (mayBeAdorned) pseudo(element, '::after', index);
  }

  const isTop = window === window.top && !wanted;
  visit(document.documentElement, -1, false, isTop ? scrollX + leftOverhang() : 0, isTop ? scrollY : 0);
  return {properties, styles, elements, rules: cascade.rules, frames, token: ownToken, nodes: wanted && nodes};
}

// A form's fields shadow its own properties, so <input name=children> would hide them.
const childrenOf = Object.getOwnPropertyDescriptor(Element.prototype, 'children').get;
