#!/bin/sh
# Installs the servers, the browser and the parsers that the tests run for real, where they are missing.
set -eu
cd "$(dirname "$0")/.."

# Debian keeps nginx and PostgreSQL's programs off an ordinary user's PATH.
for folder in /usr/sbin /usr/lib/postgresql/*/bin .venv-mongodb/bin; do PATH=$PATH:$folder; done
has() { command -v "$1" >/dev/null; }
fail() { echo "error: $*" >&2; exit 1; }

packages=""
for pair in nginx:nginx-light chromium:chromium initdb:postgresql redis-server:redis-server; do
    has "${pair%:*}" || packages="$packages ${pair#*:}"
done

if [ -n "$packages" ]; then
    has apt-get || fail "the tests need these programs on PATH. Install your system's packages for:$packages"
    as_root=""
    if [ "$(id -u)" -ne 0 ]; then
        has sudo || fail "the tests need more programs. As root, run: apt-get install$packages"
        as_root=sudo
    fi
    echo "Installing$packages"
    $as_root apt-get update -qq
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $packages
fi

from_conda_forge() {
    prefix=$1
    shift
    conda=$(command -v micromamba || command -v mamba || command -v conda) ||
        fail "the tests need $*. Install micromamba and run this again."
    echo "Installing into $prefix: $*"
    "$conda" create --yes --quiet --prefix "$PWD/$prefix" --override-channels --channel conda-forge "$@"
}

# Debian has neither MongoDB nor spaCy's models.
has mongod || from_conda_forge .venv-mongodb mongodb
[ -d .venv-spacy ] ||
    from_conda_forge .venv-spacy --no-deps spacy-model-en_core_web_md=3.8 spacy-model-de_core_news_md=3.8
