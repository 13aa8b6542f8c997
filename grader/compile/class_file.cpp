#include "grader/compile/class_file.hpp"

#include <algorithm>
#include <vector>

namespace grader {
namespace {

/// Reads a class file as far as its methods (JVM specification, chapter 4). Past the end, all numbers are zero.
class ClassFile {
public:
    explicit ClassFile(std::string_view bytes) : rest_(bytes) {}

    int main_method_rank() {
        take(8);
        read_constants();
        take(6);
        take(2 * number(2));
        read_members();
        return read_members();
    }

private:
    std::string_view take(std::size_t size) {
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    std::size_t number(std::size_t size) {
        std::size_t value = 0;
        for (const char byte : take(size)) value = value << 8U | static_cast<unsigned char>(byte);
        return value;
    }

    void read_constants() {
        texts_.resize(number(2));
        for (std::size_t i = 1; i < texts_.size(); ++i) {
            const std::size_t tag = number(1);
            if (tag == 1) {
                texts_[i] = take(number(2));
            } else if (tag == 5 || tag == 6) {
                take(8);
                ++i;
            } else {
                take(tag == 15 ? 3 : tag == 7 || tag == 8 || tag == 16 || tag >= 19 ? 2 : 4);
            }
        }
    }

    std::string_view text() {
        const std::size_t index = number(2);
        return index < texts_.size() ? texts_[index] : "";
    }

    int read_members() {
        constexpr std::size_t public_static = 0x9;
        int rank = 0;
        for (std::size_t members = number(2); members > 0; --members) {
            const bool classic = (number(2) & public_static) == public_static;
            const bool named_main = text() == "main";
            const std::string_view type = text();
            const bool takes_arguments = type == "([Ljava/lang/String;)V";
            if (named_main && (takes_arguments || type == "()V"))
                rank = std::max(rank, classic && takes_arguments ? 2 : 1);
            for (std::size_t attributes = number(2); attributes > 0; --attributes) {
                take(2);
                take(number(4));
            }
        }
        return rank;
    }

    std::string_view rest_;
    std::vector<std::string_view> texts_;
};

}  // namespace

int main_method_rank(std::string_view class_file) {
    return ClassFile(class_file).main_method_rank();
}

}  // namespace grader
