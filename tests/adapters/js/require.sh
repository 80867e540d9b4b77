# Source this. It ends the script with status 77, which means "skipped", unless Node and the packages are there.
adapters=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
if ! command -v node >/dev/null || [[ ! -f $adapters/../../build-engines/js/installed-lock.json ]]; then
    echo "Node and the JavaScript engines are needed. To install them, run scripts/engines/js."
    exit 77
fi
