// This file is never built. scripts/lint puts it in a batch, and fails unless clang-tidy's path analyzer finds the bug.

int plantedBug(bool hasValue)
{
    const int value = 1;
    const int* pointer = hasValue ? &value : nullptr;
    return *pointer;
}
