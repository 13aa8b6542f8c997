# shellcheck shell=bash
# Set-up shared by the scripts: system packages and the build. It talks on standard error only.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)
build=${GRADER_BUILD:-$root/build}

# Debian's own, for which its python3-* packages are installed.
# shellcheck disable=SC2034
python=/usr/bin/python3

say() { printf 'grader: %s\n' "$*" >&2; }

die() {
    say "$@"
    exit 3
}

# packages_in GROUP...: the Debian packages that scripts/packages.txt lists for those groups.
packages_in() {
    local group packages wanted
    while read -r group packages; do
        for wanted in "$@"; do
            [[ $group != "$wanted" ]] || tr -s ' ' '\n' <<<"$packages"
        done
    done <"$root/scripts/packages.txt"
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

has_apt() { command -v dpkg-query >/dev/null && command -v apt-get >/dev/null; }

# install_packages GROUP...: installs those that are missing. Without apt it does nothing.
install_packages() {
    has_apt || return 0
    local wanted missing
    mapfile -t wanted < <(packages_in "$@")
    mapfile -t missing < <(comm -23 <(printf '%s\n' "${wanted[@]}" | sort -u) \
        <(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "${wanted[@]}" 2>/dev/null | sed -n 's/^installed //p' | sort -u))
    ((${#missing[@]} > 0)) || return 0
    local by_hand="as root, run: apt-get update && apt-get install ${missing[*]}"
    if ((EUID == 0)); then
        say "installing ${missing[*]}"
    elif command -v sudo >/dev/null; then
        say "installing with sudo: ${missing[*]}"
        sudo true || die "packages are missing and sudo was refused; $by_hand"
    else
        die "packages are missing and there is no sudo; $by_hand"
    fi
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 -o Dpkg::Use-Pty=0)
    as_root "${apt[@]}" update >&2 </dev/null || say "the package lists could not be updated; trying those at hand"
    as_root "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null </dev/null ||
        die "the packages could not be installed; $by_hand"
}

# One compiler for each CPU, as far as there is 1 GiB of free memory for each.
build_jobs() {
    local cpus gibibytes
    cpus=$(nproc)
    gibibytes=$(awk '/^MemAvailable:/ { print int($2 / 1048576) }' /proc/meminfo)
    echo $((gibibytes < 1 ? 1 : gibibytes < cpus ? gibibytes : cpus))
}

# configure [CMAKE OPTIONS...]
configure() {
    local log
    if [[ -f $build/CMakeCache.txt ]] && ! grep -qxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$build/CMakeCache.txt"; then
        rm -f "$build/CMakeCache.txt" # The checkout has moved.
    fi
    log=$(cmake -S "$root" -B "$build" -G Ninja "$@" 2>&1) && return
    printf '%s\n' "$log" >&2
    has_apt && die "the build could not be configured"
    die "this is not Debian or Ubuntu, so install its equivalents of these by hand: $(packages_in build | xargs)"
}

# With the flags that Debian gives its own packages, less the debugging information that the package drops.
configure_package() {
    local flags=(env DEB_BUILD_MAINT_OPTIONS=hardening=+all DEB_CXXFLAGS_MAINT_STRIP=-g dpkg-buildflags --get)
    mkdir -p "$build"
    configure -DCMAKE_BUILD_TYPE=None -DGRADER_WERROR=OFF -DGRADER_STATIC_LINK=-static-pie \
        -DCMAKE_CXX_FLAGS="$("${flags[@]}" CPPFLAGS) $("${flags[@]}" CXXFLAGS) -frecord-gcc-switches" \
        -DCMAKE_EXE_LINKER_FLAGS="$("${flags[@]}" LDFLAGS)"
}

# build_targets TARGET...: one build at a time, however many scripts start together.
build_targets() {
    flock "$build" ninja -C "$build" -j "$(build_jobs)" "$@" >&2 </dev/null || die "the build failed"
}

# changed_sources FIND_ARGUMENTS...: those changed since the last build. It goes by the time of the last change of
# status, which, unlike the time of modification, `cp -p`, `mv` and `tar` cannot set back.
changed_sources() {
    find "$root/CMakeLists.txt" "$root/grader" "$root/scripts/packages.txt" -name e2e -prune -o -name bench -prune -o \
        -cnewer "$build/built" "$@"
}

product_is_stale() {
    [[ ! -x $build/bin/grader || ! -e $build/built || $(readlink "$build/share/grader/problems") != "$root/problems" ]] ||
        [[ -n $(changed_sources -print -quit) ]]
}

build_product() {
    product_is_stale || return 0
    install_packages build
    mkdir -p "$build" || true
    [[ -w $build ]] || die "cannot write to $build; set GRADER_BUILD to a folder of your own"
    say "building in $build"
    local lock
    exec {lock}>"$build/set-up.lock"
    flock "$lock"
    # ninja goes by the time of modification, so a changed file with an old one gets a new one.
    if [[ -e $build/built ]] && ! changed_sources -type f ! -newer "$build/built" -exec touch -c {} +; then
        rm -rf "$build/grader"
    fi
    touch "$build/building"
    configure
    flock "$build" ninja -C "$build" -t cleandead >/dev/null
    build_targets all
    mv "$build/building" "$build/built"
    exec {lock}>&-
}

# build_with_tests TARGET...
build_with_tests() {
    build_product
    grep -qx 'GRADER_TESTS:BOOL=ON' "$build/CMakeCache.txt" || configure -DGRADER_TESTS=ON
    build_targets all "$@"
}
