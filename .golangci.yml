version: "2"

run:
  # Several checkouts may be linted on one machine at once.
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - bodyclose
    - errorlint
    - misspell
    - unconvert
    - usestdlibvars
  exclusions:
    # Errors of Close on what was only read, of printing, and of removing temporary files.
    presets: [std-error-handling]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt]
