# shellcheck shell=bash
# Finds the programs that Foldsmith needs, and installs the missing ones under .foldsmith/tools.
# Source it and call need_java, need_maven, need_llvm, need_compilers or need_mongod. Each sets JAVA_HOME or PATH, or
# says what to install and fails. All messages go to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
state=${FOLDSMITH_STATE:-$root/.foldsmith}

say() { printf 'foldsmith: %s\n' "$*" >&2; }

# locked NAME COMMAND...: runs the command while no other process holds the lock. A dead holder's lock is taken over.
locked() (
  lock=$state/$1.lock
  shift
  mkdir -p "$state" && [[ -w $state ]] || { say "cannot write to $state: name another folder in FOLDSMITH_STATE"; exit 1; }
  until ln -s "$$" "$lock" 2>/dev/null; do
    if holder=$(readlink "$lock") && ! kill -0 "$holder" 2>/dev/null && [[ $(readlink "$lock") == "$holder" ]]; then
      rm -f "$lock"
    fi
    sleep 0.2
  done
  trap 'rm -f "$lock"' EXIT
  "$@"
)

# conda_install PACKAGE [OPTION...]: installs the pinned version into a prefix of its own.
conda_install() {
  local package=$1 prefix=$state/tools/$1 pin conda
  shift
  pin=$(grep "^$package=" "$root/scripts/conda-packages.txt")
  [[ -e $prefix/.$pin ]] && return
  conda=$(type -P micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}" | head -n 1)
  [[ -n $conda ]] || return 1
  say "installing $pin from conda-forge into $prefix"
  rm -rf "$prefix"
  "$conda" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" "$pin" </dev/null >&2 &&
    touch "$prefix/.$pin"
}

# provide PACKAGE REMEDY [OPTION...]: installs the package and puts its programs on PATH, or gives the remedy.
provide() {
  local package=$1 remedy=$2
  shift 2
  if ! locked tools conda_install "$package" "$@"; then
    say "$remedy, or micromamba, with which it is fetched for you"
    return 1
  fi
  export PATH=$state/tools/$package/bin:$PATH
}

need_java() {
  local home on_path
  on_path=$(type -P javac) && on_path=$(readlink -f "$on_path")
  for home in "${JAVA_HOME:-}" "${on_path%/bin/javac}" /usr/lib/jvm/* /Library/Java/JavaVirtualMachines/*/Contents/Home \
    "${HOME:-}"/.sdkman/candidates/java/*; do
    if [[ -x $home/bin/javac ]] && grep -qs '^JAVA_VERSION="25' "$home/release"; then
      export JAVA_HOME=$home
      return
    fi
  done
  provide openjdk "JDK 25 was not found. Install it (Temurin, or Debian's openjdk-25-jdk-headless) and set JAVA_HOME" &&
    export JAVA_HOME=$state/tools/openjdk/lib/jvm
}

# Call need_java first.
need_maven() {
  [[ $(mvn --batch-mode --version 2>/dev/null) =~ Apache\ Maven\ (3\.8\.[6-9]|3\.9|3\.[1-9][0-9]|[4-9]) ]] ||
    provide maven "Maven 3.8.6 or newer was not found. Install it (Debian's maven)" --no-deps
}

need_llvm() {
  local tool
  for tool in llc llvm-mca llvm-dis opt; do
    if ! type -P "$tool-22" >/dev/null && [[ $("$tool" --version 2>/dev/null) != *"LLVM version 22."* ]]; then
      provide llvm-tools "LLVM 22's $tool was not found. Install it (Debian's llvm-22, or Homebrew's llvm@22 on PATH)"
      return
    fi
  done
}

# What reports in C, C++ and Rust are compiled with.
need_compilers() {
  type -P clang-22 >/dev/null || [[ $(clang --version 2>/dev/null) == *"clang version 22."* ]] ||
    provide clangxx "clang 22 was not found. Install it (Debian's clang-22)" || return
  rustc --version >/dev/null 2>&1 || provide rust "rustc was not found. Install Rust with rustup"
}

need_mongod() {
  type -P mongod >/dev/null || provide mongodb "mongod was not found. Install MongoDB 8"
}

# apt_install PACKAGE...: for what the pinned list lacks. Only root on Debian gets it installed.
apt_install() {
  [[ $EUID == 0 ]] && type -P apt-get >/dev/null || return
  say "installing $* with apt-get"
  { apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@"; } </dev/null >&2
}

need_chromium() {
  type -P chromedriver >/dev/null || apt_install chromium-driver fonts-dejavu-core
}

# What an exported pass plugin is laid out, built and checked with.
need_plugin_tools() {
  local llvm=/usr/lib/llvm-22
  [[ -x $llvm/bin/clang++ && -x $llvm/bin/FileCheck && -x $llvm/bin/clang-format && -d $llvm/include/llvm ]] ||
    apt_install clang-22 clang-format-22 llvm-22-dev llvm-22-tools
}

# What the tests of assembly build and run their programs with.
need_emulator() {
  { type -P qemu-aarch64 && type -P ld.lld-22 && type -P llvm-mc-22; } >/dev/null || apt_install qemu-user lld-22 llvm-22
}
