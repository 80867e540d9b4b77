#include "app/flags.h"
#include "app/input_frames.h"
#include "app/offscreen.h"
#include "app/progress_line.h"
#include "core/analysis/finding_log.h"
#include "core/base/text.h"
#include "core/files/output_file.h"
#include "core/frame/captions.h"
#include "core/history/object_tracks.h"
#include "core/sim/frame_recorder.h"
#include "ui/canvas/art_painter.h"
#include "ui/overlays/overlays.h"
#include "ui/overlays/picture.h"
#include "ui/sharing/animation.h"
#include "ui/theme/wording.h"

namespace broadscope::app {
namespace {

Result<std::vector<ui::Overlay>> overlaysNamed(const std::optional<std::vector<std::string>>& names)
{
    if (!names) return ui::standardOverlays();
    QStringList known;
    for (const ui::Overlay& overlay : ui::standardOverlays()) {
        if (overlay.showing != ui::Overlay::Showing::Always && !known.contains(overlay.name)) known << overlay.name;
    }
    QStringList wanted;
    for (const std::string& name : *names) {
        if (name != "all" && name != "none" && !known.contains(ui::qs(name)))
            return Diagnostic{
                {}, "--overlays", inQuotes(name) + " is not one of " + known.join(", ").toStdString() + ", all, none"};
        wanted << (name == "all" ? known : QStringList(ui::qs(name)));
    }
    return ui::overlaysOnly(wanted);
}

/// Searches a level if an overlay that needs that is asked for by its name.
ui::DesignMarks designMarksFor(const RenderCommand& command, const LoadedLevel* loaded)
{
    const auto isNamed = [&](const char* name) {
        return command.overlays && std::ranges::count(*command.overlays, name) > 0;
    };
    ui::DesignMarks marks;
    if (loaded == nullptr || (!isNamed("reach") && !isNamed("cost"))) return marks;
    if (Result<Reach> reach = findReach(loaded->level)) marks.reach = std::make_shared<const Reach>(std::move(*reach));
    if (isNamed("cost"))
        marks.costs = std::make_shared<const CostMap>(
            measureCosts(loaded->level, marks.reach ? marks.reach->area : ReachArea()).value_or(CostMap()));
    return marks;
}

struct Still {
    FramePtr frame;
    std::vector<Finding> findings;
    ObjectTracks tracks;
};

/// Only the last few frames leave findings on the picture, so only they are audited.
constexpr FrameNumber framesAudited = 8;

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

std::optional<Still> stillOf(const Input& input, InputFrames& frames, FrameNumber number)
{
    if (const std::optional<Frames> lag = engineLagOf(input, frames)) return stillOfEngine(frames, number, *lag);
    const std::optional<InputFrames::Found> found = frames.find(number, framesAudited);
    if (!found) return std::nullopt;
    return Still{found->frame, found->around.log.findings()};
}

/// Saves the first of an animation's frames as a picture.
Exit saveStill(const RenderCommand& command, InputFrames& frames, const ui::Animation& look)
{
    const std::shared_ptr<ui::ArtPainter> art = ui::ArtPainter::of(look.art);
    if (art && frames.level() != nullptr) art->bindTo(frames.level()->level);
    std::optional<Still> still = stillOf(command.input, frames, command.frame);
    if (!still) return Exit::BadInput;
    const Frame& frame = *still->frame;
    std::erase_if(still->findings, [&](const Finding& finding) { return !finding.isOn(frame.number); });
    const std::vector<Identity> selection = objectsToSelect(frame, command.select);
    if (!command.select.empty() && selection.empty())
        return refuse({command.input.file, "--select",
                       "frame " + std::to_string(frame.number) + " has no object " + inQuotes(command.select)});

    const std::vector<Trail> trails = still->tracks.trailsOn(frame, selection);
    const ui::Focus focus{.selection = selection,
                          .findings = still->findings,
                          .art = art.get(),
                          .trails = trails,
                          .design = &look.design};
    const ui::Picture picture{frame, ui::cameraFraming(frame, look.camera.viewport().size()), *look.theme,
                              look.overlays, focus};
    const std::optional<Diagnostic> error = picture.save(ui::qPath(command.output));
    return error ? refuse(*error) : Exit::Fine;
}

}  // namespace

Exit RenderCommand::execute(char* program) const
{
    const Result<std::vector<ui::Overlay>> shown = overlaysNamed(overlays);
    if (!shown) return refuse(shown.error());
    const std::string ending = lowerCase(std::filesystem::path(output).extension().string());
    if (ending != ".png" && ending != ".svg" && ending != ".gif")
        return refuse({output, {}, "the picture's name must end in .png, .svg or .gif"});
    if (frames && ending != ".gif")
        return refuse({output, {}, "--frames makes an animation, so the name must end in .gif"});
    if (const auto error = checkOverwrite({output, FileKind::Picture, {input.file}})) return refuse(*error);

    std::optional<InputFrames> opened = InputFrames::open(input);
    if (!opened) return Exit::BadInput;
    ui::Animation animation{.frames = frames.value_or(FrameRange{frame, frame}),
                            .framesItself = true,
                            .theme = light ? &ui::Theme::lightTheme() : &ui::Theme::darkTheme(),
                            .overlays = *shown,
                            .art = opened->level() != nullptr ? artOf(*opened->level()) : nullptr,
                            .design = designMarksFor(*this, opened->level()),
                            .select = select};
    animation.camera.resize(QSize(width, height));
    const OutputFile file{output, FileKind::Picture, filesBehind(input, animation.art.get())};
    if (const auto error = checkOverwrite(file)) return refuse(*error);

    const OffscreenApplication application(program);
    printArtProblems(input, animation.art.get());
    if (ending != ".gif") return saveStill(*this, *opened, animation);
    animation.run = runOf(input, opened->level());
    ProgressLine progress("drawing");
    const std::optional<Diagnostic> error = ui::saveAnimation(animation, file, std::ref(progress));
    progress.clear();
    return error ? refuse(*error) : Exit::Fine;
}

CLI::App& addRender(CLI::App& program, RenderCommand& render)
{
    constexpr int largestPicture = 16'384;
    CLI::App& command = addCommand(program, "render",
                                   "Draw the canvas with its overlays: one frame, or several as a GIF", render.input);
    const auto takeRange = [&render](const std::string& text) {
        const std::size_t colon = text.find(':');
        if (colon == std::string::npos)
            throw CLI::ValidationError("--frames", inQuotes(text) + " is not of the form A:B, such as 0:120");
        const auto first = numberIn<FrameNumber>(text.substr(0, colon), 0, latestFrame, "--frames A");
        render.frames = {first, numberIn<FrameNumber>(text.substr(colon + 1), first, latestFrame, "--frames B")};
    };
    addFrames(command, "--frame", render.frame, "The frame to draw (default: 0)")
        ->excludes(
            command.add_option_function<std::string>("--frames", takeRange, "The first and the last frame of a GIF")
                ->type_name("A:B"));
    command.add_option("-o,--output", render.output, "The picture to write: .png, .svg or .gif")
        ->required()
        ->type_name("OUT");
    addNumber(command, "--width", render.width, 16, largestPicture, "In pixels (default: 1280)");
    addNumber(command, "--height", render.height, 16, largestPicture, "In pixels (default: 720)");
    command.add_flag("--light", render.light, "Use the light theme");
    command
        .add_option_function<std::string>(
            "--overlays", [&render](const std::string& list) { render.overlays = CLI::detail::split(list, ','); },
            "Only these, between commas: art, reach, cost, nodes, dirty, pcls, intervals, tree, rows, cells, squares, "
            "contacts, "
            "findings, view, heat, paths, box2d; or all, or none")
        ->type_name("LIST");
    command.add_option("--select", render.select, "Show this object's PCL")->type_name("ID");
    return command;
}

}  // namespace broadscope::app
