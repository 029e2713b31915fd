name: CI
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.12", "3.13"]
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v5
        with:
          # The last one is the default. 3.14 is for tests/test_newest_python.py.
          python-version: |
            3.14
            ${{ matrix.python }}
      # The outside data is not part of this repository: see docs/development.md.
      - name: Fetch the outside data
        if: vars.OUTSIDE_DATA_URL != ''
        env:
          URL: ${{ vars.OUTSIDE_DATA_URL }}
        run: |
          mkdir "$RUNNER_TEMP/data"
          curl --fail --silent --location "$URL" | tar xz -C "$RUNNER_TEMP/data"
          echo "MOBEE_OUTSIDE_DATA=$RUNNER_TEMP/data" >> "$GITHUB_ENV"
      - name: Leave out the tests that read it, where there is none
        if: vars.OUTSIDE_DATA_URL == ''
        run: echo "PYTEST_ADDOPTS=--ignore=tests/outside" >> "$GITHUB_ENV"
      - run: bash .ci/run
        env:
          PYTHON: python
