#include "ui/document/demos.h"

#include "core/formats/load_level.h"
#include "core/level/generated_scene.h"
#include "ui/theme/file_content.h"
#include "ui/theme/wording.h"

#include <QObject>

#include <stdexcept>

namespace broadscope::ui {

constexpr const char* generatedSwarm = "swarm";

std::vector<Demo> demos()
{
    return {
        {"platform-shooter", QObject::tr("Platform shooter"),
         QObject::tr(
             "Arrows run and jump, Space fires. Hover over an object to see its potential collision list (PCL).")},
        {"asteroid-field", QObject::tr("Asteroid field"),
         QObject::tr("Arrows fly, Space fires. The world wraps: hover over a node at the edge to see its PCL reach the "
                     "far side.")},
        {"bullet-storm", QObject::tr("Bullet storm"),
         QObject::tr("Arrows dodge, Space fires. Choose another PCL setting, or switch off a filter, and watch the "
                     "test counts.")},
        {"pinball", QObject::tr("Pinball"),
         QObject::tr("The table plays itself. Drag a bumper, or pause and ask Why? about a ball and the curved wall.")},
        {"rolling-hills", QObject::tr("Rolling hills"),
         QObject::tr("Arrows run and jump, Space fires. Walk up the slopes, and jump through the ledges from below.")},
        {generatedSwarm, QObject::tr("Swarm of 100,000"),
         QObject::tr(
             "All 100,000 objects move, and every pair is found on every frame. Zoom in with the wheel to see them.")}};
}

Demo exampleOf(FaultKind fault)
{
    const QString name = qs(nameOf(fault));
    return {"faults/" + name, name, QObject::tr("Watch for the red ring, or click the finding in the Findings panel.")};
}

Level bundledLevel(const QString& name)
{
    if (name == generatedSwarm) {
        Level level = generateScene(SceneKind::Swarm, 100'000).asLevel();
        level.setup.broadPhase.strategy = Strategy::Packed;
        return level;
    }
    const std::string bytes = contentAt(":/levels/" + name + ".json").value_or(QByteArray()).toStdString();
    Result<LoadedLevel> loaded = parseLevel(bytes, name.toStdString());
    if (!loaded) throw std::logic_error(loaded.error().text());
    return std::move(loaded->level);
}

}  // namespace broadscope::ui
