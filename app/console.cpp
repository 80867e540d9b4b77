#include "app/console.h"

#include <cstdio>

#if defined(_WIN32)
#include <qt_windows.h>

#include <fcntl.h>
#include <io.h>
#else
#include <unistd.h>
#endif

namespace broadscope::app {

#if defined(_WIN32)

Console::Console() : m_codePageBefore(GetConsoleOutputCP())
{
    SetConsoleOutputCP(CP_UTF8);
    for (std::FILE* stream : {stdout, stderr}) {
        if (_fileno(stream) >= 0) _setmode(_fileno(stream), _O_BINARY);
    }
}

// The console outlives the program, and its code page belongs to the shell.
Console::~Console()
{
    SetConsoleOutputCP(m_codePageBefore);
}

bool Console::showsErrors()
{
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

bool Console::takesErrors()
{
    return GetFileType(GetStdHandle(STD_ERROR_HANDLE)) != FILE_TYPE_UNKNOWN;
}

#else

Console::Console() = default;
Console::~Console() = default;

bool Console::showsErrors()
{
    return isatty(STDERR_FILENO) != 0;
}

bool Console::takesErrors()
{
    return true;
}

#endif

}  // namespace broadscope::app
