name: Check

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    # The checks install Debian's packages, as root. Chromium needs more shared memory than the default.
    container:
      image: golang:1.26-bookworm
      options: --shm-size=2g
    env:
      GOFLAGS: -buildvcs=false # git distrusts a checkout that belongs to the runner's user
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: go run ./dev ci
