# Finds a Python that has an engine, for the scripts of the Python adapters. Source it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../../.." && pwd)
export PYTHONPATH=$root/core/capture/client:$root/tests/adapters/python PYTHONDONTWRITEBYTECODE=1
export SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy PYGAME_HIDE_SUPPORT_PROMPT=1

# find_python CODE HINT: sets $python to the first that runs the code, or else prints the hint and exits with 77.
find_python() {
    for python in "$root"/build-engines/pymunk{7,6}/bin/python /usr/bin/python3 python3; do
        "$python" -c "$1" 2>/dev/null && return 0
    done
    echo "$2"
    exit 77
}

find_pymunk() {
    find_python "import pymunk.batch; assert pymunk.version.startswith('$1.')" \
        "pymunk $1 is not installed: run scripts/engines/python, which needs micromamba"
}

find_pygame() {
    find_python "import pygame.sprite" "pygame is not installed (Debian: python3-pygame)"
}
