# A shop with every key that a project of two sites can have.
version: 1
app:
  url: https://shop.example # live
  stgurl: "${STAGING}"

  # The pages that earn money.
  onlytest:
    - /
    - {path: /gone, status: 404, oracles: [path], content: compare}
    - path: /cart
      name: Café cart
      explored: true
      steps:
        - {click: "#add"}
        - {hover: .help}
        - {type: {"#voucher": AUTUMN}}
        - {select: {"#seat": Balcony}}
        - {press: Enter}
        - {scroll: footer}
        - {wait: 500ms}
    - path: /profile
      role: editor
      writes: staging
      widths: [1600]
      steps:
        - {upload: {field "Photo": photo.png}}
        - {click: 'button "Save" in "Photo" (2) or #save', name: Save the photo}
        - {shot: Saved}
        - {go: back}
  sitemap: /sitemap.xml
  links: ignore
  max_pages: 50
  ignore-paths: [admin, "/tags/**"]
  sample: 3
  moved: [{from: "/blog/**", to: "/news/**"}]
  resize:
    - [1600, 900]
    - {width: 390, height: 844, density: 2, phone: true, dark: true}
  browser: [chrome, {name: safari, webdriver: "http://grid.example:4444", capabilities: {platformName: mac}}]
  cross_browser: {reference: chrome, slack: 12}
  locale: de-DE
  timezone: Europe/Berlin
  timeout: 30s
  auth:
    production: {self_signed: true}
    staging: {user: qa, password: "${STAGING_PASSWORD}", headers: {X-Preview: "on"}, cookies: {beta: "1"}, ca: ca.pem}
  login: {path: /login, fields: {"#user": qa, "#pass": "${QA_PASSWORD}"}, submit: "#go", expect: .account}
  roles:
    editor:
      login:
        production: {path: /in, steps: [{click: button "Staff"}], fields: {field "Password": "${EDITOR_PRODUCTION}"}}
        staging: {path: /in, fields: {field "Password": "${EDITOR_STAGING}"}}
  prepare: [{click: button "Accept cookies"}]
  hide: ["#cookies"]
  tolerance: relaxed # photos are compressed again
  algorithm: mart4b
  seed: 7
  budget: 1000
  oracles: [pixels, path, alt]
  content: ignore
  layout_slack: 4
  custom_oracles: {alt: grep -o alt=.*}
  attributes: [id, "data-*"]
  ignore_text: ['\d+ ms']
  writes: staging
  reads: [POST /graphql query]
  replay: {rate: 5, pause: 10m, assets: true}
  output_path: out
  exclude:
    # Marketing changes this daily.
    - {name: Banner, lt: [40, 120], br: [768, 210], paths: [/], widths: [1600]}
    - {selector: .ad, oracles: [layout]}
    - {selector: .news, content: ignore}
  include: [{selector: main}]
  explore:
    max_states: 20
    time_limit: 5m
    never: ["#delete"]
    forms: [{form: "#pay", fields: {"#name": Ada}}]
