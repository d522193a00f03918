name: Build the wheel

on:
  release:
    types: [published]
  workflow_dispatch:

permissions:
  contents: write

jobs:
  wheel:
    # A wheel runs on the system that built it and on later ones, and Colab has this one.
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - run: python3 -m venv "$RUNNER_TEMP/env"
      - run: '"$RUNNER_TEMP/env/bin/pip" wheel --no-deps --wheel-dir dist .'
      - name: Try it
        run: |
          "$RUNNER_TEMP/env/bin/pip" install dist/*.whl
          "$RUNNER_TEMP/env/bin/cdplab" verify parent_child vector_add
      - uses: actions/upload-artifact@v4
        with:
          name: wheel
          path: dist/*.whl
      - if: github.event_name == 'release'
        run: gh release upload "$GITHUB_REF_NAME" dist/*.whl
        env:
          GH_TOKEN: ${{ github.token }}
