// Debian's Qt is built with libstdc++. These are its only functions that the core's tests call with a standard type, so
// with libc++ they can use that Qt once they have their own.
#include <QByteArray>

#include <string>

std::string QByteArray::toStdString() const
{
    return {constData(), static_cast<std::size_t>(size())};
}

QByteArray QByteArray::fromStdString(const std::string& s)
{
    return {s.data(), static_cast<qsizetype>(s.size())};
}
