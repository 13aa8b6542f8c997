#include <fmt/core.h>

#include "grader/base/host.hpp"
#include "grader/base/text.hpp"
#include "grader/cli/reference.hpp"

namespace grader {
namespace {

constexpr const char* manual_start = R"(.TH GRADER 1 "" "grader {}" "User Commands"
.SH NAME
grader \- an online judge that runs on your own machine
.SH SYNOPSIS
.B grader
.I COMMAND
.RI [ OPTIONS ]
.RI [ OPERANDS ]
.SH DESCRIPTION
.B grader
compiles programs, runs them confined under time and memory limits against a problem's tests, and reports a verdict:
AC, WA, TLE, MLE, OLE, RTE, CE or JE.
A problem is an id on the problem path, or the path of a folder or archive.
Results go to standard output, progress and logs to standard error.
.SH COMMANDS
)";

constexpr const char* manual_end = R"(.SH EXIT STATUS
.TP
0
Accepted with the full score, or done.
.TP
1
Judged and not accepted, or a fault was found.
.TP
2
The command line or an input cannot be used.
.TP
3
The grader, the problem's own programs or the host failed.
.TP
130
Interrupted.
.SH FILES
.TP
.I ~/.cache/grader
Built programs and prepared tests; may be deleted at any time.
.TP
.I ~/.local/share/grader
Stored results and the daemon's token.
.TP
.I ~/.config/grader/languages.yaml
Added and changed languages.
.SH SEE ALSO
The full manual, with the environment variables, is in
.I share/doc/grader
under the installation prefix.
)";

std::string roff_text(std::string_view text) {
    return "\\&" + replace_all(replace_all(replace_all(text, "\\", "\\e"), "-", "\\-"), "\n", "\n\\&");
}

std::string roff_entry(const std::string& term, const std::string& help) {
    return fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff_text(term), roff_text(help));
}

}  // namespace

std::string manual_page(const std::vector<CommandReference>& commands) {
    std::string page = fmt::format(manual_start, version());
    for (const CommandReference& command : commands) {
        page += fmt::format(".SS grader {}\n{}.\n", command.name, roff_text(command.summary));
        for (const CommandReference::Option& operand : command.operands)
            page += roff_entry(operand.long_name, operand.help);
        for (const CommandReference::Option& option : command.options) {
            const std::string also = option.short_name.empty() ? "" : "-" + option.short_name + ", ";
            page += roff_entry(also + "--" + option.long_name + " " + option.value, option.help);
        }
        if (!command.examples.empty()) page += ".PP\n.EX\n" + roff_text(command.examples) + "\n.EE\n";
    }
    return page + manual_end;
}

}  // namespace grader
