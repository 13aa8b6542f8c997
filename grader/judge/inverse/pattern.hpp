// Makes text that matches one of testlib's patterns. See inverse.hpp for where this is compiled.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <iterator>
#include <string>
#include <vector>

namespace grader::inverse {

/// A regular expression of character classes, groups, alternatives and repeats.
class Pattern {
public:
    static constexpr long unbounded = -1;

    struct Choices {
        std::function<long(long least, long most)> repeats;  ///< `most` may be `unbounded`.
        std::function<std::size_t(std::size_t count)> pick;
    };

    /// A class such as [^ ] stands for those of `alphabet` that it allows.
    explicit Pattern(const std::string& text, std::string alphabet = "") : alphabet_(std::move(alphabet)) {
        const char* at = text.c_str();
        root_ = read_group(at);
    }

    void write(const Choices& choices, std::string& text) const { write(root_, choices, text); }

private:
    struct Node {
        std::string characters;
        std::vector<std::vector<Node>> alternatives;  ///< If it is a group.
        long least = 1;
        long most = 1;
    };

    static char read_character(const char*& at) {
        if (*at == '\\' && at[1] != '\0') ++at;
        return *at++;
    }

    std::string read_class(const char*& at) const {
        const bool negated = *at == '^';
        std::string listed;
        for (at += negated ? 1 : 0; *at != ']' && *at != '\0';) {
            const char first = read_character(at);
            const bool is_range = *at == '-' && at[1] != ']' && at[1] != '\0';
            const char last = is_range ? read_character(++at) : first;
            for (int c = static_cast<unsigned char>(first); c <= static_cast<unsigned char>(last); ++c)
                listed += static_cast<char>(c);
        }
        at += *at == ']' ? 1 : 0;
        if (!negated) return listed;
        std::string others;
        for (const std::string& candidates : {alphabet_, std::string("abcdefghijklmnopqrstuvwxyz")}) {
            if (!others.empty()) break;
            std::copy_if(candidates.begin(), candidates.end(), std::back_inserter(others),
                         [&](char c) { return listed.find(c) == std::string::npos; });
        }
        return others;
    }

    static void read_repeats(const char*& at, Node& node) {
        if (*at == '*' || *at == '+' || *at == '?') {
            node.least = *at == '+' ? 1 : 0;
            node.most = *at++ == '?' ? 1 : unbounded;
        } else if (*at == '{') {
            char* end = nullptr;
            node.least = node.most = std::strtol(at + 1, &end, 10);
            if (*end == ',') node.most = end[1] == '}' ? unbounded : std::strtol(end + 1, &end, 10);
            for (at = end; *at != '\0' && *at++ != '}';) {
            }
        }
    }

    Node read_group(const char*& at) const {
        Node group;
        group.alternatives.emplace_back();
        while (*at != '\0' && *at != ')') {
            if (*at == '|') group.alternatives.emplace_back();
            // testlib passes over spaces.
            if (*at == '|' || *at == ' ' || *at == '^' || *at == '$') {
                ++at;
                continue;
            }
            Node node;
            if (*at == '(') {
                node = read_group(++at);
            } else {
                node.characters = *at == '[' ? read_class(++at) : std::string(1, read_character(at));
            }
            read_repeats(at, node);
            group.alternatives.back().push_back(std::move(node));
        }
        at += *at == ')' ? 1 : 0;
        return group;
    }

    static void write(const Node& node, const Choices& choices, std::string& text) {
        for (long left = node.least == node.most ? node.least : choices.repeats(node.least, node.most); left > 0;
             --left) {
            if (const std::size_t count = node.characters.size(); count > 0) {
                // Statements seldom mean a space at either end, or two together, where a validator lets them pass.
                const std::size_t picked = choices.pick(count);
                const bool stray = node.characters[picked] == ' ' && (text.empty() || text.back() == ' ' || left == 1);
                text += node.characters[(picked + (stray ? 1 : 0)) % count];
            }
            if (node.alternatives.empty()) continue;
            for (const Node& part : node.alternatives[choices.pick(node.alternatives.size())])
                write(part, choices, text);
        }
    }

    std::string alphabet_;
    Node root_;
};

}  // namespace grader::inverse
