#pragma once

#include <QFile>

#include <optional>

namespace broadscope::ui {

/// Returns all of a small file or a built-in resource, or nothing if it cannot be opened.
inline std::optional<QByteArray> contentAt(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? std::optional(file.readAll()) : std::nullopt;
}

}  // namespace broadscope::ui
