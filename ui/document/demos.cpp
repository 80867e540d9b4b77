#include "ui/document/demos.h"

#include "core/formats/load_level.h"
#include "ui/theme/wording.h"

#include <QFile>
#include <QObject>

#include <stdexcept>

namespace broadscope::ui {

std::vector<Demo> demos()
{
    return {
        {"platform-shooter", QObject::tr("Platform shooter"),
         QObject::tr("Arrows run and jump, Space fires. Hover anything for its PCL; click a matrix cell to flip it.")},
        {"asteroid-field", QObject::tr("Asteroid field"),
         QObject::tr(
             "Arrows fly, Space fires. The world wraps: hover a node at the edge and see its PCL cross the seam.")},
        {"bullet-storm", QObject::tr("Bullet storm"),
         QObject::tr("Arrows dodge, Space fires. Try another PCL rung, or switch off a filter, and watch the work.")}};
}

Demo exampleOf(FaultKind fault)
{
    const QString name = qs(nameOf(fault));
    return {"faults/" + name, name, QObject::tr("Watch for the red ring, or click the finding in the Findings panel.")};
}

Level bundledLevel(const QString& name)
{
    QFile file(":/levels/" + name + ".json");
    const std::string bytes = file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : std::string();
    Result<LoadedLevel> loaded = parseLevel(bytes, name.toStdString());
    if (!loaded) throw std::logic_error(loaded.error().text());
    return std::move(loaded->level);
}

}  // namespace broadscope::ui
