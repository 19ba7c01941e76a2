# Stored by pagepair 1.0.0. Later releases must open this folder as it is.
version: 1
app:
  url: http://127.0.0.1:8080
  baseline: baseline
  onlytest:
    - /
    - {path: /fares.html, name: Fares, steps: [{hover: "#fare"}]}
  resize: [400, 200]
  algorithm: MART4
  output_path: run
  exclude:
    - {name: Advert, selector: .ad}
    - {lt: [300, 0], br: [400, 20], paths: [/], widths: [400]}
