version: 1
app:
  url: http://127.0.0.1:8081
  baseline: baseline
  resize: [400, 200]
  onlytest:
    - /flow.html
    - {path: /flow.html, steps: [{click: "#toggle"}, {press: Escape}, {wait: "#panel.open"}]}
    - {path: /flow.html, name: Opened, steps: [{click: "#toggle"}]}
