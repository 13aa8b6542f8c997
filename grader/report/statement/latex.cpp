#include "grader/report/statement/latex.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "grader/base/text.hpp"
#include "grader/codec/json.hpp"

namespace grader {
namespace {

constexpr int max_input_depth = 4;

/// They only arrange a printed page, so nothing is lost with them.
constexpr std::string_view layout_commands =
    " addtocounter addtolength allowbreak arraybackslash baselineskip begin begingroup bgroup bigbreak bigskip "
    "captionsetup cellcolor centering clearpage cline color columnbreak columnsep columnwidth definecolor "
    "documentclass "
    "egroup end endgroup enlargethispage fill fontsize footnotesize frenchspacing graphicspath hfil hfill hline "
    "hphantom "
    "hrule hskip hspace Huge huge indent itemsep kern label LARGE Large large leavevmode linebreak linewidth lstset "
    "medbreak medskip newcounter newlength newline newpage nobreak noindent nolinebreak nopagebreak normalfont "
    "normalsize "
    "pagebreak pagestyle par parindent parskip phantom protect raggedbottom raggedleft raggedright relax rmfamily "
    "rowcolor "
    "rule scriptsize selectfont setcounter setlength sffamily sloppy small smallbreak smallskip strut tabcolsep "
    "textheight textwidth thispagestyle tikzset tikzstyle tiny usepackage usetikzlibrary vfill vphantom vskip vspace ";

/// Where a line's comment starts; its length if it has none.
std::size_t comment_start(std::string_view line) {
    std::size_t at = 0;
    while (at < line.size() && line[at] != '%') at += line[at] == '\\' ? 2U : 1U;
    return std::min(at, line.size());
}

/// pandoc may open no file, so this is done for it.
std::string with_inputs(std::string_view text, StatementFiles& files, int depth) {
    constexpr std::string_view command = "\\input{";
    std::string whole;
    for (std::string_view line : split(text, '\n')) {
        for (std::string_view code = line.substr(0, comment_start(line)); depth < max_input_depth;) {
            const std::size_t start = code.find(command);
            const std::size_t end = code.find('}', start);
            if (end == std::string_view::npos) break;
            const std::string_view name = code.substr(start + command.size(), end - start - command.size());
            whole.append(code.substr(0, start)).append(with_inputs(files.included_tex(name), files, depth + 1));
            code.remove_prefix(end + 1);
            line.remove_prefix(end + 1);
        }
        whole.append(line) += '\n';
    }
    if (whole.ends_with("\n\n")) whole.pop_back();
    return whole;
}

/// By name, whether a command that pandoc passed over had an argument. Files that it could not open are noted.
std::map<std::string, bool> unknown_commands(const std::string& log, StatementFiles& files) {
    std::map<std::string, bool> commands;
    for (const Json& entry : Json::parse(log, nullptr, false)) {
        if (!entry.is_object()) continue;
        if (entry.value("type", "") == "CouldNotLoadIncludeFile" && !entry.value("path", "").ends_with(".sty"))
            files.note(quote(entry.value("path", "")) + " is left out: only \\input can bring in a file");
        const std::string skipped = entry.value("type", "") == "SkippedContent" ? entry.value("contents", "") : "";
        if (!skipped.starts_with('\\')) continue;
        const std::string name(skipped.begin() + 1, std::find_if_not(skipped.begin() + 1, skipped.end(), is_letter));
        if (!name.empty() && !has_text(layout_commands, " " + name + " "))
            commands[name] |= has_text(replace_all(skipped, "{}", ""), "{");
    }
    return commands;
}

}  // namespace

std::string whole_latex(std::string_view text, const Problem& problem, StatementFiles& files) {
    constexpr std::string_view command = "\\constant{";
    std::string latex = with_inputs(text, files, 0);
    // BAPCtools' class provides it.
    if (has_text(latex, "\\timelimit") && !problem.derived_time_limit) {
        const double seconds = std::chrono::duration<double>(problem.limits.cpu).count();
        latex.insert(0, fmt::format("\\providecommand{{\\timelimit}}{{{:g}}}\n", seconds));
    }
    std::string braced;
    std::size_t done = 0;
    for (std::size_t start = 0; (start = latex.find(command, done)) != std::string::npos;) {
        braced.append(latex, done, start - done);
        done = start + command.size();
        const std::string name = latex.substr(done, std::string_view(latex).substr(done, 256).find('}') % 256);
        const bool known = problem.constants.contains(name);
        braced += known ? "{{" + name + "}" : std::string(command);
        if (known) done += name.size();
    }
    return with_constants(braced.append(latex, done), problem.constants);
}

Conversion latex_to_html(const std::string& latex, StatementFiles& files) {
    std::string marked = latex;
    for (const std::string drawing : {"\\begin{tikzpicture}", "\\begin{picture}", "\\begin{pspicture}"}) {
        if (!has_text(without_latex_comments(latex), drawing)) continue;
        marked = replace_all(marked, drawing, "{[drawing]}" + drawing);
        files.note("a drawing in it is left out: only LaTeX itself can draw that");
    }
    std::string commands = read_pandoc_file("commands.tex");
    Conversion html = convert_with_pandoc(commands + marked, "latex", "html", "latex.lua");

    std::vector<std::string> names;
    for (const auto& [name, has_argument] : unknown_commands(html.log, files)) {
        const std::string shown = has_argument ? "" : "\\texttt{\\textbackslash{}" + name + "} ";
        commands += fmt::format("\\renewcommand{{\\{}}}{{{}}}\n", name, shown);
        names.push_back("\\" + name);
    }
    if (names.empty()) return html;
    files.note("parts of it may not look as they should, since these commands are unknown: " + first_few(names));
    Conversion fuller = convert_with_pandoc(commands + marked, "latex", "html", "latex.lua");
    return fuller.failure.empty() ? fuller : html;
}

std::string without_latex_comments(std::string_view latex) {
    std::string kept;
    for (const std::string_view line : split(latex, '\n')) kept.append(line.substr(0, comment_start(line))) += '\n';
    return kept;
}

}  // namespace grader
