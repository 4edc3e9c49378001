name: Checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    container:
      image: debian:12
      options: --privileged # the tests use mount and network namespaces
    steps:
      - run: apt-get update -qq && apt-get install -y -qq git ca-certificates
      - uses: actions/checkout@v4
      - run: .ci/run
      - run: WORLDWRIGHT_TEST_BLENDER=$(bash .ci/provision-blender) make test-slow

  zips:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: make extension
      - uses: actions/upload-artifact@v4
        with:
          name: worldwright-zips
          path: dist/*.zip
          if-no-files-found: error
