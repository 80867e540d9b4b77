#pragma once

#include "core/base/diagnostic.h"

#include <stdexcept>

namespace broadscope {

/// Thrown by a reader that finds bad input. The functions that load a file catch it and return a `Result`.
class InputError : public std::runtime_error {
public:
    explicit InputError(Diagnostic diagnostic)
        : std::runtime_error(diagnostic.text()), m_diagnostic(std::move(diagnostic))
    {}

    [[nodiscard]] const Diagnostic& diagnostic() const { return m_diagnostic; }

private:
    Diagnostic m_diagnostic;
};

}  // namespace broadscope
