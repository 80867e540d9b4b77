// Frozen: never edit this file. See README.md.
// Uses the installed engine through the names that version 0.1.0 gave it. The checks are in the headers below, so that
// the engine's headers are compiled only once.
#include "all_headers.h"
#include "base_checks.h"
#include "bullet_checks.h"
#include "grid_checks.h"
#include "packed_checks.h"
#include "value_checks.h"
#include "world_checks.h"

int main()
{
    using namespace frozen;
    for (const auto check : {checkText, checkContainers, checkCrew, checkGeometry, checkInitialisers, checkObjectStore,
                             checkStrategies, checkContacts, checkOwnBroadPhase, checkSearchHooks, checkGrid,
                             checkPclCache, checkPackedParts, checkPackedGroups, checkArmoury, checkWeaponParts})
        check();
    return failures == 0 ? 0 : 1;
}
