# Sourced by the other scripts: goes to the repository's root and installs what is missing.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

packages=(
    build-essential pkg-config libasound2-dev
    xvfb xauth libgl1 libegl1 libgl1-mesa-dri libglx-mesa0
    libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2 libx11-xcb1
)
rust_version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)

install_packages() {
    local missing=() as_root=() package
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

if command -v apt-get >/dev/null; then
    install_packages "${packages[@]}"
fi

PATH="$PATH:${CARGO_HOME:-$HOME/.cargo}/bin"
if ! command -v cargo >/dev/null; then
    # Debian's own Rust is too old for the engine.
    install_packages curl ca-certificates
    echo "Installing Rust $rust_version with rustup" >&2
    curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs |
        sh -s -- -y --no-modify-path --default-toolchain "$rust_version"
fi

has_display() {
    [[ $(uname) != Linux || -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]]
}

# With no screen and no speakers.
under_xvfb() {
    env -u WAYLAND_DISPLAY ALSA_CONFIG_PATH=/dev/null \
        xvfb-run --auto-servernum --server-args '-screen 0 1280x720x24' "$@"
}
