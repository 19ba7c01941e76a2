// usage: node count-calls.js NODE_MODULES FILE...
// Makes each function of the scripts report its first call to /called, and prints how many there are.
const fs = require('fs');
const [modules, ...files] = process.argv.slice(2);
const acorn = require(modules + '/acorn');
const walk = require(modules + '/acorn-walk');

const reporter = `globalThis.__called ??= (() => {
  const seen = new Set(), send = fetch.bind(globalThis), later = queueMicrotask.bind(globalThis);
  let fresh = [];
  return id => {
    if (seen.has(id)) return;
    seen.add(id);
    if (fresh.push(id) === 1) later(() => { while (fresh.length) send('/called?' + fresh.splice(0, 2000)).catch(() => {}); });
  };
})();\n`;

let count = 0;
for (const file of files) {
  const source = fs.readFileSync(file, 'utf8');
  const inserts = [];
  walk.full(acorn.parse(source, {ecmaVersion: 'latest'}), ({type, body}) => {
    if (!type.includes('Function')) return;
    const call = `__called(${count++})`;
    if (body.type !== 'BlockStatement') inserts.push([body.start, `(${call},`], [body.end, ')']);
    else inserts.push([body.body.findLast(statement => statement.directive)?.end ?? body.start + 1, `;${call};`]);
  });
  let text = reporter, from = 0;
  for (const [at, insert] of inserts.sort((a, b) => a[0] - b[0])) [text, from] = [text + source.slice(from, at) + insert, at];
  fs.writeFileSync(file, text + source.slice(from));
}
console.log(count);
