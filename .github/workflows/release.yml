name: Test and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable --no-self-update
      - run: cargo test --locked

  build:
    if: startsWith(github.ref, 'refs/tags/')
    needs: test
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu, name: linux }
          - { os: macos-latest, target: aarch64-apple-darwin, name: macos-apple-silicon }
          - { os: macos-latest, target: x86_64-apple-darwin, name: macos-intel }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, name: windows }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      FOLDER: friction-${{ github.ref_name }}-${{ matrix.name }}
      # Without this, Windows users would need the Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable --no-self-update && rustup target add "$TARGET"
      - if: runner.os != 'Linux'
        run: cargo build --release --locked --target "$TARGET"
      # musl would need no glibc at all, but the solver leans on glibc's allocator.
      - name: Build for glibc 2.17, so that the program starts on older systems too
        if: runner.os == 'Linux'
        run: |
          python3 -m venv "$RUNNER_TEMP/zig"
          source "$RUNNER_TEMP/zig/bin/activate"
          pip install cargo-zigbuild==0.24.1 ziglang==0.17.1
          cargo zigbuild --release --locked --target "$TARGET.2.17"
          newest=$(objdump -T "target/$TARGET/release/friction" | grep -o 'GLIBC_[0-9.]*' | sort -V | tail -1)
          printf '%s\n' "$newest" GLIBC_2.17 | sort -V --check
      - name: Pack the program with its manual and licences
        run: |
          mkdir packed
          if [ "$RUNNER_OS" = Windows ]; then
            .ci/pack "target/$TARGET/release/friction.exe" "$TARGET" "$FOLDER"
            7z a "packed/$FOLDER.zip" "$FOLDER"
          else
            .ci/pack "target/$TARGET/release/friction" "$TARGET" "$FOLDER"
            tar -czf "packed/$FOLDER.tar.gz" "$FOLDER"
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: download-${{ matrix.name }}
          path: packed/*

  workbench:
    if: startsWith(github.ref, 'refs/tags/')
    needs: test
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: rustup update stable --no-self-update
      - run: web/build
      - uses: actions/upload-artifact@v7
        with:
          name: download-workbench
          path: web/dist/friction.html
      - run: mkdir site && cp web/dist/friction.html site/index.html
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  # In the repository's settings, Pages must take its source from GitHub Actions, and the
  # github-pages environment must allow tags.
  pages:
    needs: workbench
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5

  release:
    needs: [build, workbench]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: download-*
          path: packed
          merge-multiple: true
      - name: Attach the programs and the workbench to the tag's release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release view "$GITHUB_REF_NAME" > /dev/null 2>&1 || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" packed/* --clobber
