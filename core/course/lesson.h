#pragma once

#include "core/analysis/finding.h"
#include "core/course/budget.h"
#include "core/course/code_line.h"
#include "core/course/race.h"
#include "core/course/scatter_group.h"
#include "core/course/text_template.h"

#include <limits>
#include <memory>

namespace broadscope {

/// The controls in the window that a step can highlight.
enum class Control : std::uint8_t {
    Canvas,
    Strategy,
    Pcl,
    NodeSize,
    ActiveFilter,
    ActiveFirst,
    MovingFilter,
    MatrixFilter,
    Matrix,
    Types,
    FaultList,
    Findings,
    Why,
    Pools,
    Active,
    Width,
    Capacity,
    WhenFull,
    Pooled,
    Stepper,
    Structures,
};

constexpr auto namesOf(Control /*tag*/)
{
    return nameList("canvas", "strategy", "pcl", "node-size", "active-filter", "active-first", "moving-filter",
                    "matrix-filter", "matrix", "types", "faults", "findings", "why", "pools", "active", "width",
                    "capacity", "when-full", "pooled", "stepper", "structures");
}

/// Something that a step can highlight: a control, a fault's checkbox, an object on the canvas, or a type's Swept
/// switch.
using HighlightTarget = std::variant<Control, FaultKind, Key, TypeId>;

/// The conditions that complete a step. All of them must hold at once.
struct Goal {
    struct Range {
        LessonCounter counter{};
        Count least = 0;
        Count most = std::numeric_limits<Count>::max();
    };

    // These conditions are about what the learner does.
    std::optional<SettingOverrides> set;
    std::vector<Key> changed;
    std::vector<Key> selected;
    std::optional<Moment> walked;
    std::optional<FindingKind> opened;
    std::optional<Budget> budget;
    bool winner = false;
    bool named = false;

    // These conditions are about the effects of what the learner did.
    std::vector<Range> counters;
    std::optional<FindingKind> found;
    FrameNumber played = 0;  ///< The number of frames that must run after the last edit.

    /// Returns true if the goal can be met without an edit. Any other goal waits for one, so that watching is never
    /// enough.
    [[nodiscard]] bool needsNoEdit() const { return !selected.empty() || walked || opened || named; }
};

struct Prediction {
    TextTemplate question;
    std::vector<std::string> choices;
    /// The index of the correct choice. It is empty if a race decides; the choices are then the racers.
    std::optional<std::size_t> answer;
    std::optional<double> number;  ///< The answer, if one is to be typed and there are no choices.
    double within = 0;
};

/// A level, and the scattered objects to add to it.
struct LessonScene {
    std::shared_ptr<const Level> level;
    std::vector<ScatterGroup> crowds;
};

/// One step of a lesson. Each step starts from its own level, so none depends on what the learner did before.
struct LessonStep {
    LessonScene scene;
    SettingOverrides start;
    std::vector<Key> select;
    std::optional<FrameNumber> pauseAt;
    bool hidesFaults = false;
    bool audits = true;  ///< If false, the audit is switched off until the step is done.

    TextTemplate text;
    std::optional<Prediction> prediction;
    std::vector<Racer> racers;
    TextTemplate task;
    std::vector<HighlightTarget> show;
    std::vector<LessonCounter> watch;
    std::vector<CodeLine> code;
    Goal goal;
    TextTemplate outcome;
    std::vector<TextTemplate> hints;
    std::optional<LessonCounter> plot;
    std::string image;  ///< The bytes of an image file.
    std::string imageText;
    bool isMarkdown = false;

    [[nodiscard]] bool isOnlyReading() const { return task.empty() && !prediction && racers.empty(); }

    [[nodiscard]] Level startingLevel() const
    {
        Level level = *scene.level;
        for (const ScatterGroup& group : scene.crowds) group.addTo(level);
        start.applyTo(level.setup);
        return level;
    }
};

struct Lesson {
    std::string title;
    bool isChallenge = false;
    std::vector<LessonStep> steps;
};

}  // namespace broadscope
