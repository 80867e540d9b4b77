#pragma once

#include <QTest>

#include <filesystem>
#include <memory>
#include <string>

namespace broadscope::test {

using MakeSuite = std::unique_ptr<QObject> (*)();

bool registerSuite(const char* file, MakeSuite make) noexcept;

/// `PROGRAM SUITE [Qt Test's options]` runs one suite, named after its file. With no arguments it runs them all.
int runSuites(int argc, char** argv);

std::filesystem::path sourceFolder();

/// The public maps, which are kept beside the checkout. Tests that need them skip where they are absent.
std::filesystem::path sharedMaps();

}  // namespace broadscope::test

#define BROADSCOPE_SUITE(Suite)                                                                                        \
    [[maybe_unused]] const bool registered##Suite = broadscope::test::registerSuite(                                   \
        __FILE__, []() -> std::unique_ptr<QObject> { return std::make_unique<Suite>(); });

/// Shows the whole text when the part is not in it. The text may belong to a temporary, so it is used within one call.
#define VERIFY_CONTAINS(text, part)                                                                                    \
    do {                                                                                                               \
        if (!broadscope::test::verifyContains(text, part, #text " contains " #part, __FILE__, __LINE__)) return;       \
    } while (false)

namespace broadscope::test {

template <typename Part>
bool verifyContains(const std::string& whole, const Part& part, const char* statement, const char* file, int line)
{
    return QTest::qVerify(whole.find(part) != std::string::npos, statement, whole.c_str(), file, line);
}

}  // namespace broadscope::test

namespace QTest {

template <>
inline char* toString(const std::string& text)
{
    return qstrdup(text.c_str());
}

}  // namespace QTest
