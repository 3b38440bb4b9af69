# shellcheck shell=bash
# Makes the command line ready to start: builds its jars where there are sources, unpacks Z3, and trains the JVM's
# ahead-of-time cache. The launcher sources this, and calls prepare.

# shellcheck source=scripts/toolchain.sh
source "$root/scripts/toolchain.sh"

# compile DIR: leaves the jars in DIR/lib.
compile() {
  if [[ ! -e $root/pom.xml ]]; then
    ln -s "$root/lib" "$1/lib"
    return
  fi
  need_maven || return
  say "building (only after sources change)"
  (cd "$root" && mvn --batch-mode --quiet -Dlauncher -Dmaven.test.skip --projects cli --also-make package </dev/null >&2) &&
    mv "$root/cli/target/launcher/lib" "$1/lib" && cp "$root"/cli/target/launcher/*.jar "$1/lib"
}

# unpack_z3 DIR: Z3's jar unpacks 35 MB at each start, unless a jar before it names a library that is already unpacked.
unpack_z3() (
  case $(uname -s) in Darwin) os=osx library=libz3java.dylib ;; *) os=linux library=libz3java.so ;; esac
  case $(uname -m) in arm64 | aarch64) cpu=aarch64 ;; *) cpu=amd64 ;; esac
  platform=com/microsoft/z3/$os/$cpu
  cd "$1" && "$JAVA_HOME/bin/jar" --extract --file lib/z3-turnkey-*.jar "$platform" || exit
  cat >"$platform/turnkey.xml" <<XML
<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE properties SYSTEM "http://java.sun.com/dtd/properties.dtd">
<properties><entry key="load-commands.0"><![CDATA[$1/$platform/$library]]></entry></properties>
XML
  "$JAVA_HOME/bin/jar" --create --file z3-unpacked.jar "$platform/turnkey.xml"
)

# train DIR: without the cache all works, but starts more slowly.
train() {
  "$JAVA_HOME/bin/java" "${jvm_options[@]}" "-XX:AOTCacheOutput=$1/foldsmith.aot" -cp "$1/z3-unpacked.jar:$1/lib/*" \
    dev.foldsmith.cli.Rehearsal "$1" </dev/null >"$1/training.log" 2>&1 ||
    say "no start-up cache could be made: see $1/training.log"
}

# Each build has a folder of its own, so that a call that is still running keeps its files through the next build.
build() {
  is_fresh && return
  need_java || return
  need_llvm || say "going on: costs are measured with an older LLVM if there is one, else counted in instructions"
  local folder previous old
  folder=$(mktemp -d "$state/build-XXXXXX") && touch "$folder/started" || return
  if ! compile "$folder" || ! unpack_z3 "$folder"; then
    rm -rf "$folder"
    say "the build failed"
    return 1
  fi
  train "$folder"
  printf '%s\n' "$root" "$JAVA_HOME/bin/java" "$folder" >"$folder/places"
  previous=$(readlink "$state/current")
  ln -sfn "$folder" "$state/current"
  for old in "$state"/build-*; do
    [[ $old == "$folder" || $old == "$previous" ]] || rm -rf "$old"
  done
}

# Leaves the client for --llm-url in the current build.
build_client() {
  [[ -e $build/llm ]] && return
  export JAVA_HOME=${java%/bin/java}
  need_maven || return
  say "building the client for --llm-url (only after sources change)"
  local target=$root/llm-client/target/launcher folder
  rm -rf "$target"
  (cd "$root" && mvn --batch-mode --quiet -Dlauncher -Dmaven.test.skip --projects llm-client --also-make package </dev/null >&2) &&
    folder=$(mktemp -d "$build/llm-XXXXXX") && mv "$target"/{client-runner.jar,lib} "$folder" && mv "$folder" "$build/llm"
}

prepare() { locked build build; }
