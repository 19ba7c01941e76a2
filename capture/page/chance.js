// What would make two captures of one page differ, or tell the page that no person is looking.
// crypto stays as it is: a key or an order's id must not be the same twice.

/**
 * sequence is SplitMix32.
 * @param {number} state
 */
const sequence = state => () => {
  state = state + 0x9e3779b9 | 0;
  let mixed = Math.imul(state ^ state >>> 16, 0x21f0aaad);
  mixed = Math.imul(mixed ^ mixed >>> 15, 0x735a2d97);
  return ((mixed ^ mixed >>> 15) >>> 0) / 2 ** 32;
};

// The scripts of each origin draw from a sequence of their own, so that statistics
// which only production loads do not shift what the page's own scripts get.
if (settings.seed) {
  /** @type {Map<string, () => number>} */
  const sequences = new Map();
  let draws = 0;
  let origin = '';
  wrap(Math, 'random', {
    apply() {
      if (draws++ < 2000) { // a stack trace takes microseconds
        origin = /(https?:\/\/[^/]+)\S*\.m?js\b/.exec(String(new Error().stack))?.[1] ?? location.origin;
      }
      const next = sequences.get(origin) ?? sequence(settings.seed);
      sequences.set(origin, next);
      return next();
    },
  });
}

/**
 * wrapAccessor is wrap for a getter or a setter.
 * @param {object} owner
 * @param {string} name
 * @param {'get' | 'set'} which
 * @param {ProxyHandler<Function>} traps
 */
function wrapAccessor(owner, name, which, traps) {
  const property = Object.getOwnPropertyDescriptor(owner, name);
  if (!property?.configurable) return;
  wrap(property, which, traps);
  Object.defineProperty(owner, name, property);
}

wrapAccessor(Navigator.prototype, 'webdriver', 'get', {apply: () => false});

// These read the time by themselves when they are given none.
wrapAccessor(Intl.DateTimeFormat.prototype, 'format', 'get', {
  apply: (get, formatter) => new Proxy(get.call(formatter), {apply: (format, _, [date]) => format(date === undefined ? Date.now() : date)}),
});
wrap(Intl.DateTimeFormat.prototype, 'formatToParts', {apply: (format, formatter, [date]) => format.call(formatter, date === undefined ? Date.now() : date)});
{
  const temporal = Reflect.get(window, 'Temporal');
  const instant = () => temporal.Instant.fromEpochMilliseconds(Date.now());
  /** @param {string} [zone] */
  const zoned = zone => instant().toZonedDateTimeISO(zone ?? temporal.Now.timeZoneId());
  wrap(temporal?.Now, 'instant', {apply: instant});
  wrap(temporal?.Now, 'zonedDateTimeISO', {apply: (_, __, [zone]) => zoned(zone)});
  for (const form of ['DateTime', 'Date', 'Time']) wrap(temporal?.Now, `plain${form}ISO`, {apply: (_, __, [zone]) => zoned(zone)[`toPlain${form}`]()});
}

// The browser keeps cookies by the real time, which is months ahead of a baseline's clock.
wrapAccessor(Document.prototype, 'cookie', 'set', {
  apply: (set, self, [cookie]) => set.call(self, String(cookie).replace(/(;\s*expires\s*=)([^;]+)/i, (written, name, date) => {
    const left = Date.parse(date) - Date.now();
    return Number.isNaN(left) ? written : name + new Date(real.date() + left).toUTCString();
  })),
});
