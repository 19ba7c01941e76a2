// How a page says that it has not taken what was sent. Most servers answer 200 with that.

const WRONG = /(^|[^a-z])(?<!\b(no|without)[-_])(errors?(list|note)?|invalid|danger|negative)([^a-z]|$)/;
/** A colour's name alone is also that of a button that deletes, and of a sum below zero. */
const COLOUR = /danger|negative/g;
/** Some systems file all their messages under errors. */
const CALM = /(^|[^a-z])(success|updated|ok|info|warning)([^a-z]|$)/;
const NOTICE = /alert|message|msg|notice|notif|flash|toast|snack|banner|callout|feedback|validation|explanation|summary|error(list|note)/;
const SHORTEST_SENTENCE = 12; // letters
const LONGEST_COMPLAINT = 400; // what holds more is a part of the page

/**
 * Its classes and id, with each word set apart.
 * @param {Element} element
 */
const labelsOf = element => `${element.getAttribute('class') ?? ''} ${element.getAttribute('id') ?? ''}`.replace(/(?<=[a-z])(?=[A-Z])/g, '-').toLowerCase();

/**
 * @param {Element} element
 * @returns {string} its words, if it is a message of an error
 */
function complaintOf(element) {
  const labels = labelsOf(element);
  if (!WRONG.test(labels) || CALM.test(labels) || element.matches('a,button') || element.querySelector(ANY_FIELD) || !(element instanceof HTMLElement)) return '';
  const words = element.innerText.replace(/\s+/g, ' ').trim();
  if (!/\p{L}/u.test(words) || words.length > LONGEST_COMPLAINT) return '';
  if (NOTICE.test(labels) || element.closest('[role=alert],[aria-live=assertive],[class*=messagelist i]')) return words;
  // Elsewhere than in a form it must stand by itself, unlike a badge or the line of a log.
  const apart = real.styleOf(element).display === 'block' && words.length >= SHORTEST_SENTENCE && !element.closest('table,li,pre');
  return WRONG.test(labels.replace(COLOUR, '')) && (apart || element.closest('form')) ? words : '';
}

// complaints is in the shape of capture.complaints.
calls.complaints = () => {
  const shown = (/** @type {string} */ selector) => everywhere(selector).filter(element => visible(element) && real.styleOf(element).opacity !== '0');
  const suspects = ['error', 'invalid', 'danger', 'negative'].map(word => `[class*=${word} i],[id*=${word} i]`).join();
  const marked = shown(ANY_FIELD).filter(field => field.getAttribute('aria-invalid') === 'true' ||
    [field, field.parentElement].some(element => element && /(^|\s)(is-invalid|has-error|field_with_errors|error)(\s|$)/.test(labelsOf(element))));
  return {
    messages: shown(suspects).map(complaintOf).filter(Boolean),
    fields: marked.map(field => namesOf(field)[0] ?? field.getAttribute('name') ?? ''),
    asksPassword: asksPassword(),
    signOut: offersOfPage().some(offer => SIGN_OUT.test(offer)),
  };
};
