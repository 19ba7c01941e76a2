// Which elements a style sheet answers to the mouse on.

// hoverSubjects are the elements on which a style sheet shows something else under the mouse.
function hoverSubjects(root) {
  const subjects = [];
  const read = (rules, outer) => {
    for (const rule of rules) {
      const whole = outer && rule.selectorText ? rule.selectorText.replaceAll('&', `:is(${outer})`) : rule.selectorText;
      const reveals = ['display', 'visibility', 'opacity', 'max-height', 'left'].some(name => rule.style?.getPropertyValue(name));
      for (const selector of reveals && whole?.includes(':hover') ? whole.split(/,(?![^(]*\))/) : []) {
        const [, subject] = /^(.+?):hover\)?[^\s>+~]*\s*[\s>+~]\s*\S/.exec(selector.trim()) ?? [];
        if (subject) subjects.push(...matching(root, subject));
      }
      if (rule.cssRules ?? rule.styleSheet) read(rule.cssRules ?? rulesOf(rule.styleSheet), whole ?? outer);
    }
  };
  for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets ?? []]) read(rulesOf(sheet));
  // A sheet from another origin cannot be read, but a menu is known by its shape.
  return [...subjects, ...matching(root, 'nav li > ul, header li > ul').filter(list => !visible(list)).map(list => list.parentElement)];
}

function rulesOf(sheet) {
  try {
    return sheet.cssRules;
  } catch {
    return [];
  }
}
