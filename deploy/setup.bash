# shellcheck shell=bash
# Installing and building, for deploy/quickstart and tests/run. Source it from the repository's root.

# shellcheck disable=SC2034 # For the scripts that source this.
build_packages=(
    cmake gcc libc6-dev ninja-build pkgconf protobuf-c-compiler
    libcsv-dev libexpat1-dev libjansson-dev libjemalloc-dev libmicrohttpd-dev libprotobuf-c-dev libsodium-dev
    libjs-chart.js libpq-dev libsqlite3-dev libssl-dev libsystemd-dev libunistring-dev libuv1-dev libxxhash-dev
    libyaml-dev libzstd-dev node-d3-force uthash-dev
)

as_root() {
    if ((EUID == 0)); then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        echo "There is no sudo here. Install those packages as root, then run this again." >&2
        return 1
    fi
}

# Runs a command, and shows what it printed only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) && return
    printf '%s\n' "$output" >&2
    return 1
}

# install_packages PACKAGE...: whichever of them are missing.
install_packages() {
    local missing=() package
    if ! command -v apt-get >/dev/null; then
        echo "There is no apt here, so this relies on your equivalents of: $*"
        return
    fi
    for package in "$@"; do
        dpkg-query --show --showformat '${db:Status-Status}\n' "$package" 2>/dev/null |
            grep -qx installed || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing Debian packages: ${missing[*]}"
    # An unrelated source may be unreachable; the install shows whether that matters.
    as_root apt-get update -qq || true
    quietly as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y --no-install-recommends "${missing[@]}"
}

# The tests run servers of their own, so Debian is told not to make and start its usual one.
install_postgresql() {
    compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null && return
    install_packages postgresql-common
    as_root mkdir -p /etc/postgresql-common/createcluster.d
    echo 'create_main_cluster = false' |
        as_root tee /etc/postgresql-common/createcluster.d/affectd-tests.conf >/dev/null
    local status=0
    install_packages postgresql || status=$?
    as_root rm /etc/postgresql-common/createcluster.d/affectd-tests.conf
    return "$status"
}

# provide_promtool BUILD puts promtool on PATH. If it is missing it is unpacked into BUILD/promtool,
# because installing Debian 12's prometheus would start a service.
provide_promtool() {
    local folder package=prometheus
    command -v promtool >/dev/null && return
    folder=$(readlink -m "$1/promtool")
    if [[ ! -x $folder/usr/bin/promtool ]]; then
        apt-cache show prometheus &>/dev/null || as_root apt-get update -qq || true
        apt-cache show promtool 2>/dev/null | grep -q '^Filename:' && package=promtool # Debian 13.
        echo "Unpacking Debian's $package into $folder/"
        mkdir -p "$folder"
        (cd "$folder" && quietly apt-get download "$package" &&
            dpkg-deb -x "$package"_*.deb . && rm -f "$package"_*.deb usr/bin/prometheus) || return
    fi
    export PATH=$folder/usr/bin:$PATH
}

# build FOLDER [CMAKE_OPTION...]
build() {
    echo "Building in $1/"
    CMAKE_GENERATOR=Ninja quietly cmake -S . -B "$@" &&
        quietly cmake --build "$1" --parallel "$(nproc)"
}
