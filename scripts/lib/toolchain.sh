# Finds or installs what the other scripts need. Sourced by them; leaves the shell in the repository's root.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

CACHE="${FOGBOW_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/fogbow}"

say() { printf '==> %s\n' "$*" >&2; }
fail() { printf 'fogbow: %s\n' "$*" >&2; exit 1; }
have() { command -v "$1" >/dev/null; }

# conda_prefix NAME ADVICE PACKAGE...: installs the packages in $CACHE/NAME once, or fails with ADVICE.
conda_prefix() {
  local prefix="$CACHE/$1" advice="$2" installer
  shift 2
  [ -e "$prefix/.complete" ] && return
  for installer in micromamba mamba conda; do
    have "$installer" || continue
    say "Installing $* in $prefix"
    rm -rf "$prefix"
    "$installer" create --yes --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2
    touch "$prefix/.complete"
    return
  done
  fail "$advice"
}

need_emscripten() {
  # Its releases differ in what --emit-tsd and SINGLE_FILE write, so only the one that is tested will do.
  if have em++ && [[ "$(em++ -dumpversion)" =~ ^4\.0\.9(-|$) ]]; then
    have cmake || fail "install CMake 4.4 or later"
    return
  fi
  local advice="install Emscripten 4.0.9 (emsdk) and CMake, or install micromamba and run this again"
  conda_prefix emscripten-4.0.9 "$advice" emscripten=4.0.9 cmake=4.4 ninja=1.13 nodejs=26
  conda_prefix headers-1 "$advice" glm=1.0.3 doctest=2.5 libboost-headers=1.91 tinyobjloader=2.0.0rc13
  # conda's Emscripten 4.0.9 pins Binaryen 117, which lacks options that every optimised link passes.
  conda_prefix binaryen-121 "$advice" binaryen=121
  export PATH="$CACHE/emscripten-4.0.9/bin:$PATH"
  export EM_BINARYEN_ROOT="$CACHE/binaryen-121"
  export FOGBOW_HEADERS="$CACHE/headers-1/include"
}

need_packages() {
  have npm || fail "install Node.js 26 or later"
  export PATH="$PWD/node_modules/.bin:$PATH"
  cmp -s package-lock.json node_modules/.installed-lock && return
  say "Installing npm packages"
  npm ci --ignore-scripts --include=dev >&2
  cp package-lock.json node_modules/.installed-lock
}

need_clang_tools() {
  [[ "$(clang-tidy --version 2>/dev/null)" == *"version 22."* ]] && return
  conda_prefix clang-tools-22 "install clang-format and clang-tidy 22, or micromamba" clang-tools=22
  export PATH="$CACHE/clang-tools-22/bin:$PATH"
}

need_glslang() {
  have glslangValidator && return
  conda_prefix glslang-16 "install glslang, or micromamba" glslang=16
  export PATH="$PATH:$CACHE/glslang-16/bin"
}

# Sets CHROMIUM to a browser that is already there, else to one that it installs.
need_chromium() {
  local name
  for name in "${CHROMIUM:-chromium}" chromium-browser google-chrome \
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
    have "$name" && CHROMIUM="$(command -v "$name")" && export CHROMIUM && return
  done
  say "Installing Chromium"
  if have apt-get && [ "$(id -u)" = 0 ]; then
    apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium fonts-noto-cjk >&2
    CHROMIUM="$(command -v chromium)"
  else
    playwright-core install --no-shell chromium >&2 || fail "install Chromium, or set CHROMIUM to its path"
    CHROMIUM="$(node -p 'require("playwright-core").chromium.executablePath()')"
  fi
  export CHROMIUM
}

# compile NAME TYPE [TARGET...]: builds the C++ in build/NAME, as CMake build type TYPE.
compile() {
  local folder="build/$1" type="$2"
  shift 2
  if [ ! -e "$folder/compile_commands.json" ]; then
    say "Configuring $folder (a new Emscripten also builds its libraries once, which takes a few minutes)"
    have ninja && export CMAKE_GENERATOR=Ninja
    emcmake cmake -S . -B "$folder" -DCMAKE_BUILD_TYPE="$type" --log-level=WARNING
  fi
  cmake --build "$folder" --parallel "$(getconf _NPROCESSORS_ONLN)" ${1:+--target "$@"}
}

need_emscripten
need_packages
