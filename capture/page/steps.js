// What a step has opened, which must still be there when the picture is taken, and how the page goes on after that.

const MESSAGES = '[role=alert],[role=status],[class*=toast i],[class*=snack i],[class*=flash i],[class*=notif i],[class*=alert i]';

const opening = {
  /** @type {Set<Element> | undefined} what showed before the last step */
  before: undefined,
  /** @type {Element[]} what the earlier steps have opened, if it is in view or floats */
  small: [],
  /** @type {Element[]} what the last step has opened that reaches out of view */
  large: [],
  /** Set while the page is not told that it scrolls. */
  hushed: false,
};

const shownNow = () => new Set(everywhere('body *,:host *').filter(element => visible(element) && real.styleOf(element).opacity !== '0'));

/** @param {Set<Element>} shown */
function sortOpened(shown) {
  const {before} = opening;
  // All of a page that a step has led to is new, but only its messages will go by themselves.
  const fresh = new Set([...shown].filter(element => before ? !before.has(element) : element.matches(MESSAGES) && element.textContent?.trim()));
  const outermost = [...fresh].filter(element => !fresh.has(parentOf(element) ?? document.body));
  const large = outermost.filter(element => element.getBoundingClientRect().bottom > innerHeight * 1.5 && !/absolute|fixed/.test(real.styleOf(element).position));
  return {small: [...opening.small, ...outermost].filter(element => shown.has(element) && !large.includes(element)), large};
}

calls.beforeStep = () => {
  const shown = shownNow();
  opening.small = opening.before ? sortOpened(shown).small : [];
  opening.before = shown;
};

calls.hasOpened = () => sortOpened(shownNow()).small.length > 0;

// hush keeps a menu from closing as the page is scrolled, unless the step has brought in more that may load on scrolling.
calls.hush = () => {
  const {small, large} = sortOpened(shownNow());
  opening.large = large;
  opening.hushed = Boolean(opening.before) && small.length > 0 && !large.length;
};

calls.closedAgain = () => opening.large.length > 0 && !opening.large.some(visible);

for (const type of ['scroll', 'scrollend']) real.listen(window, type, event => void (opening.hushed && !walk.begun && event.stopImmediatePropagation()), true);

/**
 * holdsMessage stops half way an animation whose end would take away what a step has shown.
 * @param {Animation} animation
 */
function holdsMessage(animation) {
  const element = /** @type {KeyframeEffect | null} */ (animation.effect)?.target;
  const end = Number(animation.effect?.getComputedTiming().endTime);
  if (!settings.steps || !element || !(end >= 1000 && end < Infinity) || !opening.before && !element.closest(MESSAGES) || opening.before?.has(element)) return false;
  /** @param {number} time */
  const showsAt = time => {
    animation.currentTime = time;
    const box = element.getBoundingClientRect();
    return visible(element) && Math.min(box.width, box.height) >= 1 && Number(real.styleOf(element).opacity) > 0.05;
  };
  if (showsAt(end - 1) || !showsAt(end / 2)) return false;
  animation.pause();
  animation.currentTime = end / 2;
  return true;
}

// resume takes back what was done to the page for its picture.
calls.resume = async () => {
  await unnoticed(uncover);
  thaw();
  for (const element of everywhere('*')) {
    const {style} = /** @type {HTMLElement} */ (element);
    for (const [property, [value, priority]] of forced.get(element) ?? []) if (style.getPropertyPriority(property)) style.setProperty(property, value, priority);
    forced.delete(element);
  }
  walk.begun = walk.late = opening.hushed = false;
  opening.before = shownNow();
};

const SIGN_OUT = new RegExp(settings.signOut, 'i');
const SIGN_IN = /(^|[^a-z])((log|sign)[-_ ]?(in|on)|anmelden|connexion|iniciar sesión|inloggen)([^a-z]|$)/i;

/** The address and the words of each link, button and form. */
const offersOfPage = () => everywhere('a,button,form,[role=menuitem]').map(element => {
  const words = element.localName === 'form' ? '' : element.textContent?.trim() ?? '';
  return `${(element.getAttribute('href') ?? element.getAttribute('action') ?? '').slice(0, 120)} ${words.length < 30 ? words : ''}`;
});

// landing is in the shape of browser.Landing.
calls.landing = (/** @type {Target} */ expected) => {
  const offers = offersOfPage();
  return {
    url: location.href,
    expected: Boolean(expected.kind || expected.css) && findTarget(expected, true).length > 0,
    signOut: offers.some(offer => SIGN_OUT.test(offer)),
    signIn: offers.some(offer => SIGN_IN.test(offer) && !SIGN_OUT.test(offer)) || everywhere('input[type=password]').some(visible),
  };
};

// clickAside is for a frame of another origin, into which the mouse cannot be aimed from the top.
calls.clickAside = (/** @type {Target} */ target) => {
  const element = /** @type {HTMLElement | undefined} */ (findTarget(target, false).find(visible));
  element?.click();
  return Boolean(element);
};

calls.traverse = (/** @type {number} */ by) => history.go(by);
