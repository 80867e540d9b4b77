#include "app/input_frames.h"
#include "core/analysis/finding_log.h"
#include "core/base/text.h"
#include "core/files/output_file.h"
#include "core/frame/captions.h"
#include "core/history/object_tracks.h"
#include "core/sim/frame_recorder.h"
#include "ui/canvas/art_painter.h"
#include "ui/canvas/game_framing.h"
#include "ui/overlays/overlays.h"
#include "ui/overlays/picture.h"
#include "ui/theme/wording.h"

#include <QGuiApplication>

#include <set>

namespace broadscope::app {
namespace {

Result<std::vector<ui::Overlay>> overlaysNamed(const std::optional<std::vector<std::string>>& names)
{
    std::vector<ui::Overlay> overlays = ui::standardOverlays();
    if (!names) return overlays;
    QStringList known;
    for (ui::Overlay& overlay : overlays) {
        if (overlay.showing == ui::Overlay::Showing::Always) continue;
        const bool wanted =
            std::ranges::count(*names, overlay.name.toStdString()) + std::ranges::count(*names, "all") > 0;
        overlay.showing = wanted ? ui::Overlay::Showing::On : ui::Overlay::Showing::Off;
        if (!known.contains(overlay.name)) known << overlay.name;
    }
    known << "all"
          << "none";
    for (const std::string& name : *names) {
        if (!known.contains(ui::qs(name)))
            return Diagnostic{{}, "--overlays", inQuotes(name) + " is not one of " + known.join(", ").toStdString()};
    }
    return overlays;
}

struct Still {
    FramePtr frame;
    std::vector<Finding> findings;
    std::shared_ptr<const Art> art;
    ObjectTracks tracks;
};

/// Only the last few frames leave findings on the picture, so only they are audited.
constexpr FrameNumber framesAudited = 8;

/// Returns the tiles of the map that a level is, or was imported from. It is null if there are none.
std::shared_ptr<const Art> artOf(const LoadedLevel& loaded)
{
    const std::optional<MapLink>& link = loaded.level.setup.link;
    std::error_code unknown;
    if (loaded.art || !link || !std::filesystem::is_regular_file(link->path(), unknown)) return loaded.art;
    const Result<Map> map = loadMap(link->path(), {link->choices});
    return map ? map->art : nullptr;
}

/// Returns the lag of a version 2 trace, and nothing for any other input. A pipe is not looked into, because it can be
/// read only once.
std::optional<Frames> engineLagOf(const Input& input, InputFrames& frames)
{
    std::error_code unknown;
    if (frames.level() != nullptr || !std::filesystem::is_regular_file(input.file, unknown)) return std::nullopt;
    const Result<FramePtr> first = frames.stream().frames->next({});
    return first && *first && (*first)->engine ? std::optional((*first)->rules->lag) : std::nullopt;
}

/// Reads a frame of a version 2 trace, with the trails that lead to it. Its findings can begin long before it, and can
/// take 30 frames and the lag to be confirmed.
std::optional<Still> stillOfEngine(InputFrames& frames, FrameNumber number, Frames lag)
{
    Still still;
    const std::optional<RunCheck> check = frames.read({number - 600, number + 31 + lag}, [&](const FramePtr& frame) {
        if (frame->engine && frame->number <= number && frame->number > number - ObjectTracks::longTrail)
            still.tracks.add(*frame);
        if (frame->number == number) still.frame = frame;
        return true;
    });
    if (!check) return std::nullopt;
    if (!still.frame) {
        // The search fails too, and prints why the trace lacks the frame.
        frames.silenceWarnings();
        static_cast<void>(frames.find(number));
        return std::nullopt;
    }
    still.findings = check->log.findings();
    return still;
}

/// Returns the objects that have this id, or else this name.
std::vector<Identity> objectsToSelect(const Frame& frame, const std::string& wanted)
{
    std::vector<Identity> byId;
    std::vector<Identity> byName;
    for (Slot slot = 0; slot < frame.objects.size() && !wanted.empty(); ++slot) {
        const FrameObject& object = frame.objects[slot];
        if (!object.isPresent()) continue;
        if (frame.nameOf(object.identity) == wanted) byId.push_back(object.identity);
        if (captionOf(frame, slot) == wanted) byName.push_back(object.identity);
    }
    std::ranges::sort(byName);
    return byId.empty() ? byName : byId;
}

std::optional<Still> stillOf(const Input& input, FrameNumber number)
{
    std::optional<InputFrames> frames = InputFrames::open(input);
    if (!frames) return std::nullopt;
    if (const std::optional<Frames> lag = engineLagOf(input, *frames)) return stillOfEngine(*frames, number, *lag);
    std::shared_ptr<const Art> art = frames->level() != nullptr ? artOf(*frames->level()) : nullptr;
    const std::optional<InputFrames::Found> found = frames->find(number, framesAudited);
    if (!found) return std::nullopt;
    return Still{found->frame, found->around.log.findings(), std::move(art)};
}

/// Returns the image files that a map's tiles are drawn from.
std::vector<std::filesystem::path> imagesOf(const Art* art)
{
    if (art == nullptr) return {};
    std::set<std::filesystem::path> images;
    for (const Art::Sprite& sprite : art->sprites) images.insert(sprite.image);
    return {images.begin(), images.end()};
}

}  // namespace

Exit RenderCommand::execute(char* program) const
{
    const Result<std::vector<ui::Overlay>> shown = overlaysNamed(overlays);
    if (!shown) return refuse(shown.error());
    const std::string ending = lowerCase(std::filesystem::path(output).extension().string());
    if (ending != ".png" && ending != ".svg")
        return refuse({output, {}, "the picture's name must end in .png or .svg"});
    if (const auto error = checkOverwrite({output, FileKind::Picture, {input.file}})) return refuse(*error);
    std::optional<Still> still = stillOf(input, frame);
    if (!still) return Exit::BadInput;

    if (const auto error = checkOverwrite({output, FileKind::Picture, imagesOf(still->art.get())}))
        return refuse(*error);
    const FramePtr& picture = still->frame;
    std::vector<Finding>& findings = still->findings;
    std::erase_if(findings, [this](const Finding& finding) { return !finding.isOn(frame); });

    const std::vector<Identity> selection = objectsToSelect(*picture, select);
    if (!select.empty() && selection.empty())
        return refuse(
            {input.file, "--select", "frame " + std::to_string(frame) + " has no object " + inQuotes(select)});

    // Text needs an application, but no display.
    qputenv("QT_QPA_PLATFORM", "offscreen");
    int argumentCount = 1;
    const QGuiApplication application(argumentCount, &program);
    ui::chooseFont();
    ui::Camera camera;
    camera.resize(QSize(width, height));
    camera.setMagnification(ui::magnificationFor(*picture));
    camera.frame(ui::extentOf(*picture), ui::Camera::mostZoom * camera.magnification());
    const ui::Theme& theme = light ? ui::Theme::lightTheme() : ui::Theme::darkTheme();
    const std::shared_ptr<ui::ArtPainter> art = ui::ArtPainter::of(still->art);
    const std::vector<Trail> trails = still->tracks.trailsOn(*picture, selection);
    const ui::Focus focus{.selection = selection, .findings = findings, .art = art.get(), .trails = trails};
    const auto error = ui::Picture{*picture, camera, theme, *shown, focus}.save(ui::qPath(output));
    return error ? refuse(*error) : Exit::Fine;
}

}  // namespace broadscope::app
