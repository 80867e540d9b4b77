#include "tests/support/suite.h"

#include <fstream>
#include <iostream>
#include <map>

namespace broadscope::test {
namespace {

struct Suite {
    const char* file = nullptr;
    MakeSuite make = nullptr;
};

std::map<std::string, Suite>& suites()
{
    static std::map<std::string, Suite> all;
    return all;
}

/// Qt's moc does not understand raw strings, and one can make it pass over tests without a word.
bool mocSawEveryTest(const Suite& suite, const QMetaObject& type)
{
    std::ifstream source(suite.file);
    int tests = 0;
    bool amongTests = false;
    for (std::string line; std::getline(source, line);) {
        amongTests = amongTests || line == "private Q_SLOTS:";
        if (amongTests && line.starts_with("    void ")) ++tests;
    }
    return tests == type.methodCount() - type.methodOffset();
}

int run(const Suite& suite, int argc, char** argv)
{
    const std::unique_ptr<QObject> tests = suite.make();
    if (mocSawEveryTest(suite, *tests->metaObject())) return QTest::qExec(tests.get(), argc, argv);
    std::cerr << suite.file << ": moc has missed some tests; look for a raw string with quotes in it\n";
    return 1;
}

}  // namespace

bool registerSuite(const char* file, MakeSuite make) noexcept
{
    return suites().emplace(std::filesystem::path(file).stem().string(), Suite{file, make}).second;
}

int runSuites(int argc, char** argv)
{
    if (argc < 2) {
        int failures = 0;
        for (const auto& suite : suites()) failures += run(suite.second, argc, argv);
        return failures > 0 ? 1 : 0;
    }
    const auto found = suites().find(argv[1]);
    if (found != suites().end()) return run(found->second, argc - 1, argv + 1);
    std::cerr << "There is no such suite. There are:\n";
    for (const auto& suite : suites()) std::cerr << "  " << suite.first << '\n';
    return 2;
}

std::filesystem::path sourceFolder()
{
    // Under Wine this adds the drive.
    return std::filesystem::absolute(BROADSCOPE_SOURCE_DIR);
}

std::filesystem::path sharedMaps()
{
    return sourceFolder().parent_path() / "shared" / "maps";
}

}  // namespace broadscope::test
