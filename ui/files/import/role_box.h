#pragma once

#include "core/level/type_def.h"
#include "ui/theme/wording.h"

#include <QComboBox>

namespace broadscope::ui {

/// Returns a combo box of the roles, in the order of `TypeRole`.
inline QComboBox* makeRoleBox(const QString& accessibleName)
{
    auto* box = new QComboBox;
    box->setAccessibleName(accessibleName);
    box->setMaxVisibleItems(16);
    for (const std::string_view name : namesOf(TypeRole{})) box->addItem(titled(name));
    return box;
}

}  // namespace broadscope::ui
