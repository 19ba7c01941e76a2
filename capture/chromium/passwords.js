// Tells the recorder what each password field holds, so that it can be kept out of the file.
(() => {
  const tell = window.__pagepairPassword;
  delete window.__pagepairPassword;
  const names = new WeakMap();
  const note = (event) => {
    const field = event.composedPath()[0];
    // A field stays a password when a "show" button has changed its type.
    if (!names.has(field) && (field.type === "password" || /password|cc-number|cc-csc|one-time-code/.test(field.autocomplete))) {
      names.set(field, String(crypto.getRandomValues(new Uint32Array(2))));
    }
    if (names.has(field) && field.value) tell(JSON.stringify({ field: names.get(field), value: field.value }));
  };
  for (const type of ["focusin", "input", "change"]) addEventListener(type, note, true);
})();
