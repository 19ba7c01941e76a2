version: 1
app:
  url: http://127.0.0.1:8081
  stgurl: http://127.0.0.1:8082
  resize: [400, 200]
  onlytest:
    - /style.html
    - /insertion.html
    - /gone.html
    - /moved.html
    - {path: /layout.html, oracles: [layout]}
