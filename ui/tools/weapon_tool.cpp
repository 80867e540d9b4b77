#include "ui/tools/weapon_tool.h"

#include "ui/canvas/picking.h"
#include "ui/document/document.h"
#include "ui/playback/playback.h"
#include "ui/state/level_editor.h"
#include "ui/state/status_messages.h"
#include "ui/theme/wording.h"

namespace broadscope::ui {

std::unique_ptr<Gesture> WeaponTool::press(const Pointer& pointer)
{
    const auto give = [this, owner = ownerAt(pointer.camera, pointer.screen), at = settings().snap.point(pointer)] {
        giveWeapon(document(), editor(), messages(), owner, at);
    };
    auto gesture = std::make_unique<EditGesture>(document(), playback(), QString(), [](const Pointer& /*pointer*/) {});
    gesture->onClick(give);
    return gesture;
}

void WeaponTool::paint(const Painting& painting) const
{
    if (!painting.focus.pointer) return;
    const std::optional<Key> owner = ownerAt(painting.camera, *painting.focus.pointer);
    const std::vector<Weapon>& weapons = document().setup().weapons;
    const bool armed = owner && std::ranges::find(weapons, owner, &Weapon::owner) != weapons.end();
    const QString offer = armed ? QObject::tr("Give %1 another weapon") : QObject::tr("Give %1 a weapon");
    const QString text = owner ? offer.arg(qs(document().level().idOf(*owner))) : QObject::tr("Place a weapon here");
    painting.label(*painting.focus.pointer + QPointF(14, 32), text, painting.theme.accent);
}

std::optional<Key> WeaponTool::ownerAt(const Camera& camera, QPointF point) const
{
    for (const Identity item : pickAt(*playback().frame(), camera, point)) {
        if (document().level().find(item.key) != nullptr) return item.key;
    }
    return std::nullopt;
}

void giveWeapon(Document& document, LevelEditor& editor, StatusMessages& messages, std::optional<Key> owner, Vec2 at)
{
    const std::size_t before = document.setup().weapons.size();
    editor.add(QObject::tr("Add weapon"), addWeapon(document.level(), owner, at));
    if (document.setup().weapons.size() == before) return;
    const Weapon& weapon = document.setup().weapons.back();
    const QString how = weapon.trigger.every == 0 ? QObject::tr("Space fires %1 while playing.")
                                                  : QObject::tr("%1 fires by itself while playing.");
    messages.show(how.arg(qs(weapon.id)));
}

}  // namespace broadscope::ui
