#include "ui/overlays/picture.h"

#include "ui/document/saving.h"

#include <QBuffer>
#include <QGuiApplication>
#include <QSvgGenerator>

namespace broadscope::ui {

std::optional<Diagnostic> Picture::save(const QString& path) const
{
    const auto paintOn = [this](QPaintDevice& device) {
        QPainter painter(&device);
        painter.setFont(QGuiApplication::font());
        paintFrame({painter, frame, camera, theme, focus}, overlays);
    };
    const QSize size = camera.viewport().size().toSize();
    QBuffer buffer;
    if (path.endsWith(".svg", Qt::CaseInsensitive)) {
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        svg.setSize(size);
        svg.setViewBox(camera.viewport());
        svg.setResolution(96);
        svg.setTitle(QObject::tr("Broadscope, frame %1").arg(frame.number));
        svg.setDescription(QObject::tr("A level with its collision overlays"));
        paintOn(svg);
    } else {
        QImage image(size * scale, QImage::Format_RGB32);
        image.setDevicePixelRatio(scale);
        if (!image.isNull()) paintOn(image);
        if (!image.save(&buffer, "PNG")) return Diagnostic{path.toStdString(), {}, "the picture is too large to make"};
    }
    return saveAtomically(path, {buffer.data().constData(), static_cast<std::size_t>(buffer.size())});
}

}  // namespace broadscope::ui
