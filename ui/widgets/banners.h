#pragma once

#include <QVBoxLayout>
#include <QWidget>

#include <functional>
#include <map>
#include <vector>

namespace broadscope::ui {

/// Shows messages above the canvas. They stay until they are dismissed or acted on, and interrupt nothing.
class Banners : public QWidget {
    Q_OBJECT

public:
    /// A new banner replaces any earlier banner on the same topic.
    enum class Topic : std::uint8_t {
        Notes,
        Disk,
        Recovery,
        Autosave,
        Simulation,
        Faults,
        Speed,
        Map,
        Capture,
        Page,
        Expectations,
        Comparison,
        Art,
        Passage,
        Grade
    };

    /// `Never` is for a banner that describes a state, and stays for as long as that state lasts.
    enum class Dismissal : std::uint8_t { ByUser, Never };

    struct Choice {
        QString text;
        std::function<void()> act;
        bool closes = true;
    };

    Banners();

    void post(Topic topic, const QString& text, const std::vector<Choice>& choices = {},
              Dismissal dismissal = Dismissal::ByUser);
    void withdraw(Topic topic);

    /// Returns the text of the banner on a topic, or an empty string if there is none.
    [[nodiscard]] QString textOn(Topic topic) const;

private:
    QVBoxLayout* m_layout;
    std::map<Topic, QWidget*> m_shown;
};

}  // namespace broadscope::ui
