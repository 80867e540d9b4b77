#include "app/offscreen.h"

#include "core/formats/map/level_from_map.h"
#include "ui/canvas/sprite_images.h"
#include "ui/playback/run_view.h"
#include "ui/theme/theme.h"

#include <iostream>
#include <set>

namespace broadscope::app {

OffscreenApplication::OffscreenApplication(char* program) : m_program(program)
{
    // Other systems always have a display, and their offscreen platform cannot find the fonts.
#if !defined(Q_OS_WIN) && !defined(Q_OS_MACOS)
    qputenv("QT_QPA_PLATFORM", "offscreen");
#endif
    m_application.emplace(m_argumentCount, &m_program);
    ui::chooseFont();
}

std::shared_ptr<const Art> artOf(const LoadedLevel& loaded)
{
    const std::optional<MapLink>& link = loaded.level.setup.link;
    std::error_code unknown;
    if (loaded.art || !link || !std::filesystem::is_regular_file(link->path(), unknown)) return loaded.art;
    const Result<Map> map = loadMap(link->path(), {link->choices});
    const Result<LoadedLevel> fresh = map ? levelFromMap(*map, link->choices) : map.error();
    return fresh ? fresh->art : nullptr;
}

std::vector<std::filesystem::path> filesBehind(const Input& input, const Art* art)
{
    std::set<std::filesystem::path> files{input.file};
    if (art != nullptr) {
        for (const Art::Sprite& sprite : art->sprites) files.insert(sprite.image);
    }
    return {files.begin(), files.end()};
}

void printArtProblems(const Input& input, const Art* art)
{
    if (art == nullptr) return;
    const ui::SpriteImages images(*art);
    for (const QString& problem : images.problems)
        std::cerr << "note: " << input.file << ": " << problem.toStdString() << '\n';
}

ui::RunCopy runOf(const Input& input, const LoadedLevel* loaded)
{
    if (loaded != nullptr) return ui::RunCopy::ofLevel(loaded->level);
    return {.trace = std::make_shared<const ui::TraceSource>(ui::TraceSource{input.file})};
}

}  // namespace broadscope::app
