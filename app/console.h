#pragma once

namespace broadscope::app {

/// While it lives, what the program prints is UTF-8 with plain newlines on every system.
class Console {
public:
    Console();
    ~Console();  // NOLINT(performance-trivially-destructible): on Windows it has work to do.
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;

    /// Returns true if standard error is a terminal, and not a file or a pipe.
    static bool showsErrors();
    /// Returns false if standard error goes nowhere, as when Windows starts the program from an icon.
    static bool takesErrors();

private:
    [[maybe_unused]] unsigned m_codePageBefore = 0;
};

}  // namespace broadscope::app
