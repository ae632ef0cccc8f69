# This has been checked with actionlint, and has not yet run on GitHub.
name: CI

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: '0 3 * * 1'
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.event_name }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  dev:
    name: ./dev ${{ matrix.command }}
    runs-on: ubuntu-latest
    timeout-minutes: 240
    # Debian 12, whose packages ./dev names, with micromamba for a newer GCC and CMake than it has.
    container:
      image: mambaorg/micromamba:debian12-slim
      options: --user root
    strategy:
      fail-fast: false
      matrix:
        command:
          - lint
          - ${{ contains(fromJSON('["push", "pull_request"]'), github.event_name) && 'test' || 'test --full' }}
    steps:
      - name: Install Git, Clang 22 and the C library
        run: |
          apt-get update -qq
          apt-get install -qq -y --no-install-recommends \
            binutils ca-certificates clang-22 git libc6-dev

      # GCC is pointed at Debian's headers and libraries, and Clang at GCC's standard library.
      - name: Install GCC 16 and CMake 4.4
        run: |
          micromamba create -q -y -p /opt/gcc -c conda-forge gxx_impl_linux-64=16
          micromamba create -q -y -p /opt/cmake -c conda-forge cmake=4.4
          for tool in c++ g++; do
            printf '#!/bin/sh\nexec %s --sysroot=/ "$@"\n' \
              "/opt/gcc/bin/x86_64-conda-linux-gnu-$tool" > "/usr/local/bin/$tool"
            chmod +x "/usr/local/bin/$tool"
          done
          ln -s /opt/cmake/bin/cmake /opt/cmake/bin/cpack /opt/cmake/bin/ctest /usr/local/bin
          echo "--gcc-install-dir=$(echo /opt/gcc/lib/gcc/x86_64-conda-linux-gnu/16*)" \
            > /usr/lib/llvm-22/bin/x86_64-pc-linux-gnu.cfg
          echo /opt/gcc/lib > /etc/ld.so.conf.d/00-gcc.conf
          ldconfig

      - uses: actions/checkout@v5

      - run: ./dev ${{ matrix.command }}
