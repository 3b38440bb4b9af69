# shellcheck shell=bash
# Runs the commands for the services, and builds what they need. The launcher sources this, and calls control.

# shellcheck source=scripts/toolchain.sh
source "$root/scripts/toolchain.sh"

services=(orchestrator proposer syntax-checker verifier profitability instantiator)

# is_built PART: whether the last build of the part, clients or services, is of the sources as they are now.
is_built() {
  [[ -e $state/$1/started ]] &&
    [[ -z $(find "$root"/pom.xml "$root"/{core,llm-client,cli,contracts,control,services} -name target -prune -o \
      -name test -prune -o -type f -cnewer "$state/$1/started" -print -quit) ]]
}

# build_part PART: each build has a folder of its own, so that running services keep their files through the next.
build_part() {
  is_built "$1" && return
  need_maven || return
  say "building the $1 (only after sources change)"
  local folder projects=control name old
  folder=$(mktemp -d "$state/$1-XXXXXX") && touch "$folder/started" || return
  [[ $1 == services ]] && projects=$(printf 'services/%s,' "${services[@]}")
  if ! (cd "$root" && mvn --batch-mode --quiet -Dlauncher -Dmaven.test.skip --projects "${projects%,}" --also-make package </dev/null >&2); then
    rm -rf "$folder"
    say "the build failed"
    return 1
  fi
  if [[ $1 == services ]]; then
    for name in "${services[@]}"; do
      mv "$root/services/$name/target/launcher/quarkus-app" "$folder/$name" || return
    done
  else
    mv "$root/control/target/launcher/lib" "$folder/lib" && cp "$root"/control/target/launcher/*.jar "$folder/lib" || return
  fi
  ln -sfn "$folder" "$state/$1"
  [[ -n $(ls "$state/stack/running" 2>/dev/null) ]] && return
  for old in "$state/$1"-*; do
    [[ $old == "$folder" ]] || rm -rf "$old"
  done
}

control() {
  [[ -e $root/pom.xml ]] || { say "'$1' needs Foldsmith's sources: this archive has only the command line"; exit 1; }
  need_java || exit 1
  # Stopping must work while the sources don't build.
  [[ $1 == down && -e $state/clients ]] || locked build build_part clients || exit 1
  if [[ $1 == up && ! " $* " =~ \ (-h|--help)\  ]]; then
    need_mongod && locked build build_part services || exit 1
    need_llvm || say "going on: costs are measured with an older LLVM if there is one, else counted in instructions"
  fi
  [[ ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} =~ ^(C|POSIX)$ ]] && export LC_ALL=C.UTF-8
  [[ ${ALIVE_TV:-} == */* ]] && ALIVE_TV=$(readlink -f "$ALIVE_TV")
  exec "$JAVA_HOME/bin/java" "${jvm_options[@]}" -XX:TieredStopAtLevel=1 "-Dfoldsmith.stack=$state/stack" \
    "-Dfoldsmith.services=$(readlink -f "$state/services")" -cp "$(readlink -f "$state/clients")/lib/*" \
    dev.foldsmith.control.Control "$@"
}
