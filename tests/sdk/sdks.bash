# shellcheck shell=bash
# For tests/sdk/run and tests/sdk/bench. Source it from the repository's root.
source deploy/setup.bash

# choose_sdks [SDK...] sets `sdks`, and checks that there is a daemon to run.
choose_sdks() {
    local sdk
    sdks=("$@")
    (($#)) || sdks=(python typescript csharp c)
    for sdk in "${sdks[@]}"; do
        if [[ ! -x tests/sdk/$sdk/build ]]; then
            echo "There is no SDK \"$sdk\"; use python, typescript, csharp or c." >&2
            exit 2
        fi
    done
    if [[ ! -x $AFFECT_BIN/affectd ]]; then
        echo "There is no affectd in $AFFECT_BIN; build it, or set AFFECT_BIN." >&2
        exit 2
    fi
}

# await_all STEP SDK:PID...
await_all() {
    local job failed=0
    for job in "${@:2}"; do
        if wait "${job#*:}"; then
            echo "ok      ${job%:*}: $1"
        else
            echo "FAILED  ${job%:*}: $1"
            failed=1
        fi
    done
    return "$failed"
}

# Side by side. Only one apt can run at a time, so their packages are installed first.
build_players() {
    local sdk jobs=()
    install_packages "${build_packages[@]}" libcmocka-dev protobuf-compiler python3-pip \
        python3-protobuf python3-setuptools python3-venv python3-wheel >&2
    [[ ${sdks[*]} != *csharp* ]] || install_packages mono-devel >&2
    for sdk in "${sdks[@]}"; do
        quietly "tests/sdk/$sdk/build" &
        jobs+=("$sdk:$!")
    done
    await_all build "${jobs[@]}" >&2
}
