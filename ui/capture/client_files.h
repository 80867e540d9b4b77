#pragma once

#include "core/base/diagnostic.h"
#include "ui/capture/engine_clients.h"

#include <QDir>

#include <optional>

namespace broadscope::ui {

/// One built-in file of a client.
struct ClientFile {
    QString path;  ///< Relative to the user's project.
    QByteArray bytes;
};

std::vector<ClientFile> filesOf(const EngineClient& client);

/// Returns the paths at which the project already has something other than these files.
QStringList differingFiles(const std::vector<ClientFile>& files, const QDir& project);

/// Writes the files into a project, replacing any that differ.
[[nodiscard]] std::optional<Diagnostic> saveClientFiles(const std::vector<ClientFile>& files, const QDir& project);

}  // namespace broadscope::ui
