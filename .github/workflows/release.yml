name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  linux-and-windows:
    runs-on: ubuntu-24.04
    # The package needs the C library that it was built on, so this is the oldest that we support.
    container: golang:1.26-bookworm
    env:
      CI: "true"
      GOFLAGS: -buildvcs=false
    steps:
      - uses: actions/checkout@v6
      - run: make test package
      - uses: actions/upload-artifact@v7
        with:
          name: linux-and-windows
          path: dist/pagepair*

  macos:
    runs-on: macos-15
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - name: Build the application
        run: |
          make build
          GOBIN="$RUNNER_TEMP" go install fyne.io/tools/cmd/fyne@v1.7.4
          "$RUNNER_TEMP/fyne" package --target darwin --executable bin/pagepair
          CGO_ENABLED=0 GOOS=linux GOARCH=amd64 go build -trimpath -o pagepair.app/Contents/MacOS/pagepair-linux-amd64 .
          ditto -c -k --keepParent pagepair.app pagepair-macos-app.zip
      - uses: actions/upload-artifact@v7
        with:
          name: macos
          path: pagepair-macos-app.zip

  publish:
    needs: [linux-and-windows, macos]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - name: Draft the release
        working-directory: dist
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum pagepair* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes pagepair* SHA256SUMS
