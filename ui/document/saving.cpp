#include "ui/document/saving.h"

#include "ui/theme/wording.h"

#include <QFile>
#include <QSaveFile>

namespace broadscope::ui {
namespace {

Diagnostic writeError(const QFileDevice& file, const QString& why)
{
    return {file.fileName().toStdString(), {}, "cannot be written: " + why.toStdString()};
}

std::optional<Diagnostic> openAndFill(QFileDevice& file, const ContentWriter& write)
{
    if (!file.open(QIODevice::WriteOnly)) return writeError(file, file.errorString());
    std::optional<Diagnostic> fileError;
    std::optional<Diagnostic> contentError = write([&](std::string_view bytes) {
        if (file.write(bytes.data(), std::ssize(bytes)) != std::ssize(bytes))
            fileError = writeError(file, qt_error_string());
        return !fileError;
    });
    if (fileError || contentError) return fileError ? fileError : contentError;
    // QSaveFile::commit does not notice a full disk when it flushes the buffer itself.
    return file.flush() ? std::nullopt : std::optional(writeError(file, qt_error_string()));
}

}  // namespace

std::optional<Diagnostic> saveFile(const OutputFile& output, const ContentWriter& write)
{
    if (std::optional<Diagnostic> error = checkOverwrite(output)) return error;
    // QSaveFile would put a regular file in the place of a pipe or a device.
    if (std::error_code ignored; std::filesystem::is_other(output.path, ignored)) {
        QFile stream(qPath(output.path));
        return openAndFill(stream, write);
    }
    QSaveFile file(qPath(output.path));
    if (std::optional<Diagnostic> error = openAndFill(file, write)) return error;
    return file.commit() ? std::nullopt : std::optional(writeError(file, file.errorString()));
}

std::optional<Diagnostic> saveFile(const OutputFile& output, std::string_view bytes)
{
    return saveFile(output, [bytes](const ByteSink& sink) {
        sink(bytes);
        return std::nullopt;
    });
}

}  // namespace broadscope::ui
