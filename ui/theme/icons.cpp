#include "ui/theme/icons.h"

#include "ui/theme/file_content.h"
#include "ui/theme/theme.h"

#include <QGuiApplication>
#include <QIconEngine>
#include <QPainter>
#include <QSvgRenderer>

namespace broadscope::ui {
namespace {

class VectorIcon final : public QIconEngine {
public:
    explicit VectorIcon(QByteArray svg, Ink ink = Ink::Text) : m_svg(std::move(svg)), m_ink(ink) {}

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override
    {
        const Theme& theme = Theme::of(QGuiApplication::palette());
        QColor colour = state == QIcon::On || m_ink == Ink::Accent ? theme.accent : theme.text;
        if (mode == QIcon::Disabled || m_ink == Ink::Faint) colour = blended(theme.muted, theme.panel, 0.4);
        QSvgRenderer(QByteArray(m_svg).replace("currentColor", colour.name().toLatin1())).render(painter, rect);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override
    {
        QPixmap pixmap(size);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        paint(&painter, pixmap.rect(), mode, state);
        return pixmap;
    }

    [[nodiscard]] QIconEngine* clone() const override { return new VectorIcon(m_svg, m_ink); }

private:
    QByteArray m_svg;
    Ink m_ink;
};

}  // namespace

QIcon icon(const QString& name, Ink ink)
{
    const std::optional<QByteArray> svg = contentAt(":/icons/" + name + ".svg");
    return svg ? QIcon(new VectorIcon(*svg, ink)) : QIcon();
}

QIcon swatch(const QColor& colour)
{
    const QString svg = "<svg viewBox='0 0 16 16'><rect x='2' y='2' width='12' height='12' rx='3' fill='%1'/></svg>";
    return QIcon(new VectorIcon(svg.arg(colour.name()).toLatin1()));
}

}  // namespace broadscope::ui
