// For classic WebDriver: how the requests were answered that the page's scripts have
// sent since this script arrived. Those before are left to losses.js.

/**
 * `status` is 0 if the connection failed.
 * @type {{method: string, url: string, status: number}[]}
 */
const heardAnswers = [];
/** @type {Set<string>} */
const heardAddresses = new Set();
let departing = false; // WebKit then fails all that is on its way

/**
 * @param {string} method
 * @param {string} address
 * @param {number} status
 */
function hearAnswer(method, address, status) {
  const url = absolute(address);
  // Another origin's failure may as well be a refusal under CORS, and a write's our own filter.
  const dropped = !departing && url.startsWith(location.origin + '/') && (/^(get|head)$/i.test(method) || settings.writes || !settings.guarded);
  // Which requests of its loading a late script hears is luck, so a lasting error among them would seem to come and go.
  const telling = status ? stepped || status < 400 || settings.falters.includes(status) : dropped;
  if (!telling || !url.startsWith('http')) return;
  heardAddresses.add(url);
  heardAnswers.push({method: method.toUpperCase(), url, status});
}

if (late) {
  real.listen(window, 'beforeunload', () => departing = true);
  wrap(window, 'fetch', {
    apply(fetch, self, args) {
      const [input, options] = /** @type {[string | URL | Request, RequestInit?]} */ (args);
      const request = input instanceof Request ? input : undefined;
      const hear = (/** @type {number} */ status) => hearAnswer(options?.method ?? request?.method ?? 'GET', request?.url ?? String(input), status);
      /** @type {Promise<Response>} */
      const answer = Reflect.apply(fetch, self, args);
      if (options?.keepalive) return answer;
      // An opaque answer has no status, and a request that the page gave up ends with another error.
      answer.then(({status}) => status && hear(status), error => error instanceof TypeError && hear(0));
      return answer;
    },
  });
  wrap(XMLHttpRequest.prototype, 'send', {
    apply(send, /** @type {XMLHttpRequest} */ request, args) {
      const call = prepared.get(request);
      // A handler may reuse the request, so each call is heard only while it is the latest.
      const hear = () => call && call === prepared.get(request) && request.readyState === 4 && hearAnswer(call.method, call.address, request.status);
      for (const type of ['load', 'error']) real.listen(request, type, hear);
      return Reflect.apply(send, request, args);
    },
  });
}

calls.answers = () => heardAnswers.splice(0);
