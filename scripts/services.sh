# shellcheck shell=bash
# Runs the commands for the services, and builds what they need. The launcher sources this, and calls control.

# shellcheck source=scripts/toolchain.sh
source "$root/scripts/toolchain.sh"

services=(orchestrator proposer syntax-checker verifier profitability instantiator)

# is_built PART: whether the last build of the part, clients or services, is of this folder as it is now.
is_built() {
  local sources=("$root"/{lib,clients,services})
  [[ -e $root/pom.xml ]] && sources=("$root"/pom.xml "$root"/{core,asm,llm-client,cli,contracts,control,services})
  [[ -e $state/$1/started && $(<"$state/$1/started") == "$root" ]] &&
    [[ -z $(find "${sources[@]}" -name target -prune -o -name test -prune -o -type f -cnewer "$state/$1/started" -print -quit) ]]
}

# compile_part PART DIR: leaves the clients' jars in DIR/lib, or each service in a folder of its name.
compile_part() {
  need_maven || return
  say "building the $1 (only after sources change)"
  local projects=control name
  [[ $1 == services ]] && projects=$(printf 'services/%s,' "${services[@]}")
  (cd "$root" && mvn --batch-mode --quiet -Dlauncher -Dmaven.test.skip --projects "${projects%,}" --also-make package </dev/null >&2) || return
  if [[ $1 == clients ]]; then
    mv "$root/control/target/launcher/lib" "$2/lib" && cp "$root"/control/target/launcher/*.jar "$2/lib"
    return
  fi
  for name in "${services[@]}"; do
    mv "$root/services/$name/target/launcher/quarkus-app" "$2/$name" || return
  done
}

# unpack_part PART DIR: the same from the archive, which holds each library once.
unpack_part() {
  local name
  if [[ $1 == clients ]]; then
    mkdir "$2/lib" && ln -s "$root"/clients/*.jar "$root"/lib/z3-*.jar "$2/lib"
    return
  fi
  for name in "${services[@]}"; do
    cp -R "$root/services/$name/target/quarkus-app" "$2/$name" && ln -s "$root/services/lib" "$2/$name/lib" || return
  done
}

# build_part PART: each build has a folder of its own, so that running services keep their files through the next.
build_part() {
  is_built "$1" && return
  local folder make=unpack_part old
  [[ -e $root/pom.xml ]] && make=compile_part
  folder=$(mktemp -d "$state/$1-XXXXXX") && printf '%s\n' "$root" >"$folder/started" || return
  if ! "$make" "$1" "$folder"; then
    rm -rf "$folder"
    say "the build failed"
    return 1
  fi
  ln -sfn "$folder" "$state/$1"
  [[ -n $(ls "$state/stack/running" 2>/dev/null) ]] && return
  for old in "$state/$1"-*; do
    [[ $old == "$folder" ]] || rm -rf "$old"
  done
}

control() {
  need_java || exit 1
  # Stopping must work while the sources don't build.
  [[ $1 == down && -e $state/clients ]] || locked build build_part clients || exit 1
  if [[ $1 == up && ! " $* " =~ \ (-h|--help)\  ]]; then
    need_mongod && locked build build_part services || exit 1
    need_llvm || say "going on: costs are measured with an older LLVM if there is one, else counted in instructions"
  fi
  [[ ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} =~ ^(C|POSIX)$ ]] && export LC_ALL=C.UTF-8
  [[ ${ALIVE_TV:-} == */* ]] && ALIVE_TV=$(readlink -f "$ALIVE_TV")
  [[ $1 == mine ]] || jvm_options+=(-XX:TieredStopAtLevel=1)
  # shellcheck disable=SC2086 # FOLDSMITH_JAVA_OPTIONS holds several words.
  exec "$JAVA_HOME/bin/java" "${jvm_options[@]}" ${FOLDSMITH_JAVA_OPTIONS:-} "-Dfoldsmith.stack=$state/stack" \
    "-Dfoldsmith.services=$(readlink -f "$state/services")" -cp "$(readlink -f "$state/clients")/lib/*" \
    dev.foldsmith.control.Control "$@"
}
