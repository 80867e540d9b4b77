#pragma once

#include <memory>
#include <optional>

namespace broadscope {

/// As `std::optional`, but with the value on the heap. It suits a large member that most objects lack.
template <typename T>
class Boxed {
public:
    Boxed() = default;
    Boxed(std::nullopt_t /*none*/) {}                                   // NOLINT(google-explicit-constructor)
    Boxed(T value) : m_value(std::make_unique<T>(std::move(value))) {}  // NOLINT(google-explicit-constructor)
    ~Boxed() = default;
    Boxed(const Boxed& other) : m_value(other ? std::make_unique<T>(*other) : nullptr) {}
    Boxed(Boxed&&) noexcept = default;
    Boxed& operator=(const Boxed& other)
    {
        if (this != &other) *this = Boxed(other);
        return *this;
    }
    Boxed& operator=(Boxed&&) noexcept = default;

    explicit operator bool() const { return m_value != nullptr; }
    [[nodiscard]] bool has_value() const { return m_value != nullptr; }  // NOLINT(readability-identifier-naming)

    [[nodiscard]] const T& value() const { return m_value ? *m_value : throw std::bad_optional_access(); }
    [[nodiscard]] T& value() { return m_value ? *m_value : throw std::bad_optional_access(); }
    const T& operator*() const { return value(); }
    T& operator*() { return value(); }
    const T* operator->() const { return &value(); }
    T* operator->() { return &value(); }

    void reset() { m_value.reset(); }

    friend bool operator==(const Boxed& a, const Boxed& b) { return a && b ? *a == *b : !a && !b; }

private:
    std::unique_ptr<T> m_value;
};

}  // namespace broadscope
