name: Desktop app

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  self-test:
    name: ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-latest
            display: xvfb-run --auto-servernum
            app: drydock-desktop
          - os: macos-latest
            app: out/*/Drydock.app/Contents/MacOS/Drydock
          - os: windows-latest
            app: out/*/Drydock.exe
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - run: npm ci
      - run: npx install-electron --no

      # Ubuntu refuses the namespaces that the sandbox would use, and npm cannot give its helper this mode.
      - name: Let Electron's sandbox start
        if: runner.os == 'Linux'
        run: |
          sudo chown root node_modules/electron/dist/chrome-sandbox
          sudo chmod 4755 node_modules/electron/dist/chrome-sandbox

      # Not through the `drydock` command, which would pass in a browser if it found no Electron.
      - name: Self-test in Electron
        run: ${{ matrix.display }} npx electron . --self-test

      - run: npm run make
      - name: Install the deb
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y ./out/make/deb/*/*.deb
      - name: Self-test of the packaged app
        run: ${{ matrix.display }} ${{ matrix.app }} --self-test

      - uses: actions/upload-artifact@v4
        with:
          name: drydock-${{ runner.os }}
          path: out/make
