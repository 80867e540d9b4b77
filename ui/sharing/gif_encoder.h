#pragma once

#include "core/capture/trace_writer.h"

#include <QImage>

#include <memory>

struct GifFileType;

namespace broadscope::ui {

/// Writes a looping GIF, frame by frame, with giflib.
class GifEncoder {
public:
    /// The file ends when the encoder is destroyed.
    GifEncoder(QSize size, ByteSink sink);
    GifEncoder(const GifEncoder&) = delete;
    GifEncoder& operator=(const GifEncoder&) = delete;

    /// Adds a frame of that size. Returns false if it could not be written.
    [[nodiscard]] bool add(const QImage& image);

private:
    struct Closer {
        void operator()(GifFileType* file) const;
    };

    [[nodiscard]] QRect changedPartOf(const QImage& image) const;

    ByteSink m_sink;
    std::unique_ptr<GifFileType, Closer> m_file;
    QImage m_last;
};

}  // namespace broadscope::ui
