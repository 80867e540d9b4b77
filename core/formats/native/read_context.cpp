#include "core/formats/native/read_context.h"

#include "core/base/text.h"

namespace broadscope {

TypeId ReadContext::typeOfItem(const Field& name)
{
    if (typesAreListed) return typeNamed(name);
    const auto type = level.setup.ensureType(name.name());
    if (!type) name.fail("is one type more than the limit of " + grouped(limits::types));
    return *type;
}

TypeId ReadContext::typeNamed(const Field& name)
{
    if (const auto type = level.setup.findType(name.name())) return *type;
    std::vector<std::string_view> known;
    for (const TypeDef& type : level.setup.types) known.push_back(type.name);
    const std::string why = typesAreListed ? " is not in \"types\"" : " is the type of no object or weapon";
    const std::string hint = suggestion(name.text(), known);
    name.fail(inQuotes(name.text()) + why +
              (hint.empty() && !typesAreListed ? "; if it is a new type, list it in \"types\"" : hint));
}

TypePair ReadContext::cellNamed(const Field& names, bool* swapped)
{
    const std::vector<Field> both = names.items(2, "a list of two type names");
    const TypeId first = typeNamed(both[0]);
    const TypeId second = typeNamed(both[1]);
    if (swapped != nullptr) *swapped = second < first;
    return {first, second};
}

Key ReadContext::keyOf(Record& item)
{
    const Field id = item["id"];
    const std::string name = id.name();
    if (inRecording) return keyNumbered(item["number"]);
    const Key key = level.takeKey();
    if (findKey(name)) id.fail(inQuotes(name) + " is already the id of another object or weapon");
    m_keys.add(name, key);
    m_ids.resize(indexOf(key) + 1);
    m_ids.back() = id.textView();
    return key;
}

std::optional<Key> ReadContext::findKey(std::string_view id) const
{
    return m_keys.find(id, [&](Key key) { return m_ids[indexOf(key)] == id; });
}

Key ReadContext::keyNumbered(const Field& number)
{
    return keyAt(static_cast<std::size_t>(number.integer(0, 2 * limits::objects)));
}

Key ReadContext::objectNamed(const Field& id) const
{
    if (const LevelObject* object = inRecording ? level.find(id.name()) : nullptr) return object->key;
    const std::optional<Key> found = findKey(id.name());
    if (found && level.find(*found) != nullptr) return *found;
    std::vector<std::string_view> known;
    for (const LevelObject& object : level.objects) known.push_back(object.id);
    id.fail("no object has the id " + inQuotes(id.text()) + suggestion(id.text(), known));
}

}  // namespace broadscope
