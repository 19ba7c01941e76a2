// Forms, and fields that a script has made into one without a <form>.

const FIELDS = 'input:not([type=hidden],[type=button],[type=submit],[type=reset],[type=image],[type=file]),select,textarea';
const isTickBox = field => field.type === 'checkbox' || field.type === 'radio';
const isTextField = element => element.matches(FIELDS) && element.localName !== 'select' && !isTickBox(element);
const submits = element => Boolean(element.form) && element.matches('button,input') && (element.type === 'submit' || element.type === 'image');
const elementsOf = Object.getOwnPropertyDescriptor(HTMLFormElement.prototype, 'elements').get;

// A styled tick box is often invisible itself, and worked by its label.
const usable = (field, page) => !field.readOnly && !field.matches(':disabled') &&
  [field, ...isTickBox(field) ? field.labels : []].some(part => onOffer(part, page));

// fieldsFor are the fields that a button sends: its form's, or else those just before it.
function fieldsFor(button, page) {
  if (submits(button)) return [...elementsOf.call(button.form)].filter(field => field.matches(FIELDS) && usable(field, page));
  let holder = button.parentElement;
  for (let level = 0; holder && level < 3 && !holder.matches('body,header,nav'); holder = holder.parentElement, level++) {
    const fields = matching(holder, FIELDS).filter(field => usable(field, page));
    if (!fields.some(isTextField)) continue;
    const after = matching(holder, 'button,input[type=button]').filter(b => visible(b) && fields.at(-1).compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING);
    const sentByForm = fields.some(field => field.form && [...elementsOf.call(field.form)].some(submits));
    return !sentByForm && after.slice(0, 2).includes(button) ? fields : [];
  }
  return [];
}

const realOptions = list => [...list.options].filter(option => option.value && !option.disabled);

function describeField(field, page) {
  const kin = field.type === 'radio' && field.name ? matching(field.form ?? field.getRootNode(), `input[type=radio][name=${quoted(field.name)}]`) : [field];
  const given = exploring.given?.findIndex(g => {
    const scopes = g.form ? matching(field.getRootNode(), g.form) : [field.getRootNode()];
    return scopes.some(scope => matching(scope, g.field).includes(field));
  }) ?? -1;
  const text = name => field.getAttribute(name) ?? '';
  return {
    selector: selectorFor(field, page),
    type: field.localName === 'input' ? field.type : field.localName,
    hints: [text('autocomplete'), text('name'), text('id'), labelOf(field), text('placeholder'), text('inputmode')].join(' '),
    pattern: text('pattern'), min: text('min'), max: text('max'), step: text('step'),
    minLength: Math.max(field.minLength ?? 0, 0), maxLength: Math.max(field.maxLength ?? 0, 0),
    // One radio button of a group is enough.
    required: field.type === 'radio' ? kin[0] === field : field.required || text('aria-required') === 'true',
    filled: isTickBox(field) ? (given < 0 ? kin : [field]).some(box => box.checked) : field.value !== '' && field.validity.valid,
    option: field.localName === 'select' ? realOptions(field)[0]?.value ?? '' : '',
    given,
  };
}
