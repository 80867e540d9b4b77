#include "ui/document/saving.h"

#include <QSaveFile>

#include <cerrno>

namespace broadscope::ui {

std::optional<Diagnostic> saveAtomically(const QString& path, std::string_view bytes)
{
    return saveStream(path, [bytes](const ByteSink& sink) {
        sink(bytes);
        return std::nullopt;
    });
}

std::optional<Diagnostic> saveStream(const QString& path,
                                     const std::function<std::optional<Diagnostic>(const ByteSink&)>& write)
{
    QSaveFile file(path);
    const auto failure = [&](const QString& why) {
        return Diagnostic{path.toStdString(), {}, "cannot be written: " + why.toStdString()};
    };
    if (!file.open(QIODevice::WriteOnly)) return failure(file.errorString());
    std::optional<Diagnostic> trouble;
    std::optional<Diagnostic> refusal = write([&](std::string_view bytes) {
        if (file.write(bytes.data(), std::ssize(bytes)) != std::ssize(bytes)) trouble = failure(qt_error_string(errno));
        return !trouble;
    });
    if (trouble || refusal) return trouble ? trouble : refusal;
    // Flushed here, because commit does not notice a full disk when it flushes the last of the buffer itself.
    if (!file.flush()) return failure(qt_error_string(errno));
    return file.commit() ? std::nullopt : std::optional(failure(file.errorString()));
}

}  // namespace broadscope::ui
