#pragma once

#include "core/level/level_object.h"

#include <QCoreApplication>
#include <QFormLayout>
#include <QWidget>

namespace broadscope::ui {

/// Shows where in its map an object came from, and its custom properties there. They are edited in the map.
class SourceView : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(SourceView)

public:
    SourceView();

    /// With null, or an object that is not from a map, it shows nothing.
    void display(const LevelObject* object);

private:
    void addFact(const QString& name, const QString& value);

    QFormLayout* m_rows;
    std::optional<Source> m_source;
    std::optional<Guessed> m_guessed;
};

}  // namespace broadscope::ui
