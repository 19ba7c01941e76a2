version: 1
app:
  url: http://127.0.0.1:8741
  stgurl: http://127.0.0.1:8742
  onlytest:
    - {path: /, oracles: [text]}
    - {path: /, steps: [{click: "#go"}]}
  links: follow
  resize: [200, 100]
