// Holds back a flow's writes where their bodies can be read, since a query and a mutation have one address.
// The browser's own blocking of requests stands behind this.

/** @type {{method: string, url: string, operation: string, page: boolean, held: true}[]} */
const held = [];

/**
 * operationIn names what a body asks for; see browser.Read.
 * @param {unknown} body
 * @returns {string}
 */
function operationIn(body) {
  let fields = body instanceof FormData || body instanceof URLSearchParams ? Object.fromEntries(body) : {};
  if (typeof body === 'string') {
    try {
      fields = JSON.parse(body) ?? {};
    } catch {
      fields = /^\s*(mutation\b|query[\s{(]|\{)/.test(body) ? {query: body} : Object.fromEntries(new URLSearchParams(body));
    }
  }
  if (Array.isArray(fields)) return [...new Set(fields.map(one => operationIn(real.stringify(one))))].sort().join(' ');
  if (typeof fields.operations === 'string') return operationIn(fields.operations); // GraphQL with a file
  if (typeof fields.query === 'string' && fields.query.includes('{')) {
    const bare = fields.query.replace(/"""[^]*?"""|"(?:[^"\\]|\\.)*"|#.*/g, '');
    return /(^|\})[\s,]*mutation\b/.test(bare) ? 'mutation' : 'query';
  }
  const name = ['_method', 'operationName', 'action', 'method', 'op', 'cmd', 'do'].map(key => fields[key]).find(value => typeof value === 'string' && /^[\w./:-]{1,60}$/.test(value));
  return String(name ?? '');
}

/**
 * @param {string} method
 * @param {string} address
 * @param {unknown} body
 * @param {boolean} page is set for a form
 */
function holds(method, address, body, page = false) {
  const url = absolute(address);
  if (gate.open || /^(get|head|options)$/i.test(method) || !url.startsWith('http')) return false;
  const [where, query] = url.split(/[?#]/);
  const request = {method: method.toUpperCase(), url, operation: operationIn(body) || operationIn(new URLSearchParams(query)), page};
  if (reads.some(read => read.method === request.method && read.address === where && read.operation === request.operation)) return false;
  held.push({...request, held: true});
  return true;
}

/**
 * A new document does not know whether it is the one that loads, or one that a step has led to. Its first round says.
 * @type {Promise<void> | null}
 */
let untold = gate.open ? null : new real.Promise(told => {
  const {round} = calls;
  calls.round = (/** @type {{loading: boolean}} */ order) => {
    calls.round = round;
    setGate(order.loading);
    untold = null;
    told();
    return round(/** @type {never} */ (order));
  };
});

/** @param {string} address */
const isStrangers = address => !('.' + new URL(absolute(address)).hostname).endsWith('.' + location.hostname.split('.').slice(-2).join('.'));

wrap(window, 'fetch', {
  apply(fetch, self, args) {
    const [input, options] = /** @type {[string | URL | Request, RequestInit?]} */ (args);
    const request = input instanceof Request ? input : undefined;
    const address = request?.url ?? String(input);
    const method = options?.method ?? request?.method ?? 'GET';
    // What nobody waits for is a beacon, which writes.js holds back with no word.
    if (gate.open || options?.keepalive || /^(get|head)$/i.test(method)) return Reflect.apply(fetch, self, args);
    /** @type {(body: unknown) => Promise<Response>} */
    const send = body => {
      if (untold) return until(untold, expect('a request')).then(() => send(body));
      if (!holds(method, address, body)) return Reflect.apply(fetch, self, args);
      // With no answer from its own site the page stays where it is. It must get by without a stranger's.
      return isStrangers(address) ? real.Promise.reject(new TypeError('Failed to fetch')) : new real.Promise(() => {});
    };
    if (!request || options?.body) return send(options?.body);
    return until(request.clone().text(), expect('the body of a request')).then(send);
  },
});

wrap(XMLHttpRequest.prototype, 'send', {
  apply(send, request, args) {
    const call = prepared.get(request);
    const judge = () => call && holds(call.method, call.address, args[0]) || Reflect.apply(send, request, args);
    if (untold && call?.async && !/^(get|head)$/i.test(call.method)) until(untold, expect('a request')).then(() => call === prepared.get(request) && judge());
    else judge();
  },
});

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} [submitter]
 */
function holdsForm(form, submitter) {
  const read = (/** @type {string} */ name) => submitter?.getAttribute('form' + name) ?? form.getAttribute(name) ?? '';
  return /^post$/i.test(read('method')) && holds('POST', read('action') || location.href, new FormData(form, submitter), true);
}

real.listen(window, 'submit', () => {
  // Added now, it runs after the page's own listeners, which may send the form by script.
  addEventListener('submit', event => {
    if (!event.defaultPrevented && holdsForm(/** @type {HTMLFormElement} */ (event.target), event.submitter)) event.preventDefault();
  }, {once: true});
}, true);
wrap(HTMLFormElement.prototype, 'submit', {apply: (submit, form) => holdsForm(form) ? undefined : submit.call(form)});

calls.held = () => [...held.splice(0), ...gate.muted ? [{what: 'a message on a socket', held: true}] : []];
