#include "ui/sharing/report.h"

#include "core/analysis/mistakes.h"
#include "core/base/text.h"
#include "core/experiments/check_run.h"
#include "core/frame/frame.h"
#include "core/level/problems.h"
#include "ui/canvas/art_painter.h"
#include "ui/overlays/overlays.h"
#include "ui/overlays/picture.h"
#include "ui/sharing/animation.h"
#include "ui/sharing/report_page.h"
#include "ui/theme/wording.h"

#include <QCoreApplication>

namespace broadscope::ui {
namespace {

class ReportWriter {
    Q_DECLARE_TR_FUNCTIONS(ReportWriter)

public:
    ReportWriter(const ReportSubject& subject, const Progress& progress)
        : m_subject(subject), m_progress(progress), m_page(subject.title), m_art(ArtPainter::of(subject.art))
    {
        if (m_art && subject.level) m_art->bindTo(*subject.level);
    }

    Result<std::string> write()
    {
        const RunCopy::Reading reading = m_subject.run.read();
        const Result<RunCheck> check =
            checkFrames(*reading.stream, {0, m_subject.run.frames.last}, [this](const FramePtr& frame) {
                if (!m_first) m_first = frame;
                return m_progress(0);
            });
        if (!check) return check.error();
        if (!check->frames) return Diagnostic{m_subject.title.toStdString(), {}, "has no frames to report on"};
        if (m_subject.level) {
            // The run may have begun before the level's last edits.
            m_first = frameOf(*m_subject.level, 0);
            addLevel(*m_subject.level);
        } else {
            m_page.addPicture(whole({"contacts"}), tr("The first frame."));
        }
        addAudit(*check);
        if (!m_progress(1)) return Diagnostic{.cause = "cancelled"};
        m_page.addSmallPrint(tr("Made by Broadscope %1.").arg(BROADSCOPE_VERSION));
        return m_page.html();
    }

private:
    static constexpr std::size_t mostPictured = 12;
    static constexpr std::size_t mostListed = 200;

    [[nodiscard]] QImage pictureOf(const Frame& frame, const Camera& camera, const QStringList& overlays,
                                   std::span<const Finding> findings = {}) const
    {
        return Picture{frame,
                       camera,
                       Theme::darkTheme(),
                       overlaysOnly(overlays + QStringList("art")),
                       {.findings = findings, .art = m_art.get(), .design = &m_marks}}
            .image();
    }

    [[nodiscard]] QImage whole(const QStringList& overlays) const
    {
        const Box extent = extentOf(*m_first);
        constexpr double width = 1100;
        const double height = std::clamp(width * extent.height / std::max(extent.width, 1e-3F) + 40, 200.0, 800.0);
        return pictureOf(*m_first, cameraFraming(*m_first, {width, std::round(height)}), overlays);
    }

    [[nodiscard]] Camera closeTo(const Frame& frame, Vec2 place) const
    {
        const LevelObject* player = m_subject.level ? m_subject.level->firstPlayer() : nullptr;
        Camera camera = cameraFraming(frame, {440, 260});
        camera.frame(Box::at(place, {}).grownBy(player != nullptr ? std::max(6 * player->box.height, 48.0F)
                                                                  : camera.inWorld(45)),
                     8 * camera.magnification());
        return camera;
    }

    void addLevel(const Level& level)
    {
        m_page.addPicture(whole({}), tr("The level as it starts: %1 of %2.")
                                         .arg(qs(counted(level.objects.size(), "object")),
                                              qs(counted(level.setup.types.size(), "type"))));
        m_page.addHeading(tr("Where the player can get to"));
        if (Result<Reach> reach = findReach(level, m_progress)) {
            m_marks.reach = std::make_shared<const Reach>(std::move(*reach));
            addReach(level, *m_marks.reach);
        } else {
            m_page.addParagraph(tr("This was not searched, because the level %1.").arg(qs(reach.error().cause)));
        }

        m_page.addHeading(tr("Where it costs the most"));
        const Progress unmoving = [this](double /*done*/) { return m_progress(1); };
        m_marks.costs = std::make_shared<const CostMap>(
            measureCosts(level, m_marks.reach ? m_marks.reach->area : ReachArea(), unmoving).value_or(CostMap()));
        m_page.addParagraph(qs(summaryOf(*m_marks.costs, level.setup.testBudget)));
        if (!m_marks.costs->places.empty())
            m_page.addPicture(
                whole({"cost"}),
                tr("The most overlap tests that one frame spends in each place. Places over the budget are framed."));

        m_page.addHeading(tr("Problems in the level"));
        const std::vector<Problem> problems = findProblems(level);
        if (problems.empty()) m_page.addParagraph(tr("None were found."));
        for (const Problem& problem : problems) m_page.addCard(qs(titleOf(problem.kind)), {qs(problem.message)});
    }

