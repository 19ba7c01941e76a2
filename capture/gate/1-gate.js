// What the browser's own blocking of requests cannot see: sockets and background
// workers. A document starts closed, so one that a step leads to is closed too;
// only the first is opened while it loads.

const gate = {open: settings.writes, held: [], acting: false, muted: false};

function setGate(open) {
  gate.open = open || settings.writes;
  for (const send of gate.held.splice(0)) if (open) send();
}

// Only a message that follows input is one that the next state may depend on; others are heartbeats.
for (const type of ['click', 'keydown', 'change', 'submit']) {
  real.listen(window, type, () => {
    gate.acting = clock.now + 500;
  }, true);
}

function whenOpen(send) {
  if (gate.open) return send();
  gate.held.push(send);
}

for (const owner of [window.WebSocket, window.RTCDataChannel]) {
  wrap(owner?.prototype, 'send', {
    apply(send, socket, args) {
      gate.muted ||= !gate.open && gate.acting !== false && clock.now <= gate.acting;
      whenOpen(() => Reflect.apply(send, socket, args));
    },
  });
}

if (!settings.writes) {
  for (const name of ['WebSocketStream', 'WebTransport', 'SharedWorker']) delete window[name];
  wrap(window.ServiceWorkerContainer?.prototype, 'register', {apply: () => new real.Promise(() => {})});
  // A worker's sockets are out of this script's reach, so each worker starts with them muted.
  wrap(window, 'Worker', {
    construct(Native, [address, options], target) {
      const url = real.stringify(absolute(address));
      const load = options?.type === 'module' ? `import ${url};` : `importScripts(${url});`;
      const script = source => URL.createObjectURL(new Blob([source], {type: 'text/javascript'}));
      const mute = `(${muteWorker})(${url});`;
      return Reflect.construct(Native, [script(options?.type === 'module' ? `import ${real.stringify(script(mute))};${load}` : mute + load), options], target);
    },
  });
}

// muteWorker runs inside a worker, whose relative addresses must still start from its own script.
function muteWorker(base) {
  WebSocket.prototype.send = () => {};
  for (const name of ['WebSocketStream', 'WebTransport', 'Worker']) delete self[name];
  if (!base.startsWith('http')) return;
  const resolve = address => address instanceof Request ? address : new URL(address, base).href;
  const {fetch, importScripts} = self;
  const {open} = XMLHttpRequest.prototype;
  self.fetch = (address, options) => fetch(resolve(address), options);
  self.importScripts = (...addresses) => importScripts(...addresses.map(resolve));
  XMLHttpRequest.prototype.open = function (method, address, ...rest) {
    return open.call(this, method, resolve(address), ...rest);
  };
  Object.defineProperty(self, 'location', {value: new URL(base)});
}

function dropPing(link) {
  if (!gate.open) link?.removeAttribute('ping');
}
real.listen(window, 'click', event => dropPing(event.composedPath().find(node => node.localName === 'a' || node.localName === 'area')), true);
wrap(HTMLElement.prototype, 'click', {apply: (click, element) => (dropPing(element.closest('a')), click.call(element))});

Object.assign(window.__pagepairFrame, {scriptErrors, gate});
calls.setGate = setGate;
