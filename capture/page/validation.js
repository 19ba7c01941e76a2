// A browser's own message on a field that is not filled in rightly fades in and out by the real clock,
// and most draw it outside the page. A steady one with the same words stands for it.

function steadyValidation() {
  let checking = false;
  /** @type {HTMLElement | undefined} */
  let bubble;
  for (const {prototype} of [HTMLFormElement, HTMLInputElement, HTMLSelectElement, HTMLTextAreaElement]) {
    wrap(prototype, 'checkValidity', { // which shows nothing
      apply(check, self) {
        checking = true;
        const valid = check.call(self);
        checking = false;
        return valid;
      },
    });
  }
  /** @param {Event} event */
  const show = event => {
    const field = /** @type {HTMLInputElement} */ (event.target);
    if (checking || event.defaultPrevented) return;
    event.preventDefault();
    if (bubble?.isConnected || !visible(field)) return;
    field.focus();
    const box = field.getBoundingClientRect();
    bubble = Object.assign(document.createElement('div'), {textContent: field.validationMessage, popover: 'manual'});
    const [x, y] = followsViewport(field) ? [0, 0] : [scrollX, scrollY];
    bubble.style.cssText = `all: initial; position: absolute; left: ${Math.round(box.left + x)}px; top: ${Math.round(box.bottom + y + 6)}px; max-width: 300px; ` +
      'padding: 8px 10px; border: 1px solid gray; border-radius: 4px; background: white; color: black; font: 13px sans-serif; pointer-events: none;';
    document.body.append(bubble);
    bubble.showPopover?.();
  };
  // Added now, it runs after the page's own listeners.
  real.listen(window, 'invalid', event => event.target?.addEventListener('invalid', show, {once: true}), true);
  for (const type of ['pointerdown', 'keydown', 'input']) real.listen(window, type, () => bubble?.remove(), true);
}