    void addReach(const Level& level, const Reach& reach)
    {
        m_page.addParagraph(qs(summaryOf(reach)));
        m_page.addPicture(
            whole({"reach"}),
            tr("The player can get to what is shaded. Where it is hatched too, the player would be trapped."));
        for (const std::vector<ReachFinding>* list : {&reach.findings, &reach.hints}) {
            for (std::size_t index = 0; index < std::min(list->size(), mostListed); ++index) {
                const ReachFinding& finding = (*list)[index];
                m_page.addCard(qs(titleOf(finding.kind)), {qs(finding.message)},
                               index < mostPictured ? pictureOf(*m_first, closeTo(*m_first, finding.where), {"reach"})
                                                    : QImage());
            }
            noteUnlisted(list->size());
        }
        std::vector<std::string> undecided;
        undecided.reserve(reach.undecided.size());
        for (const Key key : reach.undecided) undecided.push_back(level.idOf(key));
        if (!undecided.empty()) m_page.addCard(tr("Undecided"), {qs(listInQuotes(undecided))});
        for (const std::string& note : reach.notes) m_page.addSmallPrint(qs(note));
    }

    void noteUnlisted(std::size_t count)
    {
        if (count > mostListed) m_page.addParagraph(tr("There are %1 more.").arg(figure(count - mostListed)));
    }

    /// Reads the run again, for a picture of the first frame of each of the first mistakes.
    [[nodiscard]] std::vector<QImage> picturesOf(const std::vector<Mistake>& mistakes) const
    {
        std::vector<QImage> pictures(std::min(mistakes.size(), mostPictured));
        const RunCopy::Reading reading = m_subject.run.read();
        for (std::size_t left = pictures.size(); left > 0 && m_progress(1);) {
            const Result<FramePtr> frame = reading.stream->next({});
            if (!frame || !*frame || (*frame)->number > m_subject.run.frames.last) break;
            for (std::size_t index = 0; index < pictures.size(); ++index) {
                const Finding& finding = mistakes[index].summary;
                if (finding.frame != (*frame)->number) continue;
                pictures[index] =
                    pictureOf(**frame, closeTo(**frame, finding.where), {"findings", "contacts"}, {&finding, 1});
                --left;
            }
        }
        return pictures;
    }

    void addAudit(const RunCheck& check)
    {
        std::vector<Mistake> mistakes = mistakesAmong(withLikelyCauses(check));
        std::erase_if(mistakes, [](const Mistake& mistake) { return mistake.summary.graze; });
        const FrameRange frames = check.frames.value();
        m_page.addHeading(tr("What the audit found"));
        m_page.addParagraph(tr("Frames %1 to %2 were checked, with %3.")
                                .arg(frames.first)
                                .arg(frames.last)
                                .arg(qs(counted(mistakes.size(), "finding"))));
        const std::vector<QImage> pictures = picturesOf(mistakes);
        for (std::size_t index = 0; index < std::min(mistakes.size(), mostListed); ++index) {
            const Finding& finding = mistakes[index].summary;
            QStringList text{qs(mistakes[index].message())};
            if (finding.cause && finding.cause->certainty == Cause::Certainty::Proven)
                text << qs(finding.cause->evidence);
            if (finding.cause && !finding.isHarmless()) text << qs(finding.cause->remedy);
            m_page.addCard(
                tr("%1: %2, %3")
                    .arg(titled(nameOf(finding.severity())), qs(nameOf(finding.kind)), qs(framesOf(finding))),
                text, index < pictures.size() ? pictures[index] : QImage());
        }
        noteUnlisted(mistakes.size());
    }

    const ReportSubject& m_subject;
    const Progress& m_progress;
    ReportPage m_page;
    std::shared_ptr<ArtPainter> m_art;
    DesignMarks m_marks;
    FramePtr m_first;
};

}  // namespace

Result<std::string> writeReport(const ReportSubject& subject, const Progress& progress)
{
    return ReportWriter(subject, progress).write();
}

}  // namespace broadscope::ui
