#!/usr/bin/env bash
# Compiles CSharp.cs against the Roslyn inside the .NET SDK, and runs it. It needs no NuGet package.
# Usage: DOTNET_ROOT=FOLDER csharp.sh ROOT > truth.jsonl   (ROOT is a git checkout; .NET SDK 8 or later)
set -euo pipefail

repository=${1:?Name a git checkout.}
sdk=${DOTNET_ROOT:?Set DOTNET_ROOT to the folder that holds dotnet, sdk and packs.}
newest() { printf '%s\n' "$@" | sort -V | tail -n 1; }
roslyn=$(newest "$sdk"/sdk/*/Roslyn/bincore)
framework=("$(newest "$sdk"/packs/Microsoft.NETCore.App.Ref/*/ref/*)"/*.dll)
compiler=("$roslyn/Microsoft.CodeAnalysis.dll" "$roslyn/Microsoft.CodeAnalysis.CSharp.dll")

build=$(mktemp -d)
trap 'rm -rf "$build"' EXIT
export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_CLI_TELEMETRY_OPTOUT=1
"$sdk/dotnet" "$roslyn/csc.dll" -nologo -out:"$build/oracle.dll" "${framework[@]/#/-r:}" "${compiler[@]/#/-r:}" \
  "$(dirname "$0")/CSharp.cs" >&2
cp "${compiler[@]}" "$build"
cp "$roslyn/csc.runtimeconfig.json" "$build/oracle.runtimeconfig.json"
"$sdk/dotnet" "$build/oracle.dll" "$repository" "${framework[@]}"
