// Makes text that matches one of testlib's patterns. See inverse.hpp for where this is compiled.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <functional>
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

    explicit Pattern(const std::string& text) {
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

    static std::string read_class(const char*& at) {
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
        for (char c = 'a'; c <= 'z'; ++c) {
            if (listed.find(c) == std::string::npos) others += c;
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

    static Node read_group(const char*& at) {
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
            if (!node.characters.empty()) text += node.characters[choices.pick(node.characters.size())];
            if (node.alternatives.empty()) continue;
            for (const Node& part : node.alternatives[choices.pick(node.alternatives.size())])
                write(part, choices, text);
        }
    }

    Node root_;
};

}  // namespace grader::inverse
