// The writes that no page needs in order to look right: beacons, whose answer it
// never sees, and requests that can only replace or delete. A beacon may outlive
// its document, where the browser's own blocking of requests no longer reaches.
// A POST may as well ask for data, and so is part of loading the page.

let stepped = false; // a step has acted on this document
let stepEnds = -Infinity; // page time until which a beacon is that step's doing
for (const type of ['pointermove', 'click', 'keydown', 'change', 'submit']) {
  real.listen(window, type, event => {
    if (!event.isTrusted && type !== 'change' || ownMouse) return;
    stepped = true;
    if (type !== 'pointermove') stepEnds = clock.now + 500;
  }, true);
}

// A request that is begun as the page is left is a beacon, whatever sends it.
const leaving = () => ['pagehide', 'visibilitychange', 'beforeunload', 'unload'].includes(window.event?.type ?? '');

const mayReport = () => settings.writes || settings.typed && clock.now <= stepEnds && !clock.frozen && !leaving();

/** The first request that the page may have been waiting for in vain. */
let heldWrite = '';

/**
 * A page that the user named loads as it will. What exploring's steps set off is for the guard to judge.
 * @param {string} method
 * @param {string} address
 */
function holdsBack(method, address) {
  // A late timer is no part of loading. Both sides must answer it alike, whatever each may do.
  if (walk.late && !/^(get|head)$/i.test(method)) return true;
  if (!/^(put|patch|delete)$/i.test(method) || settings.writes || !settings.guarded || stepped) return false;
  heldWrite ||= `${method.toUpperCase()} ${absolute(address).replace(location.origin, '').replace(/[?#].*/, '')}`;
  return true;
}

// Frameworks that can only post name the real method in this header.
const OVERRIDE = 'x-http-method-override';

wrap(Navigator.prototype, 'sendBeacon', {apply: (send, self, args) => mayReport() ? Reflect.apply(send, self, args) : true});
wrap(window, 'fetchLater', {apply: (send, self, args) => settings.writes ? Reflect.apply(send, self, args) : {activated: false}});

wrap(window, 'fetch', {
  apply(fetch, self, args) {
    const [input, options] = /** @type {[string | URL | Request, RequestInit?]} */ (args);
    const request = input && typeof input === 'object' && 'method' in input ? input : undefined;
    const method = options?.method ?? request?.method ?? 'GET';
    const writes = !/^(get|head)$/i.test(method);
    if (writes && holdsBack(new Headers(options?.headers ?? request?.headers).get(OVERRIDE) ?? method, request?.url ?? String(input))) {
      return real.Promise.resolve(Response.json({}));
    }
    if (mayReport() || !leaving() && !(writes && (options?.keepalive ?? request?.keepalive))) return Reflect.apply(fetch, self, args);
    if (leaving()) return new real.Promise(() => {});
    // If the page reads the answer after all, this was part of loading it, and is sent then.
    const body = new ReadableStream({
      async pull(controller) {
        /** @type {Response} */
        const answer = await Reflect.apply(fetch, self, [input, {...options, keepalive: false}]);
        controller.enqueue(new Uint8Array(await answer.arrayBuffer()));
        controller.close();
      },
    }, {highWaterMark: 0});
    return real.Promise.resolve(new Response(body));
  },
});

/** @type {WeakMap<XMLHttpRequest, {method: string, address: string, async: boolean}>} */
const prepared = new WeakMap();
wrap(XMLHttpRequest.prototype, 'open', {
  apply(open, request, args) {
    prepared.set(request, {method: String(args[0]), address: String(args[1]), async: args.length < 3 || Boolean(args[2])});
    return Reflect.apply(open, request, args);
  },
});
wrap(XMLHttpRequest.prototype, 'setRequestHeader', {
  apply(set, request, args) {
    const call = prepared.get(request);
    if (call && String(args[0]).toLowerCase() === OVERRIDE) call.method = String(args[1]);
    return Reflect.apply(set, request, args);
  },
});
wrap(XMLHttpRequest.prototype, 'send', {
  apply(send, /** @type {XMLHttpRequest} */ request, args) {
    const call = prepared.get(request);
    if (call && (holdsBack(call.method, call.address) || leaving() && !mayReport())) request.open('GET', 'data:application/json,{}', call.async);
    return Reflect.apply(send, request, args);
  },
});
