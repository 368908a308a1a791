# For other scripts to source, from the top of the checkout.

# Makes sure that cargo can build for this target. Where rustup cannot add it, conda-forge's Rust goes on the path.
# Each target has its own copy of that, since the newest version differs from one target to another.
add_target() {
  local prefix=$PWD/target/rust/$1
  if [ ! -x "$prefix/bin/rustc" ]; then
    if [ -d "$(rustc --print target-libdir --target "$1")" ] || rustup target add "$1" 2>/dev/null; then
      return
    elif ! command -v micromamba >/dev/null; then
      echo "error: \`rustup target add $1\` failed. Mend that, or install micromamba to use conda-forge's Rust." >&2
      exit 1
    fi
    micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "rust>=1.94" "rust-std-$1>=1.94"
  fi
  export PATH="$prefix/bin:$PATH"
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
