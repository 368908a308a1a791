# For other scripts to source, from the top of the checkout.

# Makes sure that cargo can build for these targets. Where rustup cannot add them, conda-forge's Rust goes on the path.
add_targets() {
  local target missing=()
  [ ! -d target/rust ] || export PATH="$PWD/target/rust/bin:$PATH"
  for target; do
    [ -d "$(rustc --print target-libdir --target "$target")" ] || missing+=("$target")
  done
  if [ ${#missing[@]} = 0 ] || { [ ! -d target/rust ] && rustup target add "${missing[@]}" 2>/dev/null; }; then
    return
  elif ! command -v micromamba >/dev/null; then
    echo "error: \`rustup target add ${missing[*]}\` failed. Mend that, or install micromamba to use conda-forge's Rust." >&2
    exit 1
  fi
  micromamba "$([ -d target/rust ] && echo install || echo create)" --quiet --yes --prefix "$PWD/target/rust" \
    --channel conda-forge "rust>=1.95" "${missing[@]/#/rust-std-}"
  export PATH="$PWD/target/rust/bin:$PATH"
}

# SQLite is written in C, and only clang compiles that to WebAssembly. Apple's own clang does not.
add_clang() {
  [ ! -d target/clang ] || export PATH="$PWD/target/clang/bin:$PATH"
  if [[ $(clang --print-targets 2>/dev/null) = *wasm32* ]]; then
    return
  elif [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends clang llvm >/dev/null
  elif command -v micromamba >/dev/null; then
    micromamba create --quiet --yes --prefix "$PWD/target/clang" --channel conda-forge clang llvm-tools
    export PATH="$PWD/target/clang/bin:$PATH"
  else
    echo "error: the site needs clang with its WebAssembly target. Install clang and llvm (on a Mac: brew install llvm)." >&2
    exit 1
  fi
}
