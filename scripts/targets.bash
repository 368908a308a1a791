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

# Installs a program from Debian's packages or else conda-forge's: its name, then the two lists of packages.
add_program() {
  if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends $2 >/dev/null
  elif command -v micromamba >/dev/null; then
    micromamba create --quiet --yes --prefix "$PWD/target/tools/$1" --channel conda-forge $3
  else
    echo "error: $1 is missing, or will not do. Install it (Debian: apt install $2; Mac: brew install llvm xz)." >&2
    exit 1
  fi
}
