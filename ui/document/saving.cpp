#include "ui/document/saving.h"

#include <QSaveFile>

#include <cerrno>

namespace broadscope::ui {

std::optional<Diagnostic> saveAtomically(const QString& path, std::string_view bytes)
{
    QSaveFile file(path);
    const auto size = static_cast<qint64>(bytes.size());
    // Flushed here, because commit does not notice a full disk when it flushes the last of the buffer itself.
    const auto failure = [&](const QString& why) {
        return Diagnostic{path.toStdString(), {}, "cannot be written: " + why.toStdString()};
    };
    if (!file.open(QIODevice::WriteOnly)) return failure(file.errorString());
    if (file.write(bytes.data(), size) != size || !file.flush()) return failure(qt_error_string(errno));
    return file.commit() ? std::nullopt : std::optional(failure(file.errorString()));
}

}  // namespace broadscope::ui
