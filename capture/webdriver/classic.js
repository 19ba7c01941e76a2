(async expression => {
  // Awaits an expression, and adds what classic WebDriver sends no events about.
  window.__pagepairLate = true;
  const framesOf = (parent, path) => Array.from({length: parent.length}, (_, i) => parent[i] ? [path + i, ...framesOf(parent[i], `${path}${i}/`)] : []).flat();
  try {
    return {
      text: await expression(),
      frames: framesOf(window, ''),
      status: performance.getEntriesByType('navigation')[0]?.responseStatus ?? 0,
      failed: /^(about|chrome-error|safari-resource):/.test(document.documentURI),
    };
  } catch (error) {
    return {thrown: String(error)};
  }
})
