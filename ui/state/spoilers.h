#pragma once

#include <QObject>

#include <utility>

namespace broadscope::ui {

/// Says what the panels must hide because it would give away the answer to a lesson's question.
class Spoilers : public QObject {
    Q_OBJECT

public:
    /// Returns true while the user has to work out which fault is switched on.
    [[nodiscard]] bool faultsAreHidden() const { return m_faultsAreHidden; }
    void setFaultsHidden(bool hidden)
    {
        if (std::exchange(m_faultsAreHidden, hidden) != hidden) Q_EMIT changed();
    }

    /// Returns true while the user has to predict the engine's work counts.
    [[nodiscard]] bool countsAreHidden() const { return m_countsAreHidden; }
    void setCountsHidden(bool hidden)
    {
        if (std::exchange(m_countsAreHidden, hidden) != hidden) Q_EMIT changed();
    }

Q_SIGNALS:
    void changed();

private:
    bool m_faultsAreHidden = false;
    bool m_countsAreHidden = false;
};

}  // namespace broadscope::ui
