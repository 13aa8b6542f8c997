#include "grader/compile/record.hpp"

#include <fcntl.h>

#include "grader/base/files.hpp"
#include "grader/base/text.hpp"

namespace grader {

Record Record::read(const fs::path& folder) {
    const std::string bytes = read_start(open_file(folder / "record", O_RDONLY).get());
    const std::vector<std::string_view> pieces = split(bytes, '\0');
    Record record;
    for (std::size_t i = 0; i + 1 < pieces.size(); i += 2) record.add(std::string(pieces[i]), pieces[i + 1]);
    return record;
}

void Record::write(const fs::path& folder) const {
    std::string bytes;
    for (const auto& [name, values] : fields_) {
        for (const std::string& value : values) bytes.append(name).append(1, '\0').append(value).append(1, '\0');
    }
    write_file(folder / "record", bytes);
}

Record& Record::add(const std::string& name, std::string_view value) {
    fields_[name].push_back(replace_all(value, std::string_view("\0", 1), "\\0"));
    return *this;
}

Record& Record::add_all(const std::string& name, const Words& values) {
    for (const std::string& value : values) add(name, value);
    return *this;
}

std::string Record::text(const std::string& name) const {
    return join(list(name), "");
}

Words Record::list(const std::string& name) const {
    const auto field = fields_.find(name);
    return field == fields_.end() ? Words() : field->second;
}

}  // namespace grader
