// With no argument, returns the origin's web storage in the shape of
// browser.Storage. With a list of those, fills in what this origin lacks.
(saved => {
  try {
    if (!saved) return JSON.stringify({origin: location.origin, local: Object.entries(localStorage), session: Object.entries(sessionStorage)});
    for (const {local, session} of saved.filter(s => s.origin === location.origin)) {
      for (const [storage, items] of [[localStorage, local], [sessionStorage, session]]) {
        for (const [name, value] of items ?? []) if (storage.getItem(name) === null) storage.setItem(name, value);
      }
    }
  } catch {
    // A sandboxed frame or an error page has no storage.
  }
  return '{}';
})
