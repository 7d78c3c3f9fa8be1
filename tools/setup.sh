# shellcheck shell=bash
# Installs packages and builds the project, for tools/run, tools/test and .ci. It writes only to standard error.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")

# LLVM's static libraries need zlib and zstd, which llvm-19-dev does not bring along.
library_packages=(llvm-19-dev zlib1g-dev libzstd-dev libicu-dev libcli11-dev libgtest-dev libgmock-dev libmimalloc-dev
  libpugixml-dev)
build_packages=(g++ cmake ninja-build ccache time python3 "${library_packages[@]}")

has() { command -v "$1" >/dev/null; }

# usage: install_packages PACKAGE...
install_packages() {
  local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=120)
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  echo "Installing ${missing[*]}"
  ((EUID == 0)) || apt=(sudo "${apt[@]}")
  "${apt[@]}" update || true # One broken source of packages need not stop the others from serving.
  if ! "${apt[@]}" install -y --no-install-recommends "${missing[@]}"; then
    echo "Could not install the packages. As root, run: apt-get install ${missing[*]}"
    return 1
  fi
} >&2 </dev/null

# usage: configure FOLDER [CMAKE_OPTION...]
configure() {
  local folder=$root/$1 options=("${@:2}")
  if [[ ! -f $folder/CMakeCache.txt ]]; then
    options+=(-DCMAKE_UNITY_BUILD=ON)
    if has ninja; then options+=(-G Ninja); fi
    if has ccache; then options+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache); fi
  fi
  if ! cmake -S "$root" -B "$folder" "${options[@]}"; then
    echo "funarg needs a C++20 compiler, CMake 3.25, and the development files of LLVM 19 or 22, zlib, zstd, ICU," \
      "CLI11, mimalloc, pugixml and GoogleTest. Debian calls them: ${build_packages[*]}"
    return 1
  fi
} >&2 </dev/null

# usage: build TARGET
# Brings TARGET up to date in build/, in silence if it already is.
build() (
  set -o pipefail
  mkdir -p "$root/build"
  # Both ends of `tools/run dump ... | tools/run run -` come here at once.
  if has flock; then exec 9>"$root/build/.lock" && flock 9; fi
  if has apt-get; then install_packages "${build_packages[@]}"; fi
  [[ -f $root/build/build.ninja || -f $root/build/Makefile ]] || configure build
  cmake --build "$root/build" --target "$1" --parallel "$(nproc)" |
    sed -u '/Re-checking globbed directories/d; /^ninja: no work to do/d'
) >&2 </dev/null

# usage: run_tests FOLDER [CTEST_OPTION...]
run_tests() {
  ctest --test-dir "$root/$1" --parallel "$(nproc)" --output-on-failure --no-tests=error --timeout 600 "${@:2}"
}
