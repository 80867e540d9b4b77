#include "ui/files/sharing_menu.h"

#include "core/frame/frame.h"
#include "ui/document/document.h"
#include "ui/document/saving.h"
#include "ui/jobs/progress_dialog.h"
#include "ui/playback/playback.h"
#include "ui/sharing/animation.h"
#include "ui/sharing/report.h"
#include "ui/state/status_messages.h"
#include "ui/theme/dialogs.h"
#include "ui/theme/number_field.h"
#include "ui/theme/wording.h"
#include "ui/widgets/actions.h"

#include <QApplication>
#include <QFileDialog>
#include <QHBoxLayout>

namespace broadscope::ui {
namespace {

struct Sharing {
    const FileController& files;
    const Document& document;
    Playback& playback;
    const SourceLoader& loader;
    StatusMessages& messages;
    Canvas& canvas;

    /// Asks where to save, and runs `write(path, progress)` in the background.
    template <typename Write>
    void save(const QString& title, const QString& ending, const QString& filter, Write write) const
    {
        QFileDialog dialog(canvas.window(), title, files.suggestedPath(ending), filter);
        dialog.setAcceptMode(QFileDialog::AcceptSave);
        dialog.setDefaultSuffix(QFileInfo(ending).suffix());
        if (dialog.exec() != QDialog::Accepted) return;
        const QString path = dialog.selectedFiles().value(0);
        const auto error = runWithProgressDialog(
            canvas.window(), QObject::tr("Writing %1").arg(QFileInfo(path).fileName()),
            [write, file = stdPath(path)](const Progress& progress) { return write(file, progress); });
        if (error && *error) showError(canvas.window(), QObject::tr("Not saved"), qs((*error)->text()));
        if (error && !*error) messages.show(QObject::tr("Saved %1").arg(QDir::toNativeSeparators(path)));
    }

    [[nodiscard]] std::optional<FrameRange> askForFrames() const
    {
        constexpr FrameNumber usualLength = 300;
        const FrameRange held = playback.view().held;
        const bool isNew = held.last == held.first && playback.source().can.edit;
        const FrameNumber last = isNew ? held.first + usualLength
                                       : (playback.frame()->number > held.first ? playback.frame()->number : held.last);
        auto* fields = new QWidget;
        auto* row = new QHBoxLayout(fields);
        row->setContentsMargins(0, 0, 0, 0);
        const auto addField = [row](const QString& name, FrameNumber value) {
            auto* field = new NumberField(name, 0, 1e12, NumberField::Kind::Whole);
            field->display(static_cast<double>(value));
            row->addWidget(plainLabel(name));
            row->addWidget(field, 1);
            return field;
        };
        const NumberField* first = addField(QObject::tr("First frame"), std::max(held.first, last - usualLength));
        const NumberField* end = addField(QObject::tr("Last frame"), last);
        Question question(
            canvas.window(), QObject::tr("Save as a GIF"),
            QObject::tr("The GIF shows the canvas as it is now, for these frames. There are 60 in a second."), fields,
            QObject::tr("Save…"));
        if (question.exec() != QDialog::Accepted) return std::nullopt;
        const auto [from, to] = std::minmax({std::llround(first->value()), std::llround(end->value())});
        return FrameRange{from, to};
    }

    void saveGif() const
    {
        if (playback.frame() == nullptr) return;
        playback.setPlaying(false);
        const std::optional<FrameRange> frames = askForFrames();
        if (!frames) return;
        Animation animation{.run = RunCopy::ofOpenRun(playback, loader),
                            .frames = *frames,
                            .camera = canvas.camera(),
                            .theme = &Theme::of(QApplication::palette()),
                            .overlays = canvas.overlays(),
                            .art = document.art()};
        if (canvas.designMarks() != nullptr) animation.design = *canvas.designMarks();
        save(QObject::tr("Save as a GIF"), ".gif", QObject::tr("GIF animations (*.gif)"),
             [animation](const std::filesystem::path& path, const Progress& progress) {
                 return saveAnimation(animation, {.path = path, .kind = FileKind::Picture, .confirmed = true},
                                      progress);
             });
    }

    void saveReport() const
    {
        if (playback.frame() == nullptr) return;
        ReportSubject subject{
            .title = document.origin().name, .run = RunCopy::ofOpenRun(playback, loader), .art = document.art()};
        if (playback.source().can.edit) subject.level = document.level();
        save(QObject::tr("Save a report"), "-report.html", QObject::tr("Web pages (*.html)"),
             [subject](const std::filesystem::path& path, const Progress& progress) {
                 const Result<std::string> page = writeReport(subject, progress);
                 return page ? saveFile({.path = path, .kind = FileKind::Report, .confirmed = true}, *page)
                             : page.error();
             });
    }
};

}  // namespace

void addSharingCommands(QMenu& menu, const FileController& files, const Document& document, Playback& playback,
                        const SourceLoader& loader, StatusMessages& messages, Canvas& canvas)
{
    const Sharing sharing{files, document, playback, loader, messages, canvas};
    addCommand(menu, QObject::tr("Export frames as a &GIF…"), {}, [sharing] { sharing.saveGif(); });
    addCommand(menu, QObject::tr("Export a repor&t…"), {}, [sharing] { sharing.saveReport(); });
}

}  // namespace broadscope::ui
