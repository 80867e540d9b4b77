#include "core/analysis/explainer.h"

#include "core/analysis/oracle.h"
#include "core/analysis/pair_summary.h"
#include "core/analysis/strategy_account.h"
#include "core/base/text.h"

namespace broadscope {
namespace {

using Verdict = Explanation::Rung::Verdict;

class Explainer {
public:
    Explainer(const Frame& frame, Slot a, Slot b)
        : m_frame(frame), m_setup(*frame.setup), m_slotA(a), m_slotB(b), m_nameA(frame.nameIn(a)),
          m_nameB(frame.nameIn(b)), m_pair(frame, a, b), m_result(m_pair.opening())
    {}

    Explanation run()
    {
        if (passesActive() && passesMatrix() && passesMoved() && passesStrategy() && passesOverlap()) tellOfEvent();
        if (m_result.stage > DecidingStage::Matrix && !m_result.reported && !m_result.wrong &&
            m_pair.overlap.tunnelled())
            tellOfTunnelling();
        return m_result;
    }

private:
    [[nodiscard]] const FrameObject& a() const { return m_frame.objects[m_slotA]; }
    [[nodiscard]] const FrameObject& b() const { return m_frame.objects[m_slotB]; }

    bool pass(std::string title, std::string figures)
    {
        m_result.ladder.at(m_rung) = {m_result.ladder.at(m_rung).name, Verdict::Passed, std::move(title),
                                      std::move(figures)};
        ++m_rung;
        return true;
    }

    bool stop(DecidingStage stage, std::string title, std::string figures, std::string cause, std::string remedy)
    {
        m_result.ladder.at(m_rung) = {m_result.ladder.at(m_rung).name, Verdict::Stopped, std::move(title),
                                      std::move(figures)};
        m_result.stage = stage;
        m_result.cause = std::move(cause);
        m_result.remedy = std::move(remedy);
        return false;
    }

    bool passesActive()
    {
        if (a().active && b().active) return pass("Both active", {});
        const std::string& name = a().active ? m_nameB : m_nameA;
        return stop(DecidingStage::Inactive, "Not both active", name, name + " is inactive, so it is in no pair.",
                    "Activate it, or look for the reaction or script step that deactivated it.");
    }

    bool passesMatrix()
    {
        const std::string types = m_setup[a().type].name + " and " + m_setup[b().type].name;
        if (m_frame.matrix.interacts({a().type, b().type})) return pass(types + " interact", {});
        const bool scripted = m_setup.matrix.interacts({a().type, b().type});
        return stop(DecidingStage::Matrix, types + " do not interact", {},
                    "The matrix cell for " + types + (scripted ? " has been switched off by the script." : " is off."),
                    "Switch that cell on if they should collide.");
    }

    bool passesMoved()
    {
        if (!m_setup.broadPhase.filters.moving) return pass("Everything goes looking", "filter off");
        if (a().moved || b().moved) {
            const float wayA = length(a().box.position() - a().from);
            const float wayB = length(b().box.position() - b().from);
            const bool first = a().moved && (!b().moved || wayA >= wayB);
            const float way = first ? wayA : wayB;
            return pass("One has moved", (first ? m_nameA : m_nameB) +
                                             (way > 0 ? ", by " + pixelsText(way) + " px" : ", placed or changed"));
        }
        if (m_result.reported) {
            pass("Neither moved", "kept from the last frame");
            for (; m_rung + 1 < m_result.ladder.size(); ++m_rung) m_result.ladder[m_rung].figures = "not needed";
            tellOfEvent();
            return false;
        }
        if (!m_result.wrong)
            return stop(DecidingStage::Still, "Neither moved", {},
                        "Neither moved, so neither went looking, and they were no pair before.", {});
        return stop(DecidingStage::Still, "Neither moved", "and no pair was kept",
                    "Neither moved, so neither went looking, and no pair was carried over from the last frame.",
                    "Keep last frame's pairs whose objects are both still. If they were missed on the last frame too, "
                    "look there.");
    }

    bool passesStrategy()
    {
        const StrategyAccount account = accountFor(m_frame, m_slotA, m_slotB, m_result.reported);
        const std::string remedy = m_result.wrong ? account.remedy : "";
        if (!account.near.passed)
            return stop(DecidingStage::Cells, account.near.title, account.near.figures, account.cause, remedy);
        pass(account.near.title, account.near.figures);
        if (account.candidate.passed) return pass(account.candidate.title, account.candidate.figures);
        m_result.causeFrame = account.causeFrame;
        return stop(DecidingStage::Pcl, account.candidate.title, account.candidate.figures, account.cause, remedy);
    }

    bool passesOverlap()
    {
        if (m_result.reported) return pass(m_result.overlapping ? "The boxes overlap" : "Their swept paths meet", {});
        const bool touching = m_pair.sharesAnEdge();
        return stop(DecidingStage::Overlap, "The boxes do not overlap",
                    touching ? "shared edge" : pixelsText(m_pair.gap()) + " px apart",
                    touching ? "A shared edge is no overlap: neighbouring tiles would otherwise all collide."
                             : "They were tested, and are apart.",
                    touching ? "Make one box a little larger if touching should count." : "");
    }

    void tellOfEvent()
    {
        const auto pair = std::ranges::find_if(m_frame.pairs, [this](const FramePair& each) {
            return std::minmax(each.slotA, each.slotB) == std::minmax(m_slotA, m_slotB);
        });
        m_result.stage = DecidingStage::Reported;
        if (pair->age > 0) m_result.causeFrame = m_frame.number - pair->age;
        pass(pair->age == 0 ? "Reported: begin" : "Reported: stay",
             pair->age == 0 ? "" : "since frame " + std::to_string(m_frame.number - pair->age));
        if (m_frame.timesReported(pair->slotA, pair->slotB) < 2) return;
        m_result.ladder.back().verdict = Verdict::Stopped;
        m_result.cause = "Both moved, each found the other, and each reported the pair.";
        m_result.remedy = "When both go looking, let only one report: the one with the lower id, for instance.";
    }

    void tellOfTunnelling()
    {
        const float closing = length((a().box.position() - a().from) - (b().box.position() - b().from));
        const bool aIsFaster = length(a().box.position() - a().from) >= length(b().box.position() - b().from);
        m_result.stage = DecidingStage::Tunnelled;
        m_result.cause =
            "They passed each other at " + roughly(closing) +
            " px a frame. Boxes are tested only where each step ends, and neither frame has them overlapping.";
        m_result.remedy = "Make " + m_setup[(aIsFaster ? a() : b()).type].name +
                          " a swept type, slow it down, or make the boxes thicker.";
    }

    const Frame& m_frame;
    const Setup& m_setup;
    Slot m_slotA;
    Slot m_slotB;
    std::string m_nameA;
    std::string m_nameB;
    PairSummary m_pair;
    Explanation m_result;
    std::size_t m_rung = 0;
};

}  // namespace

std::string Explanation::message() const
{
    std::string text = summary;
    for (const std::string* part : {&cause, &remedy}) text += part->empty() ? "" : ' ' + *part;
    return text;
}

Explanation explain(const Frame& frame, Identity a, Identity b)
{
    if (frame.game) return explainInGame(frame, a, b, nullptr);
    const std::optional<Slot> slotA = frame.slotOf(a);
    const std::optional<Slot> slotB = frame.slotOf(b);
    if (slotA && slotB) return Explainer(frame, *slotA, *slotB).run();
    return absenceOf(frame, slotA ? b : a,
                     "A bullet is there only from the frame that it is fired to the one that it is retired.");
}

}  // namespace broadscope
