#pragma once

#include "core/base/diagnostic.h"

#include <utility>
#include <variant>

namespace broadscope {

/// A value, or the reason that there is none.
template <typename T>
class [[nodiscard]] Result {
public:
    Result(T value) : m_outcome(std::move(value)) {}
    Result(Diagnostic error) : m_outcome(std::move(error)) {}

    explicit operator bool() const { return std::holds_alternative<T>(m_outcome); }
    T& operator*() { return std::get<T>(m_outcome); }
    const T& operator*() const { return std::get<T>(m_outcome); }
    T* operator->() { return &**this; }
    const T* operator->() const { return &**this; }
    [[nodiscard]] const Diagnostic& error() const { return std::get<Diagnostic>(m_outcome); }

private:
    std::variant<T, Diagnostic> m_outcome;
};

}  // namespace broadscope
