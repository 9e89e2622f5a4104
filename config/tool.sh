# Sourced by bin/simulate and bin/chaos.
# run_tool MODULE JAVA_OPTIONS... -- ARGUMENTS... builds that module of the checkout, and runs its Main.
run_tool() {
  local module=$1 home output options=()
  shift
  while [ "$1" != -- ]; do options+=("$1"); shift; done
  shift
  home=$(CDPATH='' cd -- "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
  echo "Building $module." >&2
  if ! output=$(cd "$home" && mvn --quiet --batch-mode -Dquick -Dmaven.test.skip=true --projects "$module" --also-make package 2>&1 </dev/null); then
    sed $'s/\e\\[[0-9;]*m//g' <<<"$output" >&2
    echo "The build failed." >&2
    exit 1
  fi
  exec "${JAVA_HOME:+$JAVA_HOME/bin/}java" --enable-native-access=ALL-UNNAMED ${options[@]+"${options[@]}"} \
    -cp "$home/$module/target/classes:$(cat "$home/$module/target/classpath")" "io.winnow.$module.Main" "$@"
}
