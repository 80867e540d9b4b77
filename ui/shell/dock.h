#pragma once

#include <QDockWidget>
#include <QHBoxLayout>
#include <QLabel>

namespace broadscope::ui {

/// A dock with a quiet heading. Behind a tab, which names it already, the heading shrinks to a strip to drag it by.
class Dock : public QDockWidget {
    Q_OBJECT

public:
    enum class Scrolling : std::uint8_t { Own, Added };

    Dock(const QString& title, QWidget* panel, Scrolling scrolling = Scrolling::Own);

    /// At the right-hand end of the heading.
    void addToHeading(QWidget* widget);
    void addButton(const QString& iconName, const QString& name, const std::function<void()>& act);

    /// Opens it and brings its tab to the front.
    void present();

private:
    void fitHeading();

    QLabel* m_title;
    QHBoxLayout* m_heading;
};

}  // namespace broadscope::ui
