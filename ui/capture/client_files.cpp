#include "ui/capture/client_files.h"

#include "ui/document/saving.h"
#include "ui/theme/file_content.h"
#include "ui/theme/wording.h"

#include <QDirIterator>

namespace broadscope::ui {

std::vector<ClientFile> filesOf(const EngineClient& client)
{
    const QDir clients(":/core/capture/client");
    std::vector<ClientFile> files;
    for (const QString& name : client.files) {
        if (!name.endsWith('/')) {
            files.push_back({client.folder + name, contentAt(clients.filePath(name)).value()});
            continue;
        }
        const QDir folder(clients.filePath(name));
        for (QDirIterator each(folder.path(), QDir::Files, QDirIterator::Subdirectories); each.hasNext();) {
            const QString path = each.next();
            files.push_back({client.folder + folder.relativeFilePath(path), contentAt(path).value()});
        }
    }
    return files;
}

QStringList differingFiles(const std::vector<ClientFile>& files, const QDir& project)
{
    QStringList paths;
    for (const ClientFile& file : files) {
        if (project.exists(file.path) && contentAt(project.filePath(file.path)) != file.bytes) paths << file.path;
    }
    return paths;
}

std::optional<Diagnostic> saveClientFiles(const std::vector<ClientFile>& files, const QDir& project)
{
    for (const ClientFile& file : files) {
        const QString path = project.filePath(file.path);
        if (contentAt(path) == file.bytes) continue;
        const QString folder = QFileInfo(path).path();
        if (!project.mkpath(folder)) return Diagnostic{folder.toStdString(), {}, "this folder cannot be made"};
        if (auto error = saveFile({.path = stdPath(path), .confirmed = true}, file.bytes.toStdString())) return error;
    }
    return std::nullopt;
}

}  // namespace broadscope::ui
