# shellcheck shell=bash
# Finds or installs the .NET 8 SDK. Source it from the repository's root.
source deploy/setup.bash

out=$PWD/build-sdk/csharp
if [[ ! -x ${DOTNET_ROOT:-}/dotnet ]]; then
    if dotnet --list-sdks 2>/dev/null | grep -q '^8\.'; then
        DOTNET_ROOT=$(dirname "$(readlink -f "$(command -v dotnet)")")
    else
        DOTNET_ROOT=$out/sdk/lib/dotnet
    fi
fi
if [[ ! -x $DOTNET_ROOT/dotnet ]]; then
    if ! command -v micromamba >/dev/null; then
        echo "Install the .NET 8 SDK, or micromamba to fetch it from conda-forge." >&2
        exit 1
    fi
    echo "Installing dotnet-sdk 8 from conda-forge"
    quietly micromamba create --yes --prefix "$out/sdk" --channel conda-forge dotnet-sdk=8
fi
export DOTNET_ROOT PATH=$DOTNET_ROOT:$PATH DOTNET_CLI_HOME=$out/home NUGET_PACKAGES=$out/installed
export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1
export DOTNET_GENERATE_ASPNET_CERTIFICATE=0 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1
export DOTNET_TieredPGO=0 # Builds are too short to repay profiling.
