name: systems

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  quick-and-demo:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-2025, macos-15]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 40
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - if: runner.os == 'Windows'
        run: command -v make || choco install make --no-progress
      - run: make quick
      - name: Run the demo in the runner's Chrome
        if: ${{ !cancelled() }}
        run: |
          make static
          bin/pagepair-cli doctor
          bin/pagepair-cli demo | tee demo.txt
          grep -q "is cut off" demo.txt
