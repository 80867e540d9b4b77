#include "ui/sharing/animation.h"

#include "core/base/text.h"
#include "core/experiments/check_run.h"
#include "core/frame/frame.h"
#include "ui/canvas/art_painter.h"
#include "ui/canvas/game_framing.h"
#include "ui/document/saving.h"
#include "ui/overlays/picture.h"
#include "ui/sharing/gif_encoder.h"

namespace broadscope::ui {
namespace {

/// Returns the findings on the frames. The audit needs a run-up, and some frames after them to confirm what it sees.
Result<std::vector<Finding>> findingsOfAnimation(const Animation& animation, const Progress& progress)
{
    constexpr FrameNumber margin = 32;
    const FrameRange audited{animation.frames.first - margin, animation.frames.last + margin};
    const RunCopy::Reading reading = animation.run.read();
    const Result<RunCheck> check =
        checkFrames(*reading.stream, audited, [&](const FramePtr& /*frame*/) { return progress(0); });
    if (!check) return check.error();
    return std::vector<Finding>(check->log.findings());
}

std::optional<Diagnostic> encodeFrames(const Animation& animation, const std::vector<Finding>& all,
                                       const OutputFile& output, GifEncoder& encoder, const Progress& progress)
{
    const auto [first, last] = animation.frames;
    const std::shared_ptr<ArtPainter> art = ArtPainter::of(animation.art);
    if (art && animation.run.level.valid()) art->bindTo(animation.run.level.get().value());
    const RunCopy::Reading reading = animation.run.read();
    std::optional<Camera> camera = animation.framesItself ? std::nullopt : std::optional(animation.camera);
    bool isEmpty = true;
    for (;;) {
        const Result<FramePtr> next = reading.stream->next({});
        if (!next) return next.error();
        if (!*next || (*next)->number > last) break;
        const Frame& frame = **next;
        if (!progress(std::max(0.0, static_cast<double>(frame.number - first) / static_cast<double>(last - first + 1))))
            return Diagnostic{.cause = "cancelled"};
        if (frame.number < first) continue;
        if (!camera) camera = cameraFraming(frame, animation.camera.viewport().size());
        std::vector<Finding> findings;
        std::ranges::copy_if(all, std::back_inserter(findings),
                             [&](const Finding& finding) { return finding.isOn(frame.number); });
        std::vector<Identity> selection;
        if (const std::optional<Identity> selected =
                animation.select.empty() ? std::nullopt : frame.identityNamed(animation.select))
            selection = {*selected};
        const Focus focus{.selection = selection, .findings = findings, .art = art.get(), .design = &animation.design};
        if (!encoder.add(Picture{frame, *camera, *animation.theme, animation.overlays, focus}.image()))
            return Diagnostic{output.path.string(), {}, "cannot be written"};
        isEmpty = false;
    }
    if (!isEmpty) return std::nullopt;
    return Diagnostic{output.path.string(),
                      {},
                      "was not written, because there are no frames from " + std::to_string(first) + " to " +
                          std::to_string(last)};
}

}  // namespace

std::optional<Diagnostic> saveAnimation(const Animation& animation, const OutputFile& output, const Progress& progress)
{
    const FrameNumber count = animation.frames.last - animation.frames.first + 1;
    if (count > Animation::mostFrames)
        return Diagnostic{output.path.string(),
                          {},
                          "would have " + counted(static_cast<std::size_t>(count), "frame") + "; the limit is " +
                              grouped(Animation::mostFrames)};
    const Result<std::vector<Finding>> findings = findingsOfAnimation(animation, progress);
    if (!findings) return findings.error();
    return saveFile(output, [&](const ByteSink& sink) {
        GifEncoder encoder(animation.camera.viewport().size().toSize(), sink);
        return encodeFrames(animation, *findings, output, encoder, progress);
    });
}

Camera cameraFraming(const Frame& frame, QSizeF size)
{
    Camera camera;
    camera.resize(size);
    camera.setMagnification(magnificationFor(frame));
    camera.frame(extentOf(frame), Camera::mostZoom * camera.magnification());
    return camera;
}

}  // namespace broadscope::ui
