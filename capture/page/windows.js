// Whatever a step would open in another tab or window opens in this one, where it is guarded and seen.

/** @param {string | null | undefined} target */
const opensWindow = target => Boolean(target) && !/^_(self|top|parent)$/i.test(target ?? '') && !Reflect.get(window.top === window ? window : {}, target ?? '')?.postMessage;

/**
 * @param {Element | null | undefined} element
 * @param {string} [attribute]
 */
function keepInTab(element, attribute = 'target') {
  const base = attribute === 'target' ? document.querySelector('base[target]')?.getAttribute('target') : null;
  if (element && opensWindow(element.getAttribute(attribute) ?? base)) element.setAttribute(attribute, '_top');
}

/** The stand-in for a window that a script has opened, and may yet give an address or a text. */
function ownWindow() {
  const whole = window.top ?? window;
  return {
    closed: false, opener: null, document, focus() {}, blur() {}, close() {}, postMessage() {},
    get location() { return whole.location; },
    /** @param {Location} address */
    set location(address) { whole.location.href = absolute(String(address)); },
  };
}

function keepWindowsInTab() {
  let onControl = true;
  real.listen(window, 'click', event => {
    const path = /** @type {HTMLButtonElement[]} */ (event.composedPath()).filter(node => node.localName);
    onControl = path.some(element => element.matches('a,button,input,[role],[onclick]') || real.styleOf(element).cursor === 'pointer');
    keepInTab(path.find(element => element.matches('a,area')));
    const button = path.find(element => element.form && element.type);
    keepInTab(button?.form);
    keepInTab(button, 'formtarget');
  }, true);
  real.listen(window, 'submit', event => {
    keepInTab(/** @type {Element} */ (event.target));
    keepInTab(/** @type {SubmitEvent} */ (event).submitter, 'formtarget');
  }, true);
  for (const name of ['submit', 'requestSubmit']) {
    wrap(HTMLFormElement.prototype, name, {apply: (submit, form, args) => (keepInTab(form), Reflect.apply(submit, form, args))});
  }
  wrap(HTMLElement.prototype, 'click', {apply: (click, element) => (keepInTab(element.closest('a')), click.call(element))});
  wrap(window, 'open', {
    apply(open, self, [address, target]) {
      if (!opensWindow(target || '_blank')) return Reflect.apply(open, self, [address, target]);
      // As when a browser blocks a pop-up. One that comes of a click on nothing is an advert.
      if (navigator.userActivation?.isActive === false || !onControl) return null;
      const opened = ownWindow();
      if (address && String(address) !== 'about:blank') opened.location = address;
      return opened;
    },
  });
  wrap(window, 'close', {apply: () => history.back()});
}
