// Gives a file field its file, with no dialog.

/**
 * The field whose dialog the page has asked for last. It may be in no document.
 * @type {HTMLInputElement | undefined}
 */
let chooser;

/** @param {EventTarget | null | undefined} element */
const isFileField = element => /** @type {HTMLInputElement} */ (element)?.type === 'file';

/** holdFileDialogs keeps the dialogs from opening, which no step could answer. */
function holdFileDialogs() {
  real.listen(window, 'click', event => {
    const [element] = event.composedPath();
    if (!isFileField(element)) return;
    chooser = /** @type {HTMLInputElement} */ (element);
    event.preventDefault();
  }, true);
  for (const [owner, name] of /** @type {const} */ ([[HTMLElement.prototype, 'click'], [HTMLInputElement.prototype, 'showPicker']])) {
    wrap(owner, name, {apply: (open, element, args) => isFileField(element) ? void (chooser = element) : Reflect.apply(open, element, args)});
  }
}

/**
 * upload takes for the field one that was found, or is in one, or has one as its label.
 * @param {Element[]} found
 * @param {{name: string, type: string, data: string}} file has its bytes in base64
 */
function upload(found, {name, type, data}) {
  const fields = found.flatMap(element => [element, /** @type {HTMLLabelElement} */ (element).control, element.querySelector('input[type=file i]')]);
  const field = /** @type {HTMLInputElement | undefined} */ (fields.find(isFileField) ?? chooser);
  if (!field) return {problem: found.length ? 'it takes no file' : 'no element matches'};
  if (field.disabled) return {problem: 'it is disabled'};
  const files = new DataTransfer();
  for (const earlier of field.multiple ? field.files ?? [] : []) files.items.add(earlier);
  files.items.add(new File([Uint8Array.from(atob(data), byte => byte.charCodeAt(0))], name, {type, lastModified: 0}));
  chooser = undefined;
  forgetRepeats();
  return setValue(field, () => void (field.files = files.files));
}
