#include "ui/overlays/picture.h"

#include "core/formats/printable_text.h"
#include "core/frame/frame.h"
#include "ui/document/saving.h"
#include "ui/theme/wording.h"

#include <QBuffer>
#include <QGuiApplication>
#include <QSvgGenerator>

namespace broadscope::ui {

void Picture::paintOn(QPaintDevice& device) const
{
    QPainter painter(&device);
    painter.setFont(QGuiApplication::font());
    paintFrame({painter, frame, camera, theme, focus}, overlays);
}

QImage Picture::image() const
{
    QImage image(camera.viewport().size().toSize() * scale, QImage::Format_RGB32);
    image.setDevicePixelRatio(scale);
    if (!image.isNull()) paintOn(image);
    return image;
}

std::optional<Diagnostic> Picture::save(const QString& path) const
{
    QBuffer buffer;
    const bool isSvg = path.endsWith(".svg", Qt::CaseInsensitive);
    if (isSvg) {
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        svg.setSize(camera.viewport().size().toSize());
        svg.setViewBox(camera.viewport());
        svg.setResolution(96);
        svg.setTitle(QObject::tr("Broadscope, frame %1").arg(frame.number));
        svg.setDescription(QObject::tr("A level with its collision overlays"));
        paintOn(svg);
    } else if (!image().save(&buffer, "PNG")) {
        return Diagnostic{path.toStdString(), {}, "the picture is too large to make"};
    }
    const std::string bytes = buffer.data().toStdString();
    // QSvgGenerator copies the control characters of labels into the XML, where they are forbidden.
    return saveFile({.path = stdPath(path), .kind = FileKind::Picture, .confirmed = true},
                    isSvg ? printableText(bytes) : bytes);
}

}  // namespace broadscope::ui
