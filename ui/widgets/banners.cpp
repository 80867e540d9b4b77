#include "ui/widgets/banners.h"

#include "ui/theme/icons.h"
#include "ui/theme/wording.h"

#include <QPushButton>
#include <QToolButton>

namespace broadscope::ui {

Banners::Banners() : m_layout(new QVBoxLayout(this))
{
    m_layout->setContentsMargins(0, 0, 0, 0);
    m_layout->setSpacing(0);
}

void Banners::post(Topic topic, const QString& text, const std::vector<Choice>& choices, Dismissal dismissal)
{
    withdraw(topic);
    auto* banner = new QFrame;
    banner->setObjectName("banner");
    auto* row = new QHBoxLayout(banner);
    row->setContentsMargins(8, 3, 4, 3);
    row->addWidget(paragraph(text, Tone::Normal), 1);
    for (const Choice& choice : choices) {
        auto* button = new QPushButton(choice.text);
        button->setAccessibleName(choice.text);
        connect(button, &QPushButton::clicked, this, [this, topic, choice] {
            // The function is copied, because a dialog that it opens may outlive this banner.
            const std::function<void()> act = choice.act;
            if (choice.closes) withdraw(topic);
            act();
        });
        row->addWidget(button);
    }
    auto* close = new QToolButton;
    close->setIcon(icon("close"));
    close->setAutoRaise(true);
    close->setAccessibleName(tr("Dismiss"));
    close->setToolTip(tr("Dismiss"));
    connect(close, &QToolButton::clicked, this, [this, topic] { withdraw(topic); });
    row->addWidget(close);
    close->setVisible(dismissal == Dismissal::ByUser);
    banner->setProperty("alarming", topic == Topic::Faults);
    m_layout->addWidget(banner);
    m_shown[topic] = banner;
}

void Banners::withdraw(Topic topic)
{
    const auto shown = m_shown.extract(topic);
    if (!shown) return;
    shown.mapped()->hide();
    shown.mapped()->deleteLater();
}

QString Banners::textOn(Topic topic) const
{
    const auto shown = m_shown.find(topic);
    return shown == m_shown.end() ? QString() : shown->second->findChild<QLabel*>()->text();
}

}  // namespace broadscope::ui
